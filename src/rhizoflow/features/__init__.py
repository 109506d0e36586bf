"""What is computed from a sequence. Extractors are plain functions that need no store."""

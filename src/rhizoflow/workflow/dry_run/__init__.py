"""The plan of a dry run: what the due jobs would download, compute and need."""

"""Applying an exported model: select genes, annotate them, and return one typed result."""

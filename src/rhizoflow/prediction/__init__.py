"""Applying an exported model to new proteins."""

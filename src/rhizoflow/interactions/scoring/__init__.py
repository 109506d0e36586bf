"""Applying an exported pair model."""

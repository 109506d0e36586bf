"""Datasets of protein pairs."""

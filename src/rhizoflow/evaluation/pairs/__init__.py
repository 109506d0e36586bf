"""Experiments on protein pairs."""

"""Classifiers, their registry, and the folder that they are exported to."""

"""Pairs of proteins: their files, datasets, models and scores."""

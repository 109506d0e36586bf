"""Scores for a protein from what is known of its relatives in several species."""

ATLAS_VERSION = 2  # in a stored fit's key: raise it when the same inputs would fit otherwise

"""Placing proteins among reference genes and families, and what was measured for those."""

ATLAS_VERSION = 1  # in a stored fit's key: raise it when the same inputs would fit otherwise

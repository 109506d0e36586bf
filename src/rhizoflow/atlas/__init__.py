"""Placing proteins among reference genes and families, and what was measured for those."""

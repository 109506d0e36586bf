"""Protein language models: ESM-2 and ProtT5."""

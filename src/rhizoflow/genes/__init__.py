"""Genes and their isoforms: what each is called, where it lies, and how a name finds it."""

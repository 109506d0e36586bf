"""Stretches of a genome, and the genes in them."""

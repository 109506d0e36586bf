"""Position-specific scoring matrices from PSI-BLAST."""

"""UniProt's accessions, sequences and gene names."""

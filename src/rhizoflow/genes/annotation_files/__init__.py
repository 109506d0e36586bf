"""GFF3, GTF and BED, read into trees of genes and their transcripts."""

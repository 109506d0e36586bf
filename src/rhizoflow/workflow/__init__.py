"""What the Snakemake rules call. Nothing here imports Snakemake."""

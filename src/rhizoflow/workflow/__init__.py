"""What the Snakemake rules call. Nothing here needs Snakemake to run."""

# Snakemake applies this to every run of the workflow.
rerun-incomplete: true # the store keeps what an interrupted job had finished

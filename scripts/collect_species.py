from pathlib import Path

from rhizoflow.workflow.atlas import write_species
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    paths = {name: Path(path) for name, path in snakemake.output.items()}
    write_species(project, snakemake.wildcards.species, paths)

from pathlib import Path

from rhizoflow.workflow.atlas import write_atlas_results
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    paths = {name: Path(path) for name, path in snakemake.output.items()}
    write_atlas_results(project, list(map(Path, snakemake.input.sources)), paths)

from pathlib import Path

from rhizoflow.workflow.job import job
from rhizoflow.workflow.results import write_results

with job(snakemake) as project:
    write_results(project, {name: Path(path) for name, path in snakemake.output.items()})

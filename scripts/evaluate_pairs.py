from pathlib import Path

from rhizoflow.workflow.job import job
from rhizoflow.workflow.results import write_pair_results

with job(snakemake) as project:
    write_pair_results(project, {name: Path(path) for name, path in snakemake.output.items()})

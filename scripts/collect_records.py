from pathlib import Path

from rhizoflow.dataset.collect import collect
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    collect(project.config, project.downloads).save(Path(snakemake.output.records))

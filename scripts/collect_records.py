from pathlib import Path

from rhizoflow.dataset.collect import collect
from rhizoflow.io.files.atomic import write_json
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    dataset = collect(project.config, project.downloads)
    write_json(Path(snakemake.output.records), dataset, indent=None)

from pathlib import Path

from rhizoflow.interactions.dataset.collect import collect_pairs
from rhizoflow.io.files.atomic import write_json
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    for_papers = snakemake.params.settings["for_papers"]
    sets = collect_pairs(project.config, project.downloads, for_papers)
    write_json(Path(snakemake.output.records), sets, indent=None)

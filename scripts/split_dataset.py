from pathlib import Path

from rhizoflow.dataset.build import group_and_split
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.dataset.table import protein_table
from rhizoflow.io.files.atomic import read_json, write_json
from rhizoflow.io.tables.results import write_table
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    dataset = read_json(Path(snakemake.input.records), Dataset)
    group_and_split(dataset, project.config, project.store, snakemake.threads)
    write_json(Path(snakemake.output.dataset), dataset, indent=None)
    write_table(Path(snakemake.output.table), protein_table(dataset))

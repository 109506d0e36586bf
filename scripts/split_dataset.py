from pathlib import Path

from rhizoflow.dataset.build import group_and_split
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.dataset.table import protein_table
from rhizoflow.io.results import write_table
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    dataset = Dataset.load(snakemake.input.records)
    group_and_split(dataset, project.config, project.store, snakemake.threads)
    dataset.save(Path(snakemake.output.dataset))
    write_table(Path(snakemake.output.table), protein_table(dataset))

from pathlib import Path

from rhizoflow.evaluation.predictions import read_evaluation_table
from rhizoflow.io.tables.results import write_table
from rhizoflow.papers.pair_tables import pair_part_table
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    metrics = read_evaluation_table(Path(snakemake.input.metrics))
    table = pair_part_table(snakemake.wildcards.part, metrics, project.config)
    write_table(Path(snakemake.output.table), table)

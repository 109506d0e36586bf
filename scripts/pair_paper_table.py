from pathlib import Path

from rhizoflow.evaluation.pairs.results import TEXT_COLUMNS
from rhizoflow.io.results import read_results, write_table
from rhizoflow.papers.pair_tables import pair_part_table
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    metrics = read_results(Path(snakemake.input.metrics), TEXT_COLUMNS)
    table = pair_part_table(snakemake.wildcards.part, metrics, project.config)
    write_table(Path(snakemake.output.table), table)

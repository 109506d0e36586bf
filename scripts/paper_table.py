from pathlib import Path

from rhizoflow.evaluation.predictions import read_evaluation_table
from rhizoflow.io.tables.results import write_table
from rhizoflow.papers.hypergraph_root.tables import part_table
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    predictions = read_evaluation_table(Path(snakemake.input.predictions))
    table = part_table(snakemake.wildcards.part, predictions, project.config)
    write_table(Path(snakemake.output.table), table)

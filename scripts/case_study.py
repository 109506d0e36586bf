from pathlib import Path

from rhizoflow.evaluation.predictions import read_evaluation_table
from rhizoflow.io.tables.results import write_table
from rhizoflow.papers.hypergraph_root.case_study import case_study
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    predictions = read_evaluation_table(Path(snakemake.input.predictions))
    files = project.config.paper, project.downloads
    table = case_study(predictions, project.dataset, *files, snakemake.threads)
    write_table(Path(snakemake.output.table), table)

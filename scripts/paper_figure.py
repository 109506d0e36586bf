from pathlib import Path

from rhizoflow.io.files.atomic import write_text
from rhizoflow.io.tables.results import read_results
from rhizoflow.report.figures import part_figure
from rhizoflow.workflow.job import job

with job(snakemake):
    table = read_results(Path(snakemake.input.table))
    write_text(Path(snakemake.output.figure), part_figure(snakemake.wildcards.part, table))

from pathlib import Path

from rhizoflow.report.pairs_page import write_pair_report
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    write_pair_report(Path(snakemake.output.page).parent, project.pair_parts)

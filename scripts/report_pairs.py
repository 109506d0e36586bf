from pathlib import Path

from rhizoflow.report.pairs_page import write_pair_report
from rhizoflow.workflow.job import conclude, job

with job(snakemake) as project:
    conclude(write_pair_report(Path(snakemake.output.page).parent, project.pair_parts))

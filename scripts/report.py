from pathlib import Path

from rhizoflow.report.run_page import write_report
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    write_report(Path(snakemake.output.page).parent, project.paper_parts)

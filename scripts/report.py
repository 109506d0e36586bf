from pathlib import Path

from rhizoflow.report.run_page import write_report
from rhizoflow.workflow.job import conclude, job

with job(snakemake) as project:
    conclude(write_report(Path(snakemake.output.page).parent, project.paper_parts))

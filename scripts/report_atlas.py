from pathlib import Path

from rhizoflow.report.atlas_page import write_atlas_report
from rhizoflow.workflow.job import conclude, job

with job(snakemake):
    conclude(write_atlas_report(Path(snakemake.output.page).parent))

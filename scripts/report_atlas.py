from pathlib import Path

from rhizoflow.report.atlas_page import write_atlas_report
from rhizoflow.workflow.job import job

with job(snakemake):
    write_atlas_report(Path(snakemake.output.page).parent)

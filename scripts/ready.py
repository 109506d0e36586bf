from pathlib import Path

from rhizoflow.workflow.job import job
from rhizoflow.workflow.stages import write_receipt

with job(snakemake):
    write_receipt(Path(snakemake.input.plan), Path(snakemake.output.receipt))

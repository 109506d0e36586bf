from pathlib import Path

from rhizoflow.workflow.job import job
from rhizoflow.workflow.stages import write_plan

with job(snakemake) as project:
    stage, stamp = snakemake.wildcards.stage, snakemake.params.stamp
    write_plan(stage, project, stamp, Path(snakemake.output.plan))

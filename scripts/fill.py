from pathlib import Path

from rhizoflow.hardware import Allowance
from rhizoflow.workflow.job import job
from rhizoflow.workflow.shards import FillJob
from rhizoflow.workflow.stages import fill

with job(snakemake) as project:
    config, resources = project.config, snakemake.resources
    has_gpu = bool(resources.get("gpu")) or "gpu" in str(resources.get("gres"))
    allowance = Allowance(snakemake.threads, config.precision, has_gpu, config.allow_cpu_fallback)
    fill(FillJob(Path(snakemake.input.shard), project.store, allowance))

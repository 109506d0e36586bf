from pathlib import Path

from rhizoflow.workflow.job import job
from rhizoflow.workflow.stages import Grant, fill

with job(snakemake) as project:
    resources = snakemake.resources
    gpu = bool(resources.get("gpu")) or "gpu" in str(resources.get("gres"))
    grant = Grant(snakemake.threads, gpu, project.config["allow_cpu_fallback"])
    fill(Path(snakemake.input.shard), grant)

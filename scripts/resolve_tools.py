from pathlib import Path

from rhizoflow.io.files.atomic import write_json
from rhizoflow.workflow.job import job
from rhizoflow.workflow.tools import resolve_tools

with job(snakemake) as project:
    write_json(Path(snakemake.output.tools), resolve_tools(project))

import logging
from pathlib import Path

from rhizoflow.io.results import write_table
from rhizoflow.models.folder import ExportedModel
from rhizoflow.prediction.table import score_table, summary
from rhizoflow.workflow.job import job
from rhizoflow.workflow.plans.scores import configured_prediction

log = logging.getLogger("rhizoflow")

with job(snakemake) as project:
    folder, queries, recipe = configured_prediction(project)
    model = ExportedModel.load(folder)
    table = score_table(queries, model, project.store.shelf(recipe))
    write_table(Path(snakemake.output.table), table)
    log.info(summary(table, model))

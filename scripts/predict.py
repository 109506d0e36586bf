from pathlib import Path

from rhizoflow.io.results import write_table
from rhizoflow.models.folder import ExportedModel
from rhizoflow.prediction.table import score_table, summary
from rhizoflow.progress import say
from rhizoflow.workflow.job import job
from rhizoflow.workflow.plans.scores import configured_prediction

with job(snakemake) as project:
    folder, queries, recipe = configured_prediction(project)
    model = ExportedModel.load(folder)
    table = score_table(queries, model, project.store.shelf(recipe))
    write_table(Path(snakemake.output.table), table)
    say(summary(table, model))

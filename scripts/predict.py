from pathlib import Path

from rhizoflow.io.tables.results import write_table
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.prediction.summary import summary
from rhizoflow.prediction.table import score_table
from rhizoflow.report.shortlist.page import write_shortlist
from rhizoflow.workflow.job import conclude, job
from rhizoflow.workflow.plans.scores import configured_request

with job(snakemake) as project:
    prediction = Pipeline(configured_request(project, snakemake.threads), project.store).run()
    write_table(Path(snakemake.output.table), score_table(prediction))
    write_shortlist(Path(snakemake.output.page), prediction)
    conclude(summary(prediction))

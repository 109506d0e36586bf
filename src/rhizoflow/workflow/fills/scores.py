"""A shard of an exported model's scores."""

from rhizoflow.prediction.exported_annotator import ExportedAnnotator
from rhizoflow.prediction.pipeline import EXPLAINED_IN_A_PAGE
from rhizoflow.prediction.whereabouts import Whereabouts
from rhizoflow.workflow.plans.scores import ScoresShard
from rhizoflow.workflow.shards import FillJob


def fill(job: FillJob) -> None:
    shard = job.shard(ScoresShard)
    annotator = ExportedAnnotator(shard.model, job.store, Whereabouts(), job.allowance)
    # The best of all are among the best of their shards, so the page needs no further pass.
    annotator.annotate(shard.proteins, EXPLAINED_IN_A_PAGE)

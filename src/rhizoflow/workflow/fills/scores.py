"""A shard of an exported model's scores."""

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.prediction.exported_predictor import ExportedPredictor
from rhizoflow.prediction.pipeline import EXPLAINED_IN_A_PAGE
from rhizoflow.workflow.plans.scores import ScoresShard
from rhizoflow.workflow.shards import FillJob


def fill(job: FillJob) -> None:
    shard = job.shard(ScoresShard)
    predictor = ExportedPredictor(shard.model, job.store, FeaturePaths(), job.allowance)
    # The best of all are among the best of their shards, so the page needs no further pass.
    predictor.score_sequences(shard.proteins, EXPLAINED_IN_A_PAGE)

"""The `predict` target: a large FASTA file in shards."""

from pathlib import Path

from rhizoflow.config.fields import FileName
from rhizoflow.errors import UserError
from rhizoflow.genes.gene import Isoform
from rhizoflow.locations import model_folder
from rhizoflow.models.manifest import is_atlas
from rhizoflow.prediction.exported_predictor import ExportedPredictor
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.prediction.request import Request
from rhizoflow.workflow import costs
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut


class ScoresShard(Shard):
    kind: str = "scores"
    model: Path
    proteins: list[Isoform]


def configured_request(project: Project, threads: int = 1) -> Request:
    settings = project.config.predict
    if not settings.proteins:
        raise UserError("config.yaml: the target `predict` needs predict.proteins.")

    def fetched(value: object) -> object:
        if isinstance(value, list):
            return [fetched(item) for item in value]
        return project.downloads.fetch(value) if isinstance(value, FileName) else value

    return Request.from_options(
        {key: fetched(value) for key, value in settings}
        | {"model": model_folder(settings.model).absolute(), "region": settings.regions}
        | {"for_page": True, "threads": threads, "precision": project.config.precision}
    )


def plan(project: Project) -> Plan:
    request = configured_request(project)
    if is_atlas(request.model):
        return Plan()  # the whole proteome takes less time than submitting one job
    pipeline = Pipeline(request, project.store)
    predictor = pipeline.predictor
    assert isinstance(predictor, ExportedPredictor)
    extraction = predictor.model.extraction
    # Downloads happen here, on the submitting host.
    unscored = predictor.unscored(pipeline.proteins)
    result = Plan([Wanted(predictor.scores, [protein.key for protein in pipeline.proteins])])
    models = list(extraction.language_models.values())
    for run in cut(unscored, project.config.shard_size.embedding):
        cost = costs.of_scores(models, extraction.pssm, [len(protein.sequence) for protein in run])
        result.shards.append(ScoresShard(cost=cost, model=request.model, proteins=list(run)))
    return result

"""The `predict` target: a large FASTA file in shards."""

from pathlib import Path

from rhizoflow.atlas.folder import is_atlas
from rhizoflow.errors import UserError
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.locations import model_folder
from rhizoflow.prediction.exported_predictor import ExportedPredictor
from rhizoflow.prediction.pipeline import Pipeline, Request
from rhizoflow.workflow import costs
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut


class ScoresShard(Shard):
    kind: str = "scores"
    model: Path
    proteins: list[Isoform]


def configured_request(project: Project, threads: int = 1) -> Request:
    settings, fetch = project.config.predict, project.downloads.fetch
    if not settings.proteins:
        raise UserError("config.yaml: the target `predict` needs predict.proteins.")
    return Request(
        proteins=fetch(settings.proteins),
        model=model_folder(settings.model).absolute(),
        gff=fetch(settings.gff) if settings.gff else None,
        names=[fetch(address) for address in settings.names],
        genes=fetch(settings.genes) if settings.genes else None,
        regions=settings.regions,
        expression=fetch(settings.expression) if settings.expression else None,
        partners=settings.partners,
        for_page=True,
        allowance=Allowance(threads, project.config.precision),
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

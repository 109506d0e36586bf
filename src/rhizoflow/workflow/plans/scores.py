"""The `predict` target: a large FASTA file in shards."""

from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.locations import model_folder
from rhizoflow.prediction.pipeline import EXPLAINED_IN_A_PAGE, Pipeline, Request
from rhizoflow.workflow.plans.embedding import language_model_needs
from rhizoflow.workflow.plans.pssm import SECONDS_A_RESIDUE
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut


class ScoresShard(Shard):
    kind: str = "scores"
    model: Path
    proteins: list[Isoform]


def configured_request(project: Project) -> Request:
    settings, fetch = project.config.predict, project.downloads.fetch
    if not settings.proteins:
        raise UserError("config.yaml: the target `predict` needs predict.proteins.")
    return Request(
        proteins=fetch(settings.proteins),
        model=model_folder(settings.model).absolute(),
        genes=fetch(settings.genes) if settings.genes else None,
        explained=EXPLAINED_IN_A_PAGE,
        allowance=Allowance(precision=project.config.precision),
    )


def plan(project: Project) -> Plan:
    request = configured_request(project)
    pipeline = Pipeline(request, project.store)  # downloads happen here, on the submitting host
    annotator, extraction = pipeline.annotator, pipeline.annotator.model.extraction
    result = Plan([Wanted(annotator.scores, [protein.key for protein in pipeline.proteins])])
    megabytes = sum(used.megabytes for used in extraction.language_models.values())
    for run in cut(annotator.unscored(pipeline.proteins), project.config.shard_size.embedding):
        residues = sum(len(protein.sequence) for protein in run)
        memory, seconds = language_model_needs(megabytes, residues)
        if extraction.pssm:
            seconds += residues * SECONDS_A_RESIDUE["exact"]
        result.shards.append(
            ScoresShard(
                mem_mb=memory, core_seconds=seconds, model=request.model, proteins=list(run)
            )
        )
    return result

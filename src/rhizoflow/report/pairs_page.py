"""results/ppi/report.html, made from the files beside it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.config.pairs import PairDatasetConfig
from rhizoflow.config.project import Config
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.evaluation.experiments import DEGREE_ONLY
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.glossary import describe_evaluation
from rhizoflow.evaluation.metrics import METRICS, metrics_by_fit
from rhizoflow.evaluation.pairs.experiments import pair_datasets
from rhizoflow.evaluation.predictions import read_tables, select
from rhizoflow.evaluation.verdict import judge_pairs
from rhizoflow.interactions.dataset.records import GIVEN
from rhizoflow.io.files.atomic import read_json
from rhizoflow.models.verdict import Verdict
from rhizoflow.papers.pair_parts import PAIR_PARTS, is_headline
from rhizoflow.papers.pair_tables import quoted_methods
from rhizoflow.report.figures import Curves, curves_figure
from rhizoflow.report.funnel import class_sizes, funnel
from rhizoflow.report.opening import Answer, how_well, next_step, tests_table
from rhizoflow.report.pages import write_page
from rhizoflow.report.provenance import Provenance
from rhizoflow.report.tables import Table, metric_table
from rhizoflow.wording import counted, series

_PAIR = ["protein_a", "protein_b", "label"]
_NEGATIVES = {  # by their origin
    GIVEN: "were given with them",
    "degree": "were sampled so that each protein is in as many negatives as positives",
    "random": "are random pairs of the same proteins",
    "compartments": "are sampled pairs whose proteins share no compartment",
}
_QUOTED_METRICS = ["accuracy", "precision", "sensitivity", "mcc", "auroc"]
_USE = Answer(
    "Score your own pairs",
    "Give the model a table of pairs and their proteins. Expect the figure of the test below "
    "that is most like them.",
    "rhizoflow predict-pairs pairs.tsv --proteins proteins.fasta "
    "--model results/ppi/model -o scores.tsv",
)


class DatasetSection(NamedTuple):
    name: str
    trained_on: str | None
    sizes: tuple[int, int]  # of the positives and the negatives that the main model used
    verdict: Verdict
    classes: Answer
    how_well: Answer
    tests: Table
    curves: Curves
    metrics: Table
    funnel: Table
    negatives: str  # their origin
    papers_negatives: int  # sampled only for the papers' methods


class FoldsOfDataset(NamedTuple):
    dataset: str
    table: Table
    curves: Curves


class PartSection(NamedTuple):
    name: str
    title: str
    table: Table
    folds: list[FoldsOfDataset]


def write_pair_report(results: Path, parts: Sequence[str] = ()) -> str:
    """Returns its summary."""
    provenance = read_json(results / "provenance.json", Provenance)
    tables = read_tables(results, "dataset/pairs", "predictions", "metrics", "audit")
    datasets = [
        _dataset(name, provenance.config, *(select(table, dataset=name) for table in tables))
        for name in pair_datasets(provenance.config)
    ]
    quoted = quoted_methods().rename(columns={"published": "mean"})
    write_page(
        results / "report.html",
        "pairs.html",
        main=provenance.config.ppi.model,
        datasets=datasets,
        next_step=next_step(datasets[0].verdict, _USE),
        parts=[_part(name, results / "papers", predictions=tables[1]) for name in parts],
        quoted=metric_table(quoted, ["experiment"], _QUOTED_METRICS),
        provenance=provenance,
    )
    return "\n".join(
        f"{dataset.name}, with {dataset.sizes[0]:,} positive and {dataset.sizes[1]:,} negative "
        f"pairs:\n{dataset.verdict}"
        for dataset in datasets
    )


def _dataset(
    name: str,
    config: Config,
    pairs: pd.DataFrame,
    predictions: pd.DataFrame,
    metrics: pd.DataFrame,
    audit: pd.DataFrame,
) -> DatasetSection:
    main, trained_on = config.ppi.model, config.ppi.datasets[name].trained_on
    own = select(predictions, experiment=main)
    is_scored = pd.MultiIndex.from_frame(pairs[_PAIR]).isin(pd.MultiIndex.from_frame(own[_PAIR]))
    origin = _origin_of_negatives(pairs, config.ppi.datasets[name])
    records = pairs[pairs["origin"].isin([GIVEN, origin])].copy()
    if trained_on:
        is_known = (pairs["status"] == KEPT) & ~is_scored
        records.loc[is_known, "status"] = f"not scored, since {trained_on} trains on it"
    used = select(records, status=KEPT)
    compared = metrics[metrics["experiment"].isin([main, DEGREE_ONLY])]
    by_evaluation = own.groupby("evaluation")
    return DatasetSection(
        name=name,
        trained_on=trained_on,
        sizes=class_sizes(used),
        verdict=judge_pairs(audit, config, name),
        classes=_classes(used, origin),
        how_well=_how_well(select(audit, experiment=main, metric="auroc")),
        tests=tests_table(
            audit,
            own.drop_duplicates(["evaluation", *_PAIR]).sort_values("evaluation"),
            {main: "AUROC", DEGREE_ONLY: "AUROC of counting partners"},
        ),
        curves=curves_figure(
            {describe_evaluation(test).title: rows for test, rows in by_evaluation}
        ),
        metrics=metric_table(
            compared.sort_values("evaluation", kind="stable"), ["evaluation", "experiment", "n"]
        ),
        funnel=funnel(records, "all pairs", [] if trained_on else used["split"].unique()),
        negatives=origin,
        papers_negatives=len(pairs) - len(records),
    )


def _origin_of_negatives(pairs: pd.DataFrame, settings: PairDatasetConfig) -> str:
    """Of the main model's. The papers' methods may have others."""
    if settings.negatives != "auto":
        return settings.negatives
    return "degree" if "degree" in set(pairs["origin"]) else GIVEN


def _classes(used: pd.DataFrame, origin: str) -> Answer:
    positives, negatives = class_sizes(used)
    proteins = counted(pd.concat([used["protein_a"], used["protein_b"]]).nunique(), "protein")
    sources = series(select(used, label=1)["source"].dropna().unique())
    text = f"The positives are the interactions in {sources}, among {proteins}."
    text += f" The negatives {_NEGATIVES[origin]}."
    if origin != GIVEN:
        text += " No experiment has shown that they do not interact."
    return Answer(f"{positives:,} interacting pairs from {negatives:,} others", text)


def _how_well(aurocs: pd.DataFrame) -> Answer:
    """Cross-validation flatters a model of pairs, so it never stands alone."""
    answer, figures = how_well(aurocs, CV, "pair"), aurocs["mean"].round(2)
    if figures.nunique() < 2:
        return answer
    weakest = aurocs.loc[figures.idxmin()]
    return Answer(
        f"AUROC {aurocs['mean'].min():.2f} to {aurocs['mean'].max():.2f}, by test",
        f"{answer.text} {describe_evaluation(weakest['evaluation']).condition}, it is lowest.",
    )


def _part(name: str, folder: Path, predictions: pd.DataFrame) -> PartSection:
    (figures,) = read_tables(folder, name)
    table = metric_table(figures, ["dataset", "experiment", "evaluation"])
    folds = list(_folds(select(predictions, experiment=name))) if is_headline(name) else []
    return PartSection(name, PAIR_PARTS[name], table, folds)


def _folds(predictions: pd.DataFrame) -> Iterator[FoldsOfDataset]:
    for dataset, rows in select(predictions, evaluation=CV).groupby("dataset", sort=False):
        by_fit = metrics_by_fit(rows).melt("fold", METRICS, "metric", "mean")
        curves = curves_figure({f"fold {number}": fold for number, fold in rows.groupby("fold")})
        yield FoldsOfDataset(dataset, metric_table(by_fit, ["fold"]), curves)

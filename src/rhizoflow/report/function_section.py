"""The atlas report's section on `function_score`, made from function.tsv."""

from typing import NamedTuple

import pandas as pd

from rhizoflow.atlas.function.scoring import (
    CONTROL,
    FAMILIES_HELD_OUT,
    NEW_SPECIES,
    SCORE,
    WITH_EXPRESSION,
)
from rhizoflow.evaluation.atlas.function import ALL_GENES, AUROC
from rhizoflow.evaluation.predictions import select
from rhizoflow.report.pages import number
from rhizoflow.report.tables import Cell, Row, Table, interval
from rhizoflow.wording import counted, series, species_name

_HEADLINE_METRIC = "best_5"
_CASES = {
    FAMILIES_HELD_OUT: "as a species of the atlas",
    NEW_SPECIES: "as a new species",
    WITH_EXPRESSION: "as a new species with its own expression",
}


class _Metric(NamedTuple):
    heading: str
    pattern: str
    chance: float


_METRICS = {
    "median_rank": _Metric("median rank", ".3g", 25.5),
    "best_5": _Metric("in the best 5", ".0%", 0.1),
    "best_10": _Metric("in the best 10", ".0%", 0.2),
    AUROC: _Metric("AUROC among studied genes", ".2f", 0.5),
}


class FunctionTest(NamedTuple):
    title: str
    genes: str  # how many were ranked, and among which neighbours
    table: Table


def function_tests(figures: pd.DataFrame) -> list[FunctionTest]:
    tests = []
    for (species, evaluation, subset), rows in figures.groupby(
        ["species", "evaluation", "genes"], sort=False
    ):
        first = rows.iloc[0]
        marked = "" if subset == ALL_GENES else f" marked “{subset}”"
        neighbours = "the 49 genes around it on its chromosome"
        if first["neighbours"] == "random":
            neighbours = "49 genes drawn at random, since their places are not known"
        known = counted(int(first["known_genes"]), "known gene")
        genes = f"Each of {known}{marked} is ranked with {neighbours}."
        title = f"{species_name(species)}, {_CASES[evaluation]}" + (marked and f": genes{marked}")
        tests.append(FunctionTest(title, genes, _table(rows)))
    return tests


def _table(figures: pd.DataFrame) -> Table:
    metrics = {name: about for name, about in _METRICS.items() if name in set(figures["metric"])}
    rows = []
    for score, of_score in figures.groupby("score", sort=False):
        by_metric = of_score.set_index("metric").reindex(list(metrics))
        cells = [Cell(score)]
        for name, figure in by_metric.iterrows():
            pattern = metrics[name].pattern
            cells.append(
                Cell(
                    number(figure["mean"], pattern),
                    interval(figure["low"], figure["high"], pattern),
                )
            )
        lead = 100 * by_metric.loc[_HEADLINE_METRIC, ["lead", "lead_low", "lead_high"]]
        cells.append(
            Cell(
                number(lead["lead"], "+.1f"), interval(lead["lead_low"], lead["lead_high"], "+.1f")
            )
        )
        rows.append(Row(cells))
    chance = [Cell(format(about.chance, about.pattern)) for about in metrics.values()]
    rows.append(Row([Cell("chance"), *chance, Cell("")], "part"))
    headings = [about.heading for about in metrics.values()]
    return Table(["ranked by", *headings, f"lead of {SCORE} in the best 5, in points"], rows)


def function_headlines(figures: pd.DataFrame) -> list[str]:
    """A species' figure, with its rivals and with whether it beats the control."""
    headlines = []
    chosen = select(figures, evaluation=FAMILIES_HELD_OUT, genes=ALL_GENES, metric=_HEADLINE_METRIC)
    for species, rows in chosen.groupby("species", sort=False):
        by_score = rows.set_index("score")
        own = by_score.loc[SCORE]
        rivals = series(
            f"{name} {share:.0%}" for name, share in by_score["mean"].drop(SCORE).items()
        )
        if CONTROL not in by_score.index:
            meaning = "No control could show how much of that is only finding well-studied genes."
        elif by_score.loc[CONTROL, "lead_low"] > 0:
            meaning = "By this measure, it does more than find well-studied genes."
        else:
            meaning = "By this measure, it is not shown to do more than find well-studied genes."
        known = counted(int(own["known_genes"]), "known gene")
        among = "random genes" if own["neighbours"] == "random" else "neighbours"
        headlines.append(
            f"In {species_name(species)}, {own['mean']:.0%} of {known} "
            f"came in the best 5 of 50 {among} "
            f"(95% interval {interval(own['low'], own['high'], '.0%')}). "
            f"The other rankings gave: {rivals}. {meaning}"
        )
    return headlines

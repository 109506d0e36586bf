"""An atlas's predictions, and the tables of figures that derive from them."""

from collections.abc import Collection, Iterator
from dataclasses import fields

import numpy as np
import pandas as pd
from scipy.special import expit

from rhizoflow.atlas.folder import EVERY_BASIS, HeldOut
from rhizoflow.atlas.reference import BETWEEN, ReferenceSpecies
from rhizoflow.atlas.result import Basis
from rhizoflow.evaluation.audit import audit_table
from rhizoflow.evaluation.metrics import METRICS, weighted_metrics
from rhizoflow.evaluation.predictions import select
from rhizoflow.io.store.arrays import Arrays, part, unpack_names

ATLAS = "atlas"
LEFT_OUT = "species-left-out"
OTHER_TABLE = "other-table"
SHORTLIST = 500  # genes, or a tenth of them if that is fewer


def species_predictions(
    species: ReferenceSpecies, scores: Arrays, controls: Arrays, placeable: Collection[str]
) -> Iterator[pd.DataFrame]:
    """`placeable` names the families that have a sequence in another species."""

    def table(genes: list[str], labels: np.ndarray, log_odds: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "experiment": ATLAS,
                "evaluation": LEFT_OUT,
                "species": species.name,
                "fold": 0,
                "id": genes,
                "group": [species.families.get(gene, gene) for gene in genes],
                "label": pd.Series(labels, dtype="Int8").mask(labels == BETWEEN),
                "probability": expit(log_odds),
                "call": pd.array(log_odds > scores["threshold"][0], dtype="Int8"),
            }
        )

    genes = sorted(species.labels.keys() & species.sequences.keys())
    labels = np.array([species.labels[gene] for gene in genes])
    main = table(genes, labels, scores["log_odds"]).assign(basis=unpack_names(scores["basis"]))
    is_placed = main["group"] == unpack_names(scores["family"])
    yield main.assign(placed=is_placed.astype("Int8").where(main["group"].isin(placeable)))
    for name, log_odds in sorted(controls.items()):
        yield table(genes, labels, log_odds).drop(columns="call").assign(experiment=name)
    number = 0
    while pair := part(f"pair{number}", scores):
        rows = table(unpack_names(pair["genes"]), pair["labels"], pair["log_odds"])
        number += 1
        yield rows.assign(evaluation=OTHER_TABLE, fold=number, basis=Basis.MEASURED.value)


def metrics_table(predictions: pd.DataFrame) -> pd.DataFrame:
    """A row for each evaluation, species and basis. Pairs of tables are averaged."""
    main = select(predictions, experiment=ATLAS)
    overall = select(main, evaluation=LEFT_OUT).assign(basis=EVERY_BASIS)
    naming = ["evaluation", "basis", "species"]
    groups = pd.concat([overall, main]).groupby([*naming, "fold"])
    by_fold = pd.DataFrame({name: _figures(rows) for name, rows in groups}).T
    table = by_fold.rename_axis([*naming, "fold"]).groupby(level=naming).mean().reset_index()
    table = table.round({"genes": 0, "specific": 0}).astype({"genes": int, "specific": int})
    return table.sort_values("evaluation", ascending=False, kind="stable")


def _figures(rows: pd.DataFrame) -> dict[str, float]:
    specific, negative, called = rows["label"] == 1, rows["label"] == 0, rows["call"] == 1
    labelled = rows[specific | negative]
    auroc = np.nan
    if specific.any() and negative.any():
        labels, scores = labelled["label"].to_numpy(int), labelled["probability"].to_numpy()
        figures = weighted_metrics(labels, scores, np.ones((1, len(labels))))
        auroc = figures[0, METRICS.index("auroc")]
    best = np.argsort(-rows["probability"].to_numpy(), kind="stable")
    shortlist_precision = specific.iloc[best[: min(SHORTLIST, len(rows) // 10)]].mean()
    return {
        "genes": len(rows),
        "specific": specific.sum(),
        "auroc": auroc,
        "shortlist_precision": shortlist_precision,
        "enrichment": shortlist_precision / specific.mean() if specific.any() else np.nan,
        "specific_called": called[specific].mean(),
        "negatives_called": called[negative].mean(),
        "precision": specific[called].mean(),
        "prevalence": specific.mean(),
        "mean_probability": rows["probability"].mean(),
        "placed": rows["placed"].mean(),
    }


def atlas_audit(predictions: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each species is a fold, so the row for all of them is their mean."""
    left_out = select(predictions, evaluation=LEFT_OUT)
    audit = audit_table(left_out.assign(resample=0, fold=left_out["species"]), ATLAS, seed)
    return audit[audit["metric"].isin(["auroc", "auprc"])]


def held_out_facts(metrics: pd.DataFrame) -> dict[str, HeldOut]:
    """In a left-out species, `measured` means a protein that hardly evolves. That is no guide."""
    is_typical = (metrics["evaluation"] == OTHER_TABLE) | (metrics["basis"] != Basis.MEASURED)
    return _means_by(metrics[is_typical], "basis")


def facts_by_species(metrics: pd.DataFrame, evaluation: str) -> dict[str, HeldOut]:
    basis = EVERY_BASIS if evaluation == LEFT_OUT else Basis.MEASURED
    return _means_by(select(metrics, evaluation=evaluation, basis=basis), "species")


def _means_by(metrics: pd.DataFrame, column: str) -> dict[str, HeldOut]:
    means = metrics.groupby(column)[[field.name for field in fields(HeldOut)]].mean()
    return {
        name: HeldOut(*(None if np.isnan(value) else round(float(value), 4) for value in figures))
        for name, figures in means.iterrows()
    }

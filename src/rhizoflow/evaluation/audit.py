"""What the main score does and does not show."""

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, NOT_DRAWN, Dataset
from rhizoflow.dataset.table import protein_table
from rhizoflow.evaluation.experiments import (
    COMPOSITION_ONLY,
    CONTROLS,
    DECOYS,
    LENGTH_ONLY,
    SHUFFLED,
)
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import with_intervals
from rhizoflow.evaluation.predictions import TEST_BETWEEN, TEST_IMBALANCED, select
from rhizoflow.models.calibration import Calibration, log_odds

ALL_SPECIES = "all"
_UNLABELLED = -1
_MOSTLY = 0.75  # a control that reaches this share of the gain over chance explains most of it


def audit_table(predictions: pd.DataFrame, main: str, seed: int) -> pd.DataFrame:
    """Bootstrap intervals of the main model and the controls, overall and for each species."""
    audited = predictions[predictions["experiment"].isin([main, *CONTROLS])].dropna(subset="label")
    tables = []
    for (experiment, evaluation), rows in audited.groupby(["experiment", "evaluation"], sort=False):
        by_species = [(name, part) for name, part in rows.groupby("species") if name]
        for species, part in [(ALL_SPECIES, rows), *by_species]:
            table = with_intervals(part, seed)
            names = {"experiment": experiment, "evaluation": evaluation, "species": species}
            table = table.assign(**names, proteins=len(part.drop_duplicates(["species", "id"])))
            tables.append(table[[*names, "proteins", "metric", "mean", "low", "high"]])
    return pd.concat(tables, ignore_index=True).dropna(subset="mean")


def verdict(audit: pd.DataFrame, main: str, evaluation: str = CV) -> str:
    """One plain sentence."""
    rows = select(audit, evaluation=evaluation, species=ALL_SPECIES, metric="auroc")
    auroc = rows.set_index("experiment")
    score = auroc.loc[main, "mean"]
    opening = f"The model tells these positives from these negatives with an AUROC of {score:.2f}"
    if auroc.loc[main, "low"] <= 0.5:
        return f"{opening}, which does not show that it does better than chance."
    if auroc.loc[SHUFFLED, "low"] > 0.6:
        return f"{opening}, but it also learns shuffled labels, so the score cannot be trusted."
    controls = {
        DECOYS: "random proteins of the same proteomes, in place of the positives, reach",
        COMPOSITION_ONLY: "amino-acid composition alone reaches",
        LENGTH_ONLY: "length alone reaches",
    }
    reached = {name: auroc.loc[name, "mean"] for name in controls if name in auroc.index}
    explaining = [name for name in reached if reached[name] - 0.5 >= _MOSTLY * (score - 0.5)]
    best = explaining[0] if explaining else max(reached, key=reached.__getitem__)
    control = f"{controls[best]} {reached[best]:.2f}"
    if explaining:
        cause = "where the sequences came from" if best == DECOYS else "a crude difference"
        return f"{opening}, but {control}, so the score mostly shows {cause}, not what they do."
    caveat = "" if DECOYS in reached else ", nor rule out that the classes differ in their origin"
    return (
        f"{opening} where {control}, so it has learnt more than that, but the score does not "
        f"prove any protein's function{caveat}."
    )


def why_no_decoy_test(audit: pd.DataFrame, proteins: pd.DataFrame, config: Config) -> str:
    """The reason that it was left out, or the empty string if it ran."""
    if DECOYS in set(audit["experiment"]):
        return ""
    if not any(section.proteome for section in config.dataset.species_sections):
        return "it needs a proteome to draw decoys from"
    if config.imports.folders:
        return "imported features do not cover the decoys"
    decoys = int((proteins["status"] == DECOY).sum())
    left = f"only {decoys}, too few for the folds" if decoys else "none"
    return (
        "decoys are the proteome's genes that are not otherwise in use, "
        f"and this dataset leaves {left}"
    )


def calls_table(
    predictions: pd.DataFrame, main: str, calibration: Calibration, dataset: Dataset
) -> pd.DataFrame:
    """How `predict`'s threshold does on the test split, which had no part in setting it.

    Precision weights each class by its number among the records given, drawn or not.
    """
    is_tested = predictions["evaluation"].isin([TEST_IMBALANCED, TEST_BETWEEN])
    tested = predictions[is_tested & (predictions["experiment"] == main)]
    tested = tested.assign(
        called=log_odds(tested["probability"].to_numpy()) > calibration.threshold,
        label=tested["label"].fillna(_UNLABELLED),
    )
    given = protein_table(dataset).fillna({"label": _UNLABELLED})
    given = given[given["status"].isin([KEPT, BETWEEN, NOT_DRAWN])]
    rows = []
    for species in [ALL_SPECIES, *sorted(set(tested["species"]) - {""})]:
        population = _of_species(given, species)
        by_label = _of_species(tested, species).groupby("label")["called"]
        rates = by_label.mean().reindex([1, 0, _UNLABELLED])
        counts = population["label"].value_counts()
        calls = (rates * counts)[counts.index]
        if not {0, 1} <= set(counts.index):  # the negatives are of no known species
            continue
        precision = calls.get(1, 0) / calls.sum(skipna=False) if calls.sum() else None
        rows.append((species, *rates, precision, counts.get(1, 0) / counts.sum()))
    columns = ["positives_called", "negatives_called", "between_called", "precision", "prevalence"]
    return pd.DataFrame(rows, columns=["species", *columns]).astype({"precision": float})


def _of_species(table: pd.DataFrame, species: str) -> pd.DataFrame:
    return table if species == ALL_SPECIES else select(table, species=species)

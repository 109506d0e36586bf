"""What the main score does and does not show."""

from collections.abc import Sequence

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, NOT_DRAWN, Dataset
from rhizoflow.dataset.table import protein_table
from rhizoflow.evaluation.experiments import CONTROLS, DECOYS, Experiment
from rhizoflow.evaluation.metrics import Bootstrap
from rhizoflow.evaluation.predictions import TEST_BETWEEN, TEST_IMBALANCED, select
from rhizoflow.models.calibration import Calibration, log_odds
from rhizoflow.models.verdict import CallsOnTest

ALL_SPECIES = "all"
_UNLABELLED = -1
_CLASSES = {1: "positives", 0: "negatives", _UNLABELLED: "between"}
_FIGURES = ("mean", "low", "high", "lead", "lead_low", "lead_high")


def audit_table(
    predictions: pd.DataFrame, main: str, seed: int, compared: Sequence[str] = ()
) -> pd.DataFrame:
    """Bootstrap intervals of the main model and its rivals, overall and for each species.

    A rival's overall rows also have the main model's lead over it.
    """
    is_audited = predictions["experiment"].isin([main, *CONTROLS, *compared])
    audited = predictions[is_audited].dropna(subset="label")
    tests = dict(list(audited.groupby(["experiment", "evaluation"], sort=False)))
    overall = {name: Bootstrap(rows, seed) for name, rows in tests.items()}
    tables = []
    for (experiment, evaluation), rows in tests.items():
        by_species = [(name, part) for name, part in rows.groupby("species") if name]
        for species, part in [(ALL_SPECIES, rows), *by_species]:
            draws = overall[experiment, evaluation] if part is rows else Bootstrap(part, seed)
            table = draws.intervals()
            if experiment != main and part is rows and (main, evaluation) in overall:
                table = table.join(overall[main, evaluation].lead_over(draws))
            names = {"experiment": experiment, "evaluation": evaluation, "species": species}
            table = table.reset_index().assign(
                **names, proteins=len(part.drop_duplicates(["species", "id"]))
            )
            tables.append(table.reindex(columns=[*names, "proteins", "metric", *_FIGURES]))
    return pd.concat(tables, ignore_index=True).dropna(subset="mean")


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
    predictions: pd.DataFrame, main: Experiment, calibration: Calibration, dataset: Dataset
) -> pd.DataFrame:
    """How `predict`'s threshold does on the test split, which had no part in setting it.

    Precision weights each class by its number among the records given, drawn or not.
    """
    tested = _calls_on_test(predictions, main, calibration)
    given = protein_table(dataset).fillna({"label": _UNLABELLED})
    given = given[given["status"].isin([KEPT, BETWEEN, NOT_DRAWN])]
    rows = []
    for species in [ALL_SPECIES, *sorted(set(tested["species"]) - {""})]:
        counts = _of_species(given, species)["label"].value_counts()
        if not {0, 1} <= set(counts.index):  # the negatives are of no known species
            continue
        by_label = _of_species(tested, species).groupby("label")["called"]
        rates = by_label.mean().reindex(list(_CLASSES))
        sizes = by_label.size().reindex(list(_CLASSES), fill_value=0)
        calls = (rates * counts)[counts.index]
        precision = calls.get(1, 0) / calls.sum(skipna=False) if calls.sum() else None
        rows.append((species, *rates, precision, counts.get(1, 0) / counts.sum(), *sizes))
    columns = [f"{name}_called" for name in _CLASSES.values()] + ["precision", "prevalence"]
    columns += [f"{name}_tested" for name in _CLASSES.values()]
    return pd.DataFrame(rows, columns=["species", *columns]).astype({"precision": float})


def _calls_on_test(
    predictions: pd.DataFrame, main: Experiment, calibration: Calibration
) -> pd.DataFrame:
    """A row a protein. As in `predict`, its score is the mean over the exported model's fits."""
    assert main.export is not None
    rows = select(predictions, experiment=main.name)
    is_tested = rows["evaluation"].isin([TEST_IMBALANCED, TEST_BETWEEN])
    rows = rows[is_tested & (rows["resample"] <= main.export.members)]
    rows = rows.fillna({"label": _UNLABELLED}).assign(
        score=log_odds(rows["probability"].to_numpy())
    )
    proteins = rows.groupby(["species", "id", "label"], as_index=False)["score"].mean()
    return proteins.assign(called=proteins["score"] > calibration.threshold)


def overall_calls(calls: pd.DataFrame) -> CallsOnTest | None:
    """None if the test split lacks a class."""
    overall = select(calls, species=ALL_SPECIES).iloc[0]
    counts = []
    for name in ("positives", "negatives"):
        if not (tested := int(overall[f"{name}_tested"])):
            return None
        counts += [tested, round(tested * overall[f"{name}_called"])]
    return CallsOnTest(*counts)


def _of_species(table: pd.DataFrame, species: str) -> pd.DataFrame:
    return table if species == ALL_SPECIES else select(table, species=species)

"""The results that follow from the stored fits."""

import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from rhizoflow import __version__
from rhizoflow.dataset.pairs.records import PairSets
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.evaluation.audit import audit_table, calls_table
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.export import export_model
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.evaluation.pairs.results import (
    TEXT_COLUMNS,
    export_pair_model,
    gather_pair_predictions,
    pair_metrics,
)
from rhizoflow.evaluation.predictions import gather_predictions, read_predictions
from rhizoflow.features.recipes import VERSIONS
from rhizoflow.features.source import Feature, StoredFeatures
from rhizoflow.io.files import write_json
from rhizoflow.io.results import read_results, write_table
from rhizoflow.workflow.project import Project

_PACKAGES = ("snakemake", "torch", "transformers", "scikit-learn", "numpy", "scipy", "pandas")


def write_results(project: Project, paths: dict[str, Path]) -> None:
    dataset, main, store = project.dataset, project.protein_experiments[0], project.store
    keys = {one.name: project.fit_keys(one) for one in project.protein_experiments}
    write_table(
        paths["predictions"], gather_predictions(project.protein_experiments, keys, dataset, store)
    )
    predictions = read_predictions(paths["predictions"])  # so that all else derives from the file
    write_table(paths["metrics"], summarise(metrics_by_fit(predictions)))
    write_table(paths["audit"], audit_table(predictions, main.name, project.config["seed"]))

    sequences = {key: protein.sequence for key, protein in dataset.in_use.items()}
    source = StoredFeatures(sequences, store, project.locations)
    model = export_model(
        main, keys[main.name], dataset, predictions, source, _extraction(project, main)
    )
    model.save(paths["model"].parent)
    write_table(paths["calls"], calls_table(predictions, main.name, model.calibration, dataset))

    write_table(paths["pssm_hits"], _pssm_flags(project, main, source))
    write_json(paths["provenance"], _provenance(project, dataset))


def write_pair_results(project: Project, paths: dict[str, Path]) -> None:
    experiments, folds, store = project.pair_experiments, project.pair_folds, project.store
    sets, main = project.pair_sets, experiments[0]
    gathered = gather_pair_predictions(experiments, project.fit_keys, sets, folds, store)
    write_table(paths["predictions"], gathered)
    predictions = read_results(paths["predictions"], TEXT_COLUMNS)
    write_table(paths["metrics"], pair_metrics(predictions))
    keys, extraction = project.fit_keys(main), _extraction(project, main)
    export_pair_model(main, keys, folds, predictions, store, extraction).save(paths["model"].parent)
    write_json(paths["provenance"], _provenance(project, sets))


def _extraction(project: Project, main: Experiment) -> dict[str, Any]:
    """All that `predict` needs to make the main model's features in the same way."""
    features = [feature for feature in main.model.features if feature in project.features]
    computed = [feature for feature in features if project.is_computed(feature)]
    imported = [feature for feature in features if project.is_imported(feature)]
    embeddings = [project.locations[f.name].supplied for f in imported if f.kind == "embedding"]
    return {
        "language_models": {
            f.model: project.tools["language_models"][f.model] for f in computed if f.model
        },
        "pssm": project.tools["pssm"] if Feature("pssm") in computed else None,
        "imported": [feature.kind for feature in imported],
        "only_imported": [feature.kind for feature in imported if feature not in computed],
        "imported_width": next((recipe.settings["width"] for recipe in embeddings if recipe), None),
        "precision": project.config["precision"],
        "versions": {f.kind: VERSIONS[f.kind] for f in computed if f.kind in VERSIONS},
    }


def _pssm_flags(project: Project, main: Experiment, source: StoredFeatures) -> pd.DataFrame:
    """Whether PSI-BLAST found anything for each kept protein. If not, its PSSM is BLOSUM62."""
    proteins = {key: p for key, p in project.dataset.in_use.items() if p.label is not None}
    has_pssms = Feature("pssm") in main.model.features
    entries = source.read(Feature("pssm"), proteins) if has_pssms else ()
    rows = sorted(
        (proteins[k].id, proteins[k].label, int(entry["has_hits"])) for k, entry in entries
    )
    return pd.DataFrame(rows, columns=["id", "label", "has_hits"])


def _provenance(project: Project, data: Dataset | PairSets) -> dict[str, Any]:
    tools, receipts = project.tools, project.receipts
    supplied = receipts.get("supplied", {}).get("about", {})
    return {
        "rhizoflow": __version__,
        "python": platform.python_version(),
        "packages": {name: version(name) for name in _PACKAGES},
        "programs": data.programs | tools["programs"],
        "inputs": data.inputs | tools["inputs"],
        "language_models": tools["language_models"],
        "database": tools["pssm"] and {key: tools["pssm"][key] for key in ("database", "identity")},
        "supplied": {
            name: own.get("annotated", len(own["keys"])) for name, own in supplied.items()
        },
        "recipes": {name: own for r in receipts.values() for name, own in r["recipes"].items()},
        "config": project.config,
    }

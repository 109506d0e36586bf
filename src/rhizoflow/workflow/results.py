"""The results that follow from the stored fits."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from rhizoflow.dataset.proteins import Dataset
from rhizoflow.evaluation.audit import audit_table, calls_table, overall_calls
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.evaluation.pairs.experiments import pair_datasets
from rhizoflow.evaluation.pairs.study import PairStudy, pair_audit, pair_metrics
from rhizoflow.evaluation.predictions import read_evaluation_table
from rhizoflow.evaluation.protein_study import ProteinStudy
from rhizoflow.evaluation.study import Study
from rhizoflow.evaluation.verdict import judge_pairs, judge_proteins
from rhizoflow.features.source import PSSM, FeatureSource, StoredFeatures
from rhizoflow.io.files.atomic import write_json
from rhizoflow.io.tables.results import write_table
from rhizoflow.models.folder import ExportedModel, Overview
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.provenance import extraction_of, provenance_of


def write_results(project: Project, paths: Mapping[str, Path]) -> None:
    dataset, experiments, store = project.dataset, project.protein_experiments, project.store
    sequences = {key: protein.sequence for key, protein in dataset.in_use.items()}
    features = StoredFeatures(sequences, store, project.locations)
    study = ProteinStudy(
        experiments, project.protein_folds, project.fit_keys, store, dataset, features
    )
    predictions, model = _write_predictions(study, project, paths["predictions"])
    config, main = project.config, experiments[0]
    write_table(paths["metrics"], summarise(metrics_by_fit(predictions)))
    audit = audit_table(
        predictions, main.name, config.seed, [entry.label for entry in config.compare]
    )
    write_table(paths["audit"], audit)
    calls = calls_table(predictions, main, model.calibration, dataset)
    write_table(paths["calls"], calls)
    replace(
        model,
        tissue=config.dataset.labelled_tissue,
        is_specific=config.dataset.has_expression,
        verdict=judge_proteins(audit, config),
        test_calls=overall_calls(calls),
    ).save(paths["model"].parent)

    used = {key for fit in project.protein_folds.of(main) for key in fit.proteins}
    searched = used if PSSM in main.model.features else set()
    write_table(paths["pssm_hits"], _pssm_hits(dataset, features, searched))
    provenance = replace(provenance_of(dataset, project), readings=dataset.readings)
    write_json(paths["provenance"], provenance)


def write_pair_results(project: Project, paths: Mapping[str, Path]) -> None:
    experiments, sets = project.pair_experiments, project.pair_sets
    study = PairStudy(experiments, project.pair_folds, project.fit_keys, project.store, sets)
    predictions, model = _write_predictions(study, project, paths["predictions"])
    config = project.config
    write_table(paths["metrics"], pair_metrics(predictions))
    audit = pair_audit(predictions, config.ppi.model, config.seed)
    write_table(paths["audit"], audit)
    verdict = judge_pairs(audit, config, pair_datasets(config)[0])
    replace(model, sources=tuple(config.ppi.sources), verdict=verdict).save(paths["model"].parent)
    write_json(paths["provenance"], provenance_of(sets, project))


def _write_predictions(
    study: Study[Overview], project: Project, path: Path
) -> tuple[pd.DataFrame, ExportedModel[Overview]]:
    write_table(path, study.gather_predictions())
    predictions = read_evaluation_table(path)  # all else derives from the file
    return predictions, study.export_model(
        predictions, extraction_of(study.experiments[0], project)
    )


def _pssm_hits(dataset: Dataset, features: FeatureSource, searched: set[str]) -> pd.DataFrame:
    """Whether PSI-BLAST found anything for each labelled one. If not, its PSSM is BLOSUM62."""
    proteins = dataset.in_use
    labelled = {key: proteins[key] for key in searched if proteins[key].label is not None}
    rows = []
    if labelled:
        for key, entry in features.read(PSSM, labelled):
            rows.append((labelled[key].id, labelled[key].label, int(entry["has_hits"])))
    return pd.DataFrame(sorted(rows), columns=["id", "label", "has_hits"])

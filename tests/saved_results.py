"""Folders of results as a run saves them, from made-up scores and the real evaluation."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from rhizoflow.config.loading import resolve_config
from rhizoflow.dataset.proteins import KEPT, Dataset, Protein
from rhizoflow.dataset.table import protein_table
from rhizoflow.evaluation.atlas.tables import ATLAS, LEFT_OUT, atlas_audit, metrics_table
from rhizoflow.evaluation.audit import audit_table, calls_table
from rhizoflow.evaluation.experiments import main_experiment
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.evaluation.pairs.study import pair_audit, pair_metrics
from rhizoflow.expression.reading import Reading, Tissue
from rhizoflow.io.files.atomic import write_json
from rhizoflow.io.tables.results import write_table
from rhizoflow.models.folder import read_manifest
from rhizoflow.report.provenance import Provenance

SPECIES = ["Brachypodium_distachyon", "Triticum_turgidum_subsp_dicoccoides_Zavitan"]
CONTROLS = ["length-only", "composition-only", "shuffled-labels"]
MODEL = Path(__file__).parent / "formats/1/released/models/pooled-kernel"
MARKUP = "<script>alert(1)</script>"
READING = Reading(
    "organs.tsv",
    [Tissue("root", ["Root_1", "Root_2"], True), Tissue("leaf", [MARKUP], False)],
    [("Length", "not a sample")],
    species=SPECIES[1],
)


def scored(examples, experiment, evaluation, gap, seed=0):
    """The positives score higher by `gap` standard deviations."""
    noise = np.random.default_rng([seed, *experiment.encode()]).normal(size=len(examples))
    return examples.assign(
        experiment=experiment,
        evaluation=evaluation,
        resample=1,
        fold=1,
        probability=expit(gap * (examples["label"] - 0.5) + noise),
    )


def save(folder, config, tables):
    for name, table in tables.items():
        write_table(folder / f"{name}.tsv", table)
    inputs = {f"{SPECIES[1]}.pep.all.fasta.gz": {"sha256": "f" * 64}}
    provenance = Provenance("0", "3", {}, {}, inputs, {}, None, {}, {}, config, [READING])
    write_json(folder / "provenance.json", provenance)
    return folder


def training_results(folder, gap=2.0):
    """Of 240 proteins, 40 are the test split."""
    sources = {"positives": "roots.fasta", "negatives": "leaves.fasta", "tissues": "nodule"}
    config = resolve_config({"dataset": sources, "model": {"name": "pooled-kernel"}})
    dataset = Dataset(
        [
            Protein(f"P{n}", n % 2, "test" if n < 40 else "train", KEPT, SPECIES[n // 2 % 2])
            for n in range(240)
        ]
    )
    proteins = protein_table(dataset).assign(source=MARKUP)
    examples = (
        proteins[["id", "label", "species"]].assign(group=proteins["id"]).astype({"label": int})
    )
    test, train = examples[:40], examples[40:]
    predictions = pd.concat(
        [
            scored(train, "pooled-kernel", "cv", gap),
            scored(test, "pooled-kernel", "test-imbalanced", gap, seed=1),
            *(scored(train, name, "cv", 0) for name in CONTROLS),
        ]
    )
    calibration = read_manifest(shutil.copytree(MODEL, folder / "model")).calibration
    tables = {
        "dataset/proteins": proteins,
        "dataset/pssm_hits": pd.DataFrame(columns=["id", "label", "has_hits"]),
        "predictions": predictions,
        "metrics": summarise(metrics_by_fit(predictions)),
        "audit": audit_table(predictions, "pooled-kernel", 1),
        "calls": calls_table(predictions, main_experiment(config), calibration, dataset),
    }
    return save(folder, config, tables)


def pair_results(folder, partners_gap=0.0, test_gap=2.0):
    """`screen` has 300 pairs, of which 100 are its test split, and 50 negatives for the papers.

    The second dataset has 60 pairs, of which 10 are among those that `screen` trains on.
    """
    files = {"pairs": "pairs.tsv", "proteins": "proteins.fasta"}
    datasets = {"screen": files, SPECIES[1]: files | {"trained_on": "screen"}}
    config = resolve_config({"ppi": {"datasets": datasets}})
    pairs = pd.DataFrame({"label": np.arange(410) % 2, "dataset": "screen", "split": "train"})
    pairs["protein_a"] = pairs["group_1"] = [f"A{n}" for n in pairs.index]
    pairs["protein_b"] = pairs["group_2"] = [f"B{n}" for n in pairs.index]
    pairs = pairs.assign(
        status=KEPT, source="pairs.tsv", origin=np.where(pairs["label"], "given", "degree")
    )
    pairs.loc[200:299, "split"] = "test"
    pairs.loc[300:349, ["label", "origin"]] = 0, "random"
    pairs.loc[350:, "dataset"] = SPECIES[1]
    tests = {
        "cv": pairs[:200],
        "cv-c2": pairs[:120],
        "cv-c3": pairs[:30],
        "test": pairs[200:300],
        "external": pairs[360:],
    }
    predictions = pd.concat(
        scored(rows, experiment, name, gap)
        for name, rows in tests.items()
        for experiment, gap in [
            ("pair-kernel", test_gap if name == "test" else 2),
            ("degree-only", partners_gap if name == "cv" else 0),
        ]
    )
    tables = {
        "dataset/pairs": pairs,
        "predictions": predictions,
        "metrics": pair_metrics(predictions),
        "audit": pair_audit(predictions, "pair-kernel", 1),
    }
    return save(folder, config, tables)


def function_table():
    """The first species beats the control in the best 5, and the second does not."""
    rows = []
    for species, control in zip(SPECIES, [0.31, 0.49], strict=True):
        shares = {
            "function_score": 0.52,
            "well-studied control": control,
            "probability": 0.24,
            "Peer": 0.16,
        }
        for evaluation, genes in [("families-held-out", "all"), ("new-species", "mutant")]:
            for score, share in shares.items():
                lead = np.nan if score == "function_score" else 0.52 - share
                rows.append((evaluation, species, genes, score, "best_5", share, lead))
                rows.append((evaluation, species, genes, score, "best_10", share + 0.2, lead))
                rows.append((evaluation, species, genes, score, "median_rank", 3 / share, np.nan))
    table = pd.DataFrame(
        rows, columns=["evaluation", "species", "genes", "score", "metric", "mean", "lead"]
    )
    return table.assign(
        known_genes=428,
        neighbours="chromosome",
        low=table["mean"] - 0.04,
        high=table["mean"] + 0.04,
        lead_low=table["lead"] - 0.05,
        lead_high=table["lead"] + 0.05,
    )


def atlas_results(folder, simulated=False):
    """Each of two species has 200 genes, of which 40 are specific. A third was not judged."""
    files = {"proteome": "p.fasta", "expression": "e.tsv"}
    species = dict.fromkeys([*SPECIES, "rice"], files)
    config = resolve_config({"atlas": {"species": species, "simulated": simulated}})
    genes = pd.DataFrame({"id": [f"G{n}" for n in range(400)], "species": np.repeat(SPECIES, 200)})
    genes = genes.assign(group=genes["id"], label=(genes.index % 5 == 0).astype(int))
    own = scored(genes, ATLAS, LEFT_OUT, 2)
    own = own.assign(call=(own["probability"] > 0.6).astype(int), basis="relatives", placed=1)
    predictions = pd.concat([own, *(scored(genes, name, LEFT_OUT, 0) for name in CONTROLS)])
    tables = {
        "predictions": predictions,
        "metrics": metrics_table(predictions),
        "audit": atlas_audit(predictions, 1),
        "function": function_table()[:0] if simulated else function_table(),
    }
    write_json(folder / "readings.json", {SPECIES[1]: [READING]})
    for name in species:
        tables[f"genes/{name}"] = genes[:200].assign(has_expression=1, sequence=KEPT)
    return save(folder, config, tables)

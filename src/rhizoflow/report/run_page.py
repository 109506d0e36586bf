"""results/report.html, made from the files beside it."""

from collections.abc import Sequence
from pathlib import Path

from rhizoflow.evaluation.audit import ALL_SPECIES, why_no_decoy_test
from rhizoflow.evaluation.experiments import COMPOSITION_ONLY
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import METRICS
from rhizoflow.evaluation.predictions import (
    TEST_BALANCED,
    TEST_IMBALANCED,
    read_tables,
    select,
)
from rhizoflow.evaluation.verdict import judge
from rhizoflow.io.files.atomic import read_json
from rhizoflow.models.folder import read_manifest
from rhizoflow.papers.hypergraph_root.departures import departures
from rhizoflow.papers.hypergraph_root.experiments import PARTS
from rhizoflow.papers.published import published
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import by_row, class_counts, funnel, one_row_a_protein, paper_part
from rhizoflow.report.pages import write_page
from rhizoflow.report.provenance import Provenance


def write_report(results: Path, parts: Sequence[str] = ()) -> str:
    """Returns its summary."""
    provenance = read_json(results / "provenance.json", Provenance)
    config = provenance.config
    main, tissue = config.model.name, config.dataset.labelled_tissue
    proteins, hits = read_tables(results / "dataset", "proteins", "pssm_hits")
    predictions, metrics, audit, calls = read_tables(
        results, "predictions", "metrics", "audit", "calls"
    )
    curves = {
        name: select(predictions, experiment=main, evaluation=name)
        for name in (CV, TEST_BALANCED, TEST_IMBALANCED)
    }
    curves["cv, composition only"] = select(predictions, experiment=COMPOSITION_ONLY, evaluation=CV)
    overall = audit[audit["species"] == ALL_SPECIES]
    compared = [entry.label for entry in config.compare]
    without_hits = select(hits, has_hits=0)
    verdict = judge(audit, main, tissue)
    write_page(
        results / "report.html",
        "report.html",
        main=main,
        tissue=tissue,
        verdict=verdict,
        why_no_decoy_test=why_no_decoy_test(audit, proteins, config),
        metric_names=METRICS,
        headline=select(overall, experiment=main, metric="auroc").to_dict("records"),
        metrics=by_row(metrics[metrics["experiment"] == main]),
        compared=by_row(metrics[metrics["experiment"].isin(compared)]),
        curves=curves_figure(curves),
        controls=by_row(select(overall, evaluation=CV)),
        species=by_row(select(audit.drop(overall.index), experiment=main)),
        calls=calls.to_dict("records"),
        calibration=read_manifest(results / "model").calibration,
        funnel=funnel(one_row_a_protein(proteins), ["train", "test"], "proteins"),
        without_hits=without_hits["label"].value_counts().to_dict(),
        parts=[paper_part(results / "paper", name, PARTS[name]) for name in parts],
        published_case_count=int(published()["case study", TEST_IMBALANCED, "proteins"]),
        departures=departures(config, proteins, provenance.external) if parts else [],
        provenance=provenance,
    )
    return f"{main} on {class_counts(proteins)} proteins:\n{verdict}"

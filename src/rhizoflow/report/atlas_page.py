"""results/atlas/report.html, made from the files beside it."""

from pathlib import Path

import pandas as pd

from rhizoflow.atlas.folder import EVERY_BASIS
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.evaluation.atlas.tables import ATLAS, LEFT_OUT, OTHER_TABLE, SHORTLIST
from rhizoflow.evaluation.predictions import read_tables, select
from rhizoflow.evaluation.verdict import judge
from rhizoflow.io.files.atomic import read_json
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import by_row
from rhizoflow.report.pages import write_page
from rhizoflow.report.provenance import Provenance


def write_atlas_report(results: Path) -> str:
    """Returns its summary."""
    provenance = read_json(results / "provenance.json", Provenance)
    metrics, audit, predictions = read_tables(results, "metrics", "audit", "predictions")
    judged = select(predictions, experiment=ATLAS, evaluation=LEFT_OUT).dropna(subset="label")
    left_out = select(metrics, evaluation=LEFT_OUT)
    atlas = provenance.config.atlas
    verdict = judge(audit, ATLAS, atlas.tissue, LEFT_OUT)
    counts = [_counts(results, name) for name in sorted(atlas.species)]
    write_page(
        results / "report.html",
        "atlas.html",
        atlas=atlas,
        verdict=verdict,
        shortlist=SHORTLIST,
        overall=select(left_out, basis=EVERY_BASIS).to_dict("records"),
        by_basis=left_out[left_out["basis"] != EVERY_BASIS].to_dict("records"),
        other_table=select(metrics, evaluation=OTHER_TABLE).to_dict("records"),
        curves=curves_figure(dict(iter(judged.assign(resample=0).groupby("species")))),
        controls=by_row(audit),
        counts=counts,
        provenance=provenance,
    )
    totals = pd.DataFrame(counts).sum()
    classes = f"{totals['specific']:,} specific and {totals['negatives']:,} negative genes"
    return f"An atlas of {len(counts)} species, with {classes}:\n{verdict}"


def _counts(results: Path, species: str) -> dict[str, object]:
    (genes,) = read_tables(results / "genes", species)
    measured = select(genes, has_expression=1)
    return {
        "species": species,
        "genes": len(genes),
        "sequences": len(select(genes, sequence=KEPT)),
        "measured": len(measured),
        "specific": len(select(measured, label=1)),
        "negatives": len(select(measured, label=0)),
    }

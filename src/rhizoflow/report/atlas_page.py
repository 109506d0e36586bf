"""results/atlas/report.html, made from the files beside it."""

from pathlib import Path

import pandas as pd

from rhizoflow.atlas.folder import EVERY_BASIS
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.evaluation.atlas.tables import ATLAS, LEFT_OUT, OTHER_TABLE, SHORTLIST
from rhizoflow.evaluation.predictions import read_evaluation_table, select
from rhizoflow.evaluation.verdict import judge
from rhizoflow.io.files.atomic import read_json
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import by_row
from rhizoflow.report.pages import write_page
from rhizoflow.report.provenance import Provenance


def write_atlas_report(results: Path) -> str:
    """Returns its summary."""
    provenance = read_json(results / "provenance.json", Provenance)
    metrics, audit, predictions = (
        read_evaluation_table(results / f"{name}.tsv")
        for name in ("metrics", "audit", "predictions")
    )
    judged = select(predictions, experiment=ATLAS, evaluation=LEFT_OUT).dropna(subset="label")
    left_out = select(metrics, evaluation=LEFT_OUT)
    atlas = provenance.config.atlas
    verdict = judge(audit, ATLAS, atlas.tissue, LEFT_OUT)
    counts = {name: _counts(results / "genes" / f"{name}.tsv") for name in sorted(atlas.species)}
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
    totals = pd.DataFrame(counts.values()).sum()
    classes = f"{totals['specific']:,} specific and {totals['negatives']:,} negative genes"
    return f"An atlas of {len(counts)} species, with {classes}:\n{verdict}"


def _counts(path: Path) -> dict[str, int]:
    genes: pd.DataFrame = read_evaluation_table(path)
    measured = select(genes, has_expression=1)
    return {
        "genes": len(genes),
        "sequences used": len(select(genes, sequence=KEPT)),
        "with expression": len(measured),
        "specific": len(select(measured, label=1)),
        "negatives": len(select(measured, label=0)),
    }

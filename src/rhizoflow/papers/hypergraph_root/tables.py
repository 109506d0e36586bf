"""The paper's tables from our predictions, with the published figures beside them."""

import pandas as pd

from rhizoflow.config import Config
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.papers.hypergraph_root.experiments import CLASSICAL_MODELS, paper_part
from rhizoflow.papers.hypergraph_root.statistics import compare_auroc
from rhizoflow.papers.published import NAMES, published

BEST_CLASSICAL = "best classical model"
_FEATURE_COUNTS = {1: "one kind", 2: "two kinds", 3: "three kinds"}


def part_table(name: str, predictions: pd.DataFrame, config: Config) -> pd.DataFrame:
    part = paper_part(name, config)
    fits = {}
    for one in part.experiments:
        is_own = (predictions["experiment"] == one.name) & (
            predictions["resample"] <= one.protocol.resamples
        )
        fits[one.name] = metrics_by_fit(
            predictions[is_own & predictions["evaluation"].isin(part.evaluations)]
        )
    if name == "figure2":
        sizes = {
            one.name: len({f.kind for f in one.model.features} - {"contacts"})
            for one in part.experiments
        }
        in_order = sorted(fits, key=sizes.__getitem__)
        fits = {own: fits[own].assign(experiment=_FEATURE_COUNTS[sizes[own]]) for own in in_order}
    table = summarise(pd.concat(fits.values()))

    if name == "figure5":
        neighbours = {one.name: one.model.settings["neighbours"] for one in part.experiments}
        table.insert(1, "neighbours", table["experiment"].map(neighbours))
    if part.has_t_tests:
        reference, *others = fits
        tests = [
            (other, "cv", "auroc", *compare_auroc(fits[reference], fits[other])) for other in others
        ]
        columns = [*NAMES, "p_paired", "stars", "p_corrected"]
        table = table.merge(pd.DataFrame(tests, columns=columns), how="left", on=NAMES)
    table = table.merge(published().reset_index(), how="left", on=NAMES)
    if name == "table6":
        is_classical = table["experiment"].str.startswith(CLASSICAL_MODELS)
        best = table.loc[is_classical & (table["metric"] == "auroc"), "mean"].idxmax()
        table.loc[best, "published"] = published()[BEST_CLASSICAL, "cv", "auroc"]
    if name == "figure3":
        tested = published().xs(("cv", "p_paired"), level=["evaluation", "metric"])
        table["published_p_paired"] = (
            table["experiment"].map(tested).where(table["metric"] == "auroc")
        )
    return table.assign(difference=table["mean"] - table["published"])

"""The paper's tables from our predictions, with the published figures beside them."""

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.evaluation.predictions import select
from rhizoflow.models.spec import NetworkSettings
from rhizoflow.papers.hypergraph_root.experiments import CLASSICAL_MODELS, Part, paper_part
from rhizoflow.papers.hypergraph_root.statistics import compare_auroc
from rhizoflow.papers.published import NAMES, published

BEST_CLASSICAL = "best classical model"
_FEATURE_COUNTS = {1: "one kind", 2: "two kinds", 3: "three kinds"}


def part_table(name: str, predictions: pd.DataFrame, config: Config) -> pd.DataFrame:
    part = paper_part(name, config)
    evaluated = predictions[predictions["evaluation"].isin(part.evaluations)]
    fits = {}
    for experiment in part.experiments:
        rows = select(evaluated, experiment=experiment.name)
        fits[experiment.name] = metrics_by_fit(
            rows[rows["resample"] <= experiment.protocol.resamples]
        )
    if name == "figure2":
        table = summarise(_by_kinds_of_feature(part, fits))
    else:
        table = summarise(pd.concat(fits.values()))
    if name == "figure5":
        neighbours = {
            experiment.name: experiment.model.settings_as(NetworkSettings).neighbours
            for experiment in part.experiments
        }
        table.insert(1, "neighbours", table["experiment"].map(neighbours))
    if part.has_t_tests:
        table = table.merge(_t_tests(fits), how="left", on=NAMES)
    return _beside_published(name, table)


def _by_kinds_of_feature(part: Part, fits: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Fits are renamed for how many kinds of feature their model has."""

    def kinds(experiment: Experiment) -> int:
        return len({feature.kind for feature in experiment.model.features} - {"contacts"})

    return pd.concat(
        fits[experiment.name].assign(experiment=_FEATURE_COUNTS[kinds(experiment)])
        for experiment in sorted(part.experiments, key=kinds)
    )


def _t_tests(fits: dict[str, pd.DataFrame]) -> pd.DataFrame:
    reference, *others = fits
    tests = [
        (other, "cv", "auroc", *compare_auroc(fits[reference], fits[other])) for other in others
    ]
    return pd.DataFrame(tests, columns=[*NAMES, "p_paired", "stars", "p_corrected"])


def _beside_published(name: str, table: pd.DataFrame) -> pd.DataFrame:
    table = table.merge(published().reset_index(), how="left", on=NAMES)
    is_auroc = table["metric"] == "auroc"
    if name == "table6":
        is_classical = table["experiment"].str.startswith(CLASSICAL_MODELS)
        best = table.loc[is_classical & is_auroc, "mean"].idxmax()
        table.loc[best, "published"] = published()[BEST_CLASSICAL, "cv", "auroc"]
    if name == "figure3":
        p_values = published().xs(("cv", "p_paired"), level=["evaluation", "metric"])
        table["published_p_paired"] = table["experiment"].map(p_values).where(is_auroc)
    return table.assign(difference=table["mean"] - table["published"])

"""The interaction papers' tables from our metrics, with the published figures beside them."""

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.predictions import select
from rhizoflow.papers import dst_rof
from rhizoflow.papers.pair_parts import is_headline, part_experiments
from rhizoflow.papers.published import NAMES, published_table


def pair_part_table(part: str, metrics: pd.DataFrame, config: Config) -> pd.DataFrame:
    tables = []
    for dataset, settings in config.ppi.datasets.items():
        for experiment in part_experiments(part, dataset, config):
            ours = select(metrics, dataset=dataset, experiment=experiment.name)
            ours = ours if is_headline(part) else select(ours, evaluation=CV)
            table = ours.merge(_theirs(experiment.name, settings.compare_with), "left", NAMES)
            is_same = (table["published_on"] == settings.compare_with) & settings.is_papers_own
            tables.append(table.assign(difference=(table["mean"] - table["published"])[is_same]))
    return pd.concat(tables, ignore_index=True)


def _theirs(experiment: str, preferred: str) -> pd.DataFrame:
    """On the preferred dataset or, if the paper did not run it there, on the first that it did."""
    rows = select(published_table(), experiment=experiment)
    names = rows["dataset"].tolist()
    chosen = preferred if preferred in names or not names else names[0]
    return select(rows, dataset=chosen).rename(columns={"dataset": "published_on"})


def quoted_methods() -> pd.DataFrame:
    """The figures on maize that DST-RoF's table 5 quotes, with its own."""
    rows = select(published_table(), dataset="maize")
    return rows[rows["experiment"].isin([*dst_rof.QUOTED_METHODS, dst_rof.METHOD])]

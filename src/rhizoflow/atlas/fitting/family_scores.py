"""A score for each family, learnt by predicting each species' genes from the other species'."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import logit

from rhizoflow.atlas.fitting.learners import boosted_log_odds
from rhizoflow.atlas.fitting.species import MeasuredSpecies
from rhizoflow.atlas.fitting.traits import TRAINING_PREVALENCE, mean_of_measured

_PRIOR = float(logit(TRAINING_PREVALENCE))
_TRANSFER_TREES = {
    "num_iterations": 80,
    "learning_rate": 0.1,
    "num_leaves": 8,
    "min_data_in_leaf": 200,
    "feature_fraction": 0.4,
    "extra_trees": True,
    "max_bin": 31,
}
_FAMILY_TREES = {
    "num_iterations": 300,
    "learning_rate": 0.035,
    "num_leaves": 12,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.25,
    "max_bin": 63,
}
_RANGES = ["preference", "specific", "over_mean", "preference_max", "transfer"]
_BORROWED = ["specific", "preference", "over_mean", "tau", "target_level", "transfer"]


def transfer_scores(species: MeasuredSpecies, others: Sequence[MeasuredSpecies]) -> pd.Series:
    """By gene, what its whole profile says of its relatives in `others`, as a log odds ratio.

    This learns which of a table's tissues matter: a root zone, say, or a seed.
    """
    expression, family = species.expression, species.families
    masses = sum((other.family_masses for other in others), np.zeros((species.family_count, 2)))
    rows = np.flatnonzero((family >= 0) & (masses[family].sum(axis=1) > 0))
    if not len(rows):
        return logit(0.05 + 0.45 * expression.traits["specific"].fillna(0)) - _PRIOR
    shares = masses[family[rows]] / np.bincount(family[rows])[family[rows], None]
    profiles = expression.profiles
    log_odds = boosted_log_odds(profiles[rows], shares, profiles, _TRANSFER_TREES)
    return pd.Series(log_odds - _PRIOR, expression.labels.index)


def family_summary(species: MeasuredSpecies, transfer: pd.Series) -> pd.DataFrame:
    """A row for every family: its members' expression in this species, or NaN."""
    traits = species.expression.traits.assign(transfer=transfer, odds=np.exp(transfer))
    members = traits.groupby(species.families)
    summary = members.mean().assign(
        preference_max=members["preference"].max(),
        preference_min=members["preference"].min(),
        over_mean_max=members["over_mean"].max(),
        tau_min=members["tau"].min(),
        transfer_max=members["transfer"].max(),
        odds=np.log(members["odds"].mean()),
        log_expressed=np.log1p(members["preference"].count()),
        log_members=np.log1p(members.size()),
    )
    return summary.reindex(range(species.family_count))


def family_scores(
    measured: Sequence[MeasuredSpecies],
    summaries: Sequence[pd.DataFrame],
    affinities: sparse.csr_array,
    composition: np.ndarray,
) -> np.ndarray:
    """Log odds ratios. A species' rows are described without its own expression."""
    if len(measured) == 1:  # nothing to learn from, so the members speak for themselves
        return np.asarray(summaries[0]["odds"].fillna(0))
    features, masses = [], []
    for position, species in enumerate(measured):
        others = [*summaries[:position], *summaries[position + 1 :]]
        has_members = species.family_masses.any(axis=1)
        features.append(_describe(others, affinities, composition)[has_members])
        masses.append(species.family_masses[has_members])
    scored = _describe(summaries, affinities, composition)
    log_odds = boosted_log_odds(np.vstack(features), np.vstack(masses), scored, _FAMILY_TREES)
    return np.asarray(log_odds - _PRIOR)


def _describe(
    summaries: Sequence[pd.DataFrame], affinities: sparse.csr_array, composition: np.ndarray
) -> np.ndarray:
    """Families by features that mean the same for any number of species."""

    def stacked(columns: Sequence[str] | str) -> np.ndarray:
        return np.stack([summary[columns].to_numpy() for summary in summaries])

    expressed = np.expm1(np.nan_to_num(stacked("log_expressed")))
    specific = np.nansum(expressed * stacked("specific"), axis=0)
    features = [
        mean_of_measured(stacked(list(summaries[0].columns))),
        np.fmax.reduce(stacked(_RANGES)),
        np.fmin.reduce(stacked(_RANGES)),
        np.mean(expressed > 0, axis=0),
        (specific + 0.07) / (expressed.sum(axis=0) + 1),
        composition,
    ]
    means = mean_of_measured(stacked(_BORROWED))

    # A family also borrows from those that share its k-mers: the rest of its superfamily.
    reliability = np.sqrt(expressed.sum(axis=0))[:, None]
    for power in (1, 2):
        links = affinities.power(power)
        borrowed = links @ (np.nan_to_num(means) * reliability) + 0.3 * np.nanmean(means, axis=0)
        features.append(borrowed / (links @ reliability + 0.3))
    features.append(affinities.power(2) @ reliability)
    return np.column_stack(features).astype(np.float32)

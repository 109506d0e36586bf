"""The learners of the score for function. Each gives the two log-odds of `scoring.Learner`."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from rhizoflow.atlas.fitting.learners import boosted_trees
from rhizoflow.atlas.function.features import KNOWN, STUDIED, UNSTUDIED, standardised
from rhizoflow.atlas.function.scoring import Learner, Network

ONE_UNSTUDIED_IN = 3  # most genes are unstudied, and a third of them teach as much
_SAMPLING_LOG_ODDS = math.log(ONE_UNSTUDIED_IN)
_LEAVES = 8
# Known genes are few and their labels noisy, so all that tells them from studied ones is cautious.
_STUDIED_TREES = {"num_iterations": 200, "learning_rate": 0.08, "feature_fraction": 0.25}
_KNOWN_TREES = {
    "num_iterations": 400,
    "learning_rate": 0.025,
    "feature_fraction": 0.15,
    "extra_trees": True,
}
_BOTH_TREES = {"num_leaves": _LEAVES, "min_data_in_leaf": 40, "max_bin": 31}
_LINEAR_PENALTY, _GO_PENALTY = 300, 30
_NETWORKS, _HIDDEN_UNITS, _BATCH, _STEPS = 2, 64, 256, 800
_MOST_EPOCHS = 50  # a small atlas would otherwise be learnt by heart
# Every combination of a tree's decisions, as a row of bits.
_DECISIONS = (np.arange(2 ** (_LEAVES - 1))[:, None] >> np.arange(_LEAVES - 1) & 1).astype(bool)


class _Node(TypedDict, total=False):
    leaf_value: float
    split_feature: int
    threshold: float
    left_child: "_Node"
    right_child: "_Node"


class Trees:
    """Boosted trees, each as a table by its decisions: many times faster than walking them."""

    def __init__(self, codes: np.ndarray, target: np.ndarray, settings: Mapping[str, float]):
        masses = np.column_stack([target, ~target]).astype(float)
        booster = boosted_trees(codes.astype(np.float32), masses, _BOTH_TREES | dict(settings))
        self._trees = []
        for tree in booster.dump_model()["tree_info"]:
            splits: list[tuple[int, int]] = []
            table = np.zeros(len(_DECISIONS), np.float32)
            _tabulate(tree["tree_structure"], np.ones(len(table), bool), splits, table)
            self._trees.append((splits, table))

    def __call__(self, by_feature: np.ndarray) -> np.ndarray:
        log_odds = np.zeros(by_feature.shape[1], np.float32)
        for splits, table in self._trees:
            decisions = np.zeros(len(log_odds), np.uint8)
            for feature, threshold in reversed(splits):
                decisions += decisions
                decisions += (by_feature[feature] <= threshold).view(np.uint8)
            log_odds += table.take(decisions)
        return log_odds


def _tabulate(
    node: _Node, leads_here: np.ndarray, splits: list[tuple[int, int]], table: np.ndarray
) -> None:
    if "leaf_value" in node:
        table[leads_here] = node["leaf_value"]
        return
    goes_left = _DECISIONS[:, len(splits)]
    splits.append((node["split_feature"], math.floor(node["threshold"])))
    _tabulate(node["left_child"], leads_here & goes_left, splits, table)
    _tabulate(node["right_child"], leads_here & ~goes_left, splits, table)


def fit_trees(codes: np.ndarray, labels: np.ndarray) -> Learner:
    is_studied = labels >= STUDIED
    studied = Trees(codes, is_studied, _STUDIED_TREES)
    known = Trees(codes[is_studied], labels[is_studied] == KNOWN, _KNOWN_TREES)

    def log_odds(scored: np.ndarray) -> np.ndarray:
        by_feature = np.ascontiguousarray(scored.T)
        return np.column_stack([studied(by_feature) - _SAMPLING_LOG_ODDS, known(by_feature)])

    return log_odds


def fit_linear(codes: np.ndarray, labels: np.ndarray) -> Learner:
    """It has no opinion on which genes are studied."""
    is_studied = labels >= STUDIED
    regression = LogisticRegression(C=1 / _LINEAR_PENALTY, tol=1e-3, max_iter=500)
    regression.fit(standardised(codes[is_studied]), labels[is_studied] == KNOWN)

    def log_odds(scored: np.ndarray) -> np.ndarray:
        known = standardised(scored) @ regression.coef_[0] + regression.intercept_[0]
        return np.column_stack([np.full(len(known), np.nan), known])

    return log_odds


def fit_network(codes: np.ndarray, labels: np.ndarray) -> Network:
    features = standardised(codes)
    batch = min(_BATCH, len(labels))
    hidden, output, output_bias = [], [], np.zeros(3, np.float32)
    for seed in range(_NETWORKS):
        network = MLPClassifier(
            (_HIDDEN_UNITS,),
            alpha=1,
            batch_size=batch,
            learning_rate_init=0.002,
            random_state=np.random.RandomState(seed),
        )
        for _ in range(min(math.ceil(_STEPS * batch / len(labels)), _MOST_EPOCHS)):
            network.partial_fit(features, labels, classes=[UNSTUDIED, STUDIED, KNOWN])
        hidden.append(np.vstack([network.coefs_[0], network.intercepts_[0]]))
        output.append(network.coefs_[1] / _NETWORKS)
        output_bias += network.intercepts_[1] / _NETWORKS
    output_bias[UNSTUDIED] += _SAMPLING_LOG_ODDS
    return Network(np.hstack(hidden), np.vstack([*output, output_bias]))


LEARNERS: dict[str, Callable[[np.ndarray, np.ndarray], Learner]] = {
    "trees": fit_trees,
    "linear": fit_linear,
    "network": fit_network,
}


@dataclass(frozen=True)
class MeanOf:
    members: Sequence[Learner]

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        return np.asarray(np.nanmean([member(codes) for member in self.members], axis=0))


def go_weights(terms: sparse.csr_array, is_known: np.ndarray) -> np.ndarray:
    """For each GO term of their relatives, the log odds ratio of known genes to studied ones."""
    regression = LogisticRegression(C=1 / _GO_PENALTY, max_iter=500).fit(terms, is_known)
    return np.asarray(regression.coef_[0])

"""SVM-Root (doi:10.2174/1574893618666230417104543).

Its method of selection is not known. This one takes the ANOVA F-test, on the training fold.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from rhizoflow.features.descriptors import composition
from rhizoflow.features.source import FeatureSource
from rhizoflow.models.classical import Classical
from rhizoflow.papers.hypergraph_root.descriptors import ctd, dipeptide_composition

SELECTED_FEATURES = 250


class SvmRoot(Classical):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        descriptors = (composition, dipeptide_composition, ctd)
        return {
            key: np.concatenate([describe(source.sequences[key]) for describe in descriptors])
            for key in keys
        }

    def estimator(self, seed: int) -> BaseEstimator:
        selection = SelectKBest(k=SELECTED_FEATURES)
        return make_pipeline(VarianceThreshold(), StandardScaler(), selection, SVC())

"""DHT-SVD-DNN's descriptors of an L x 20 profile."""

import numpy as np

from rhizoflow.features.descriptors import bigram
from rhizoflow.interactions.models.profiles.transforms import COLUMNS, TRANSFORMS


def of_square(profile: np.ndarray, transform: str) -> np.ndarray:
    """DHT-SVD-DNN's 400 descriptors, from the profile's 20 x 20 bigram.

    The usual product of the profile with itself is symmetric, and has only 210 distinct values.
    """
    if transform == "ac":
        return auto_covariance(profile, lags=COLUMNS).ravel()
    return TRANSFORMS[transform](bigram(profile).reshape(COLUMNS, COLUMNS)).ravel()


def auto_covariance(profile: np.ndarray, lags: int) -> np.ndarray:
    """Lags x columns. A lag that is not shorter than the protein gives zeros."""
    centred = profile - profile.mean(axis=0, dtype=np.float64)
    products = (centred[:-lag] * centred[lag:] for lag in range(1, lags + 1))
    return np.stack([rows.sum(axis=0) / max(len(rows), 1) for rows in products])

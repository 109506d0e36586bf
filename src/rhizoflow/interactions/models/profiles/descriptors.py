"""Both interaction papers' descriptors of an L x 20 profile, and the transforms they compare."""

from collections.abc import Callable, Iterator

import numpy as np
import pywt
from scipy import fft, signal
from scipy.interpolate import splev, splrep

from rhizoflow.features.descriptors import bigram

COLUMNS = 20
SIFTS, MOST_MODES = 10, 6  # of the empirical mode decomposition


def _haar_wavelets(matrix: np.ndarray) -> np.ndarray:
    approximation, details = pywt.dwt2(matrix, "haar")
    return np.stack([approximation, *details])


TRANSFORMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "dst": lambda matrix: fft.dstn(matrix, type=2, norm="ortho"),
    "dct": lambda matrix: fft.dctn(matrix, type=2, norm="ortho"),
    "fft": lambda matrix: np.abs(fft.fft2(matrix, norm="ortho")),
    "dht": lambda matrix: np.abs(signal.hilbert2(matrix)),  # the paper's "local energy"
    "dwt": _haar_wavelets,
}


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


def low_frequencies(profile: np.ndarray, transform: str, size: int) -> np.ndarray:
    """DST-RoF's descriptors: the `size` / 20 lowest frequencies along the sequence."""
    rows, values = size // COLUMNS, profile.astype(np.float64)
    if transform == "hht":
        return np.column_stack([hilbert_spectrum(column, rows) for column in values.T]).ravel()
    lowest = TRANSFORMS[transform](values)[:rows].ravel()
    return np.pad(lowest, (0, size - len(lowest)))


def hilbert_spectrum(values: np.ndarray, bands: int) -> np.ndarray:
    """The modes' mean amplitude in equal bands of instantaneous frequency, up to Nyquist's."""
    spectrum = np.zeros(bands)
    for mode in intrinsic_modes(values):
        analytic = signal.hilbert(mode)
        frequency = np.abs(np.angle(analytic[1:] * analytic[:-1].conj()))
        spectrum += np.histogram(frequency, bands, (0, np.pi), weights=np.abs(analytic[1:]))[0]
    return spectrum / len(values)


def intrinsic_modes(values: np.ndarray) -> Iterator[np.ndarray]:
    """Empirical mode decomposition, quickest oscillation first."""
    residue = values
    for _ in range(MOST_MODES):
        mode = residue
        for _ in range(SIFTS):
            upper, lower = _upper_envelope(mode), _upper_envelope(-mode)
            if upper is None or lower is None:
                break
            mode = mode - (upper - lower) / 2
        if mode is residue:
            return
        yield mode
        residue = residue - mode


def _upper_envelope(values: np.ndarray) -> np.ndarray | None:
    peaks = signal.find_peaks(values)[0]
    if len(peaks) < 2:
        return None
    # The outer peaks' heights are carried to the ends, where a spline would otherwise swing.
    places = np.r_[0, peaks, len(values) - 1]
    heights = values[np.r_[peaks[0], peaks, peaks[-1]]]
    return np.asarray(splev(np.arange(len(values)), splrep(places, heights)))

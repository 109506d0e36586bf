"""DST-RoF's descriptors of an L x 20 profile, and the Hilbert-Huang ones that it compares."""

from collections.abc import Iterator

import numpy as np
from scipy import signal
from scipy.interpolate import splev, splrep

from rhizoflow.interactions.models.profiles.transforms import COLUMNS, TRANSFORMS

SIFTS = 10
MOST_MODES = 6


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

"""The two-dimensional transforms that both interaction papers compare."""

from collections.abc import Callable

import numpy as np
import pywt
from scipy import fft, signal

COLUMNS = 20

_Transform = Callable[[np.ndarray], np.ndarray]


def _fourier_magnitudes(matrix: np.ndarray) -> np.ndarray:
    return np.asarray(np.abs(fft.fft2(matrix, norm="ortho")))


def _haar_wavelets(matrix: np.ndarray) -> np.ndarray:
    approximation, details = pywt.dwt2(matrix, "haar")
    return np.stack([approximation, *details])


TRANSFORMS: dict[str, _Transform] = {
    "dst": lambda matrix: fft.dstn(matrix, type=2, norm="ortho"),
    "dct": lambda matrix: fft.dctn(matrix, type=2, norm="ortho"),
    "fft": _fourier_magnitudes,
    "dht": lambda matrix: np.abs(signal.hilbert2(matrix)),  # the paper's "local energy"
    "dwt": _haar_wavelets,
}

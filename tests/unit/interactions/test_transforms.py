"""Each descriptor against its definition, written out."""

import numpy as np
import pytest

from rhizoflow.features.blosum import blosum62
from rhizoflow.interactions.models.profiles.descriptors import (
    hilbert_spectrum,
    intrinsic_modes,
    low_frequencies,
    of_square,
)
from tests.support import example

PROFILE = np.random.default_rng(0).integers(-6, 9, (53, 20)).astype(np.int8)
SQUARE = sum(np.outer(PROFILE[n] * 1.0, PROFILE[n + 1]) for n in range(52)) / 52


def basis(name, size):
    frequency, place = np.mgrid[:size, :size]
    if name == "fft":
        return np.exp(-2j * np.pi * frequency * place / size) / np.sqrt(size)
    angle = np.pi * (2 * place + 1) / (2 * size)
    waves = np.sin(angle * (frequency + 1)) if name == "dst" else np.cos(angle * frequency)
    return waves / np.linalg.norm(waves, axis=1, keepdims=True)


def transformed(name, matrix):
    values = basis(name, len(matrix)) @ matrix @ basis(name, 20).T
    return np.abs(values) if name == "fft" else values


@pytest.mark.parametrize("name", ["dst", "dct", "fft"])
@pytest.mark.parametrize("size", [40, 140])
def test_low_frequencies(name, size):
    expected = transformed(name, PROFILE).ravel()[:size]
    assert low_frequencies(PROFILE, name, size) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["dct", "fft"])
def test_transforms_of_the_square(name):
    assert of_square(PROFILE, name) == pytest.approx(transformed(name, SQUARE).ravel())


def test_the_hilbert_descriptor_is_the_magnitude_of_the_analytic_signal():
    fourier = basis("fft", 20)
    one_sided = fourier.conj().T @ np.diag([1] + [2] * 9 + [0] * 10) @ fourier
    expected = np.abs(one_sided @ SQUARE @ one_sided.T)
    assert of_square(PROFILE, "dht") == pytest.approx(expected.ravel())


def test_hilbert_descriptors_leave_the_svd_no_empty_component():
    rows = [of_square(blosum62(sequence), "dht") for _, sequence in example("homologues", 450)]
    assert np.linalg.matrix_rank(np.stack(rows)) > 300


def test_haar_wavelets():
    a, b, c, d = (SQUARE[row::2, column::2] for row in (0, 1) for column in (0, 1))
    expected = np.ravel([a + b + c + d, a + b - c - d, a - b + c - d, a - b - c + d]) / 2
    assert of_square(PROFILE, "dwt") == pytest.approx(expected)


def test_auto_covariance():
    centred = PROFILE - PROFILE.mean(axis=0)
    expected = [
        sum(centred[n, column] * centred[n + lag, column] for n in range(53 - lag)) / (53 - lag)
        for lag in range(1, 21)
        for column in range(20)
    ]
    assert of_square(PROFILE, "ac") == pytest.approx(expected)


def test_hilbert_huang_parts_two_tones_and_finds_their_amplitudes():
    places = np.arange(2000)
    quick, slow = 2 * np.sin(0.25 * np.pi * places + 0.3), 3 * np.sin(0.03 * np.pi * places)
    first, second, *_ = intrinsic_modes(quick + slow)
    assert np.corrcoef(first, quick)[0, 1] > 0.99
    assert np.corrcoef(second, slow)[0, 1] > 0.98
    assert hilbert_spectrum(quick + slow, 6) == pytest.approx([3, 2, 0, 0, 0, 0], abs=0.5)


@pytest.mark.parametrize("length", [1, 3])
def test_a_very_short_protein_has_every_descriptor(length):
    rows = [low_frequencies(PROFILE[:length], name, 140) for name in ("dst", "dct", "fft", "hht")]
    squares = [of_square(PROFILE[:length], name) for name in ("dht", "dct", "fft", "dwt", "ac")]
    assert np.isfinite(rows).sum() + np.isfinite(squares).sum() == 4 * 140 + 5 * 400

"""How a protein that is longer than a language model's window is covered."""

import math

WINDOW = 1022  # what ESM-2 was trained on; it also bounds ProtT5's quadratic memory
OVERLAP = 128


def cut_windows(length: int) -> list[int]:
    """Evenly spaced starts of windows that overlap by at least `OVERLAP` residues."""
    if length <= WINDOW:
        return [0]
    steps = math.ceil((length - WINDOW) / (WINDOW - OVERLAP))
    return [step * (length - WINDOW) // steps for step in range(steps + 1)]

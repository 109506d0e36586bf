"""Early stopping, for any network."""

import math
from collections.abc import Callable
from typing import TypeVar

from rhizoflow.errors import UserError

State = TypeVar("State")


def best_epoch(
    run_epoch: Callable[[], float], snapshot: Callable[[], State], max_epochs: int, patience: int
) -> State:
    """The snapshot after the epoch of lowest cost. `run_epoch` returns the validation cost."""
    best, lowest_cost, epochs_without_gain = None, math.inf, 0
    for _ in range(max_epochs):
        cost = run_epoch()
        if cost < lowest_cost:
            best, lowest_cost, epochs_without_gain = snapshot(), cost, 0
            continue
        epochs_without_gain += 1
        if epochs_without_gain >= patience:
            break
    if best is None:
        raise UserError("Training diverged. Lower training.learning_rate.")
    return best

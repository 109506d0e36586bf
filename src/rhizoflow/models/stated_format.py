"""What the model.json of every format has, and so what is read of it first."""

from dataclasses import dataclass
from pathlib import Path

from rhizoflow.errors import UserError


@dataclass(frozen=True)
class StatedFormat:
    format: int
    kind: str = ""  # from format 2


def newer_format(folder: Path) -> UserError:
    return UserError(f"{folder}: this model has a newer format. Upgrade Rhizoflow.")

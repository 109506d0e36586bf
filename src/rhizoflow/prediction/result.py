"""What a prediction found. The table, the page and the terminal's summary are rendered from it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rhizoflow.genes.gene import Isoform
from rhizoflow.models.calibration import Calibration
from rhizoflow.models.folder import TrainingProtein


class Neighbour(NamedTuple):
    protein: TrainingProtein
    similarity: float


class Explanation(NamedTuple):
    contributions: np.ndarray  # each residue's, to the log-odds
    neighbours: list[Neighbour]  # the nearest training proteins


class Annotation(NamedTuple):
    """What a model says of one sequence."""

    log_odds: float  # before calibration
    remarks: tuple[str, ...] = ()
    trained_as: str = ""  # `positive` or `negative`, if the model learnt this very sequence


@dataclass(frozen=True, slots=True)
class Candidate:
    """A row of the result. One that could not be scored has only its note."""

    id: str
    isoform: Isoform | None
    note: str
    annotation: Annotation | None = None
    probability: float | None = None
    is_called: bool | None = None
    rank: int | None = None


@dataclass(frozen=True)
class Prediction:
    source: str  # the name of the FASTA file
    candidates: list[Candidate]  # in the order of the input
    calibration: Calibration
    is_of_listed_genes: bool
    explanations: dict[str, Explanation] = field(default_factory=dict)  # of the best, by key

    @property
    def ranked(self) -> list[Candidate]:
        """Those with a score, best first."""
        scored = [candidate for candidate in self.candidates if candidate.rank]
        return sorted(scored, key=lambda candidate: candidate.rank or 0)

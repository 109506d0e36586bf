"""What a model's evaluation showed. It travels in the model's folder, to whoever uses the model."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verdict:
    tone: Literal["good", "doubtful", "bad"]
    headline: str  # says in words what the tone's colour shows
    reason: str  # whole sentences, with the figures
    remarks: tuple[str, ...] = ()  # a sentence each, such as on a model that scored higher

    def __str__(self) -> str:
        return " ".join([f"{self.headline}.", self.reason, *self.remarks])


@dataclass(frozen=True)
class CallsOnTest:
    """What the model's threshold calls in the test split, which had no part in setting it."""

    positives: int
    positives_called: int
    negatives: int
    negatives_called: int

    @property
    def false_positive_rate(self) -> float:
        return self.negatives_called / self.negatives

"""A fit: what it trains on, stops on and scores. Proteins and pairs draw theirs differently."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from rhizoflow.dataset.splits import Item, partition
from rhizoflow.evaluation.experiments import Experiment, Protocol
from rhizoflow.io.files.atomic import digest
from rhizoflow.io.sequences import proteins_in

CV = "cv"
TEST = "test"
FINAL = "final"  # trained on both splits for export, and so scores nothing


@dataclass(frozen=True)
class Fit:
    evaluation: str
    resample: int
    fold: int
    train: Sequence[Item]
    scored: Sequence[Item]
    validation: Sequence[Item] = ()
    parts: Sequence[str] = ()  # each scored item's evaluation, where one fit serves several

    @cached_property
    def training_digest(self) -> str:
        parts = (self.train, self.validation)
        return digest([" ".join(f"{item.key}{item.label}" for item in part) for part in parts])

    @cached_property
    def scored_digest(self) -> str:
        return digest(" ".join(item.key for item in self.scored))

    @property
    def learnt(self) -> list[Item]:
        """All that shaped its weights."""
        return [*self.train, *self.validation]

    @property
    def keys(self) -> list[str]:
        return [item.key for part in (self.train, self.validation, self.scored) for item in part]

    @cached_property
    def proteins(self) -> set[str]:
        return {protein for key in self.keys for protein in proteins_in(key)}


class Folds(ABC):
    """Draws every fit once, so that experiments with one protocol share their folds."""

    @abstractmethod
    def of(self, experiment: Experiment) -> list[Fit]: ...

    def exported(self, experiment: Experiment) -> list[Fit]:
        assert experiment.export is not None
        evaluation = self._exported_evaluation(experiment)
        fits = [fit for fit in self.of(experiment) if fit.evaluation == evaluation]
        return fits[: experiment.export.members]

    def _exported_evaluation(self, experiment: Experiment) -> str | None:
        if experiment.export is None:
            return None
        return FINAL if experiment.export.include_test else TEST


def cross_validation(items: Sequence[Item], folds: int, resample: int, salt: str) -> Iterator[Fit]:
    for number, fold in enumerate(partition(items, [1 / folds] * folds, salt), start=1):
        yield Fit(CV, resample, number, sorted(set(items) - set(fold)), fold)


def drawn_once(draw: Callable[..., Iterable[Fit]]) -> Callable[..., list[Fit]]:
    """A model that stops early gets the same fits as any other, less a validation split."""

    @cache
    def fits(stops_early: bool, protocol: Protocol, *which: str | int) -> list[Fit]:
        if stops_early:
            return [_with_validation(fit, protocol) for fit in fits(False, protocol, *which)]
        return list(draw(protocol, *which))

    return fits


def _with_validation(fit: Fit, protocol: Protocol) -> Fit:
    shares = [protocol.validation_fraction, 1 - protocol.validation_fraction]
    salt = f"{protocol.seed}/{fit.resample}/{fit.fold}/validation"
    validation, train = partition(fit.train, shares, salt)
    return replace(
        fit, train=train, validation=fit.scored if protocol.stops_on_scored else validation
    )

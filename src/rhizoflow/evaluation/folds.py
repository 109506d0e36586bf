"""The fits of a protein experiment: resamples, their folds, the test split and each species."""

from collections.abc import Iterator
from dataclasses import replace

from rhizoflow.dataset.proteins import BETWEEN, DECOY, Dataset, as_items
from rhizoflow.dataset.splits import Item, balance, draw
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import Experiment, Protocol
from rhizoflow.evaluation.fits import CV, FINAL, TEST, Fit, Folds, cross_validation, with_validation

NEW_SPECIES = "held-out-species"
_FEWEST_OF_A_SPECIES = 10  # of each class, for it to be held out


class ProteinFolds(Folds):
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._train, self._test = dataset.items("train"), dataset.items("test")
        self._drawn: dict[tuple[Protocol, str, int, bool], list[Fit]] = {}

    def of(self, experiment: Experiment) -> list[Fit]:
        protocol, export = experiment.protocol, experiment.export
        resamples = {CV: protocol.resamples, TEST: protocol.resamples * experiment.tested}
        if export:
            members = min(protocol.resamples, export.members)
            resamples |= {NEW_SPECIES: 1, FINAL: members * export.include_test}
        stops_early = experiment.model.registration.neural
        return [
            fit
            for evaluation, count in resamples.items()
            for resample in range(1, count + 1)
            for fit in self._fits(replace(protocol, resamples=0), evaluation, resample, stops_early)
        ]

    def _fits(self, protocol: Protocol, evaluation: str, resample: int, stops: bool) -> list[Fit]:
        if (name := (protocol, evaluation, resample, stops)) not in self._drawn:
            try:
                if stops:
                    whole = self._fits(protocol, evaluation, resample, False)
                    self._drawn[name] = [with_validation(fit, protocol) for fit in whole]
                else:
                    self._drawn[name] = list(self._draw(protocol, evaluation, resample))
            except UserError as error:
                raise UserError(
                    f"Too few proteins for {protocol.folds} folds and a validation split: {error} "
                    "Add proteins or lower protocol.folds."
                ) from error
        return self._drawn[name]

    def _draw(self, protocol: Protocol, evaluation: str, resample: int) -> Iterator[Fit]:
        salt = f"{protocol.seed}/{resample}"
        pool = self._train + self._test if evaluation == FINAL else self._train
        if protocol.labels == "decoys":
            decoys = as_items(self._dataset.with_status(DECOY), unlabelled_as=1)
            pool = [item for item in pool if not item.label] + decoys
        items = balance(pool, f"{salt}/resample", protocol.negatives_per_positive)
        if protocol.labels == "shuffled":
            chosen = set(draw(items, sum(item.label for item in items), f"{salt}/shuffle"))
            items = [item._replace(label=int(item in chosen)) for item in items]

        if evaluation == CV:
            yield from cross_validation(items, protocol.folds, resample, f"{salt}/folds")
        elif evaluation == NEW_SPECIES:
            yield from self._by_species(items)
        elif evaluation == TEST:
            between = as_items(
                protein for protein in self._dataset.with_status(BETWEEN) if protein.split
            )
            yield Fit(TEST, resample, 0, items, self._test + between)
        else:
            yield Fit(FINAL, resample, 0, items, [])

    def _by_species(self, items: list[Item]) -> Iterator[Fit]:
        proteins = self._dataset.in_use
        species_of = {item: proteins[item.key].species for item in items}
        for number, name in enumerate(sorted(set(species_of.values())), start=1):
            held_out = [item for item in items if species_of[item] == name]
            others = sorted(set(items) - set(held_out))
            if name and _has_enough_of_each_class(held_out) and _has_enough_of_each_class(others):
                yield Fit(NEW_SPECIES, 1, number, others, held_out)


def _has_enough_of_each_class(items: list[Item]) -> bool:
    positives = sum(item.label for item in items)
    return min(positives, len(items) - positives) >= _FEWEST_OF_A_SPECIES

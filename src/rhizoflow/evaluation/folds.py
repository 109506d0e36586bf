"""The fits of a protein experiment: resamples, their folds, the test split and each species."""

from collections.abc import Iterator
from dataclasses import replace

from rhizoflow.dataset.proteins import BETWEEN, DECOY, Dataset, as_items
from rhizoflow.dataset.splits import Item, balance, draw
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import Experiment, Protocol
from rhizoflow.evaluation.fits import CV, FINAL, TEST, Fit, Folds, cross_validation, drawn_once

NEW_SPECIES = "held-out-species"
_FEWEST_OF_A_SPECIES = 10  # of each class, for it to be held out
_FEWEST_DECOYS = 20  # with fewer, their AUROC is mostly noise


class ProteinFolds(Folds):
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._train, self._test = dataset.items("train"), dataset.items("test")
        self._fits = drawn_once(self._draw)

    def of(self, experiment: Experiment) -> list[Fit]:
        """A decoy test that lacks decoys has none, since the model does not depend on it."""
        protocol = experiment.protocol
        is_decoy_test = protocol.labels == "decoys"
        if is_decoy_test and not self._has_enough_decoys():
            return []
        # The number of resamples does not change any one of them, so experiments share them.
        shared, stops_early = replace(protocol, resamples=0), experiment.model.registration.neural
        fits = []
        try:
            for evaluation, count in _resamples_of(experiment).items():
                for resample in range(1, count + 1):
                    fits += self._fits(stops_early, shared, evaluation, resample)
        except UserError as error:
            if is_decoy_test:
                return []
            validation = " and a validation split" if stops_early else ""
            raise UserError(
                f"Too few proteins for {protocol.folds} folds{validation}: {error} "
                "Add proteins or lower protocol.folds."
            ) from error
        return fits

    def _has_enough_decoys(self) -> bool:
        positives = sum(item.label for item in self._train)
        return len(self._dataset.with_status(DECOY)) >= min(positives, _FEWEST_DECOYS)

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


def _resamples_of(experiment: Experiment) -> dict[str, int]:
    """How many each of its evaluations has."""
    resamples, export = experiment.protocol.resamples, experiment.export
    counts = {CV: resamples}
    if experiment.tested:
        counts[TEST] = resamples
    if export:
        counts[NEW_SPECIES] = 1
    if export and export.include_test:
        counts[FINAL] = min(resamples, export.members)
    return counts


def _has_enough_of_each_class(items: list[Item]) -> bool:
    positives = sum(item.label for item in items)
    return min(positives, len(items) - positives) >= _FEWEST_OF_A_SPECIES

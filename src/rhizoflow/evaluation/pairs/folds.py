"""The fits of a pair experiment: random folds of pairs, and folds of whole protein families."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rhizoflow.config.project import Config
from rhizoflow.dataset.splits import Item, deal_groups
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import Experiment, Protocol
from rhizoflow.evaluation.fits import CV, FINAL, TEST, Fit, Folds, cross_validation, drawn_once
from rhizoflow.evaluation.pairs.experiments import PairExperiment
from rhizoflow.interactions.dataset.records import TRAIN, PairSets
from rhizoflow.io.sequences import proteins_in

ONE_NEW = "cv-c2"
BOTH_NEW = "cv-c3"
EXTERNAL = "external"
_NEW_FAMILIES = "new-families"


class PairFolds(Folds):
    def __init__(self, sets: PairSets, config: Config) -> None:
        self._sets, self._settings = sets.by_name, config.ppi.datasets
        self._fits = drawn_once(self._draw)

    def of(self, experiment: Experiment) -> list[Fit]:
        assert isinstance(experiment, PairExperiment)
        dataset, protocol = experiment.dataset, experiment.protocol
        try:
            fits = self._fits(experiment.model.registration.neural, protocol, dataset)
        except UserError as error:
            raise UserError(
                f"{dataset}: too few pairs for {protocol.folds} folds: {error} "
                "Add pairs or lower protocol.folds."
            ) from error
        wanted = (CV, self._exported_evaluation(experiment))
        return [
            fit for fit in fits if fit.evaluation in wanted or (experiment.tested and fit.scored)
        ]

    def _draw(self, protocol: Protocol, dataset: str) -> Iterator[Fit]:
        splits = self._splits(dataset, protocol)
        if other := self._settings[dataset].trained_on:
            train = self._splits(other, protocol).get(TRAIN, [])
            known = {item.key for item in train}
            scored = sorted(
                item for split in splits.values() for item in split if item.key not in known
            )
            yield Fit(EXTERNAL, 1, 0, train, scored)
            return
        train, shares = splits.pop(TRAIN, []), [1 / protocol.folds] * protocol.folds
        yield from cross_validation(train, protocol.folds, 1, f"{protocol.seed}/pairs")
        families = {key: protein.group for key, protein in self._sets[dataset].in_use.items()}
        yield from _family_folds(train, families, shares, f"{protocol.seed}/families")
        named = [(name, item) for name, split in sorted(splits.items()) for item in split]
        yield Fit(TEST, 1, 0, train, [item for _, item in named], parts=[name for name, _ in named])
        yield Fit(FINAL, 1, 0, sorted([*train, *(item for _, item in named)]), [])

    def _splits(self, dataset: str, protocol: Protocol) -> dict[str, list[Item]]:
        splits: dict[str, list[Item]] = {}
        for pair in sorted(self._sets[dataset].kept(protocol.negatives), key=lambda pair: pair.key):
            splits.setdefault(pair.split, []).append(Item(pair.key, pair.label, pair.key))
        return splits


def _family_folds(
    items: Sequence[Item], families: Mapping[str, str], shares: Sequence[float], salt: str
) -> Iterator[Fit]:
    """Each fold withholds some families, and scores the pairs that touch one of them."""
    ends = {item: [families[key] for key in proteins_in(item.key)] for item in items}
    pairs_a_family = Counter(family for both in ends.values() for family in both)
    fold_of = deal_groups(pairs_a_family, shares, salt)
    # Two families are withheld together one time in k, but a family always is with itself. Its
    # inner pairs, which are easy positives, get the same odds, or they would weigh k times more.
    inner = {item.key: 1 for item, (first, second) in ends.items() if first == second}
    scored_in = deal_groups(inner, shares, f"{salt}/inner")
    for fold in range(len(shares)):
        withheld = {family for family in fold_of if fold_of[family] == fold}
        train = [item for item in items if withheld.isdisjoint(ends[item])]
        touching = [item for item in items if not withheld.isdisjoint(ends[item])]
        scored = [item for item in touching if scored_in.get(item.key, fold) == fold]
        if len({item.label for item in train}) < 2 or not scored:
            raise UserError(
                f"their proteins form {len(fold_of)} families, and without one fold of those "
                "a class has no pair left."
            )
        # By what training really holds: a family can lose all its pairs to the withheld ones.
        seen = {family for item in train for family in ends[item]}
        parts = [BOTH_NEW if seen.isdisjoint(ends[item]) else ONE_NEW for item in scored]
        yield Fit(_NEW_FAMILIES, 1, fold + 1, train, scored, parts=parts)

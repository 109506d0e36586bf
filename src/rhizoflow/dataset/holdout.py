"""Holding out the test split, or checking the one that the user gives."""

import logging

from rhizoflow.dataset.proteins import BETWEEN, KEPT, Dataset, Protein, as_items
from rhizoflow.dataset.splits import partition, rank
from rhizoflow.errors import UserError, some_of

log = logging.getLogger(__name__)

RELATED_TO_TRAINING = "test protein related to a training protein"


def hold_out(dataset: Dataset, test_fraction: float, salt: str) -> None:
    kept = dataset.with_status(KEPT)
    if any(protein.split for protein in kept):
        _check_given_split(kept)
    else:
        test, _ = partition(as_items(kept), [test_fraction, 1 - test_fraction], salt)
        test_keys = {item.key for item in test}
        for protein in kept:
            protein.split = "test" if protein.key in test_keys else "train"
    # Genes between the classes follow their family, or are drawn like one if it has no label.
    split_of_group = {protein.group: protein.split for protein in dataset.with_status(KEPT)}
    for protein in dataset.with_status(BETWEEN):
        is_drawn = int.from_bytes(rank(protein.group, salt)) / 2**64 < test_fraction
        if split_of_group.get(protein.group, "test" if is_drawn else "") == "test":
            protein.split = "test"


def _check_given_split(kept: list[Protein]) -> None:
    """A test protein whose family is trained on is not unseen, so it is left out."""
    given = {(protein.split, protein.label) for protein in kept}
    if given != {(split, label) for split in ("train", "test") for label in (0, 1)}:
        raise UserError(
            "config.yaml: if one source gives its `split`, all must, "
            "with positives and negatives in both `train` and `test`."
        )
    trained = sorted((protein.id, protein.group) for protein in kept if protein.split == "train")
    trained_relative = {group: name for name, group in reversed(trained)}
    tested = [protein for protein in kept if protein.split == "test"]
    seen = [protein for protein in tested if protein.group in trained_relative]
    if not seen:
        return
    for protein in seen:
        protein.drop(RELATED_TO_TRAINING, f"in the family of {trained_relative[protein.group]}")
    finding = (
        f"{len(seen):,} of {len(tested):,} test proteins are in the family of a training protein "
        f"({some_of((protein.id for protein in seen), 3)})"
    )
    if len({protein.label for protein in tested if protein.status == KEPT}) < 2:
        raise UserError(
            f"config.yaml: {finding}, which leaves the test split without both classes. "
            "Remove `split`, so that whole families are held out."
        )
    log.warning(f"{finding}. They are left out.")

"""Labels from an expression table."""

import logging
import re

import numpy as np

from rhizoflow.dataset.proteins import BETWEEN, KEPT, Protein
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.expression import read_expression

log = logging.getLogger(__name__)


def _words(name: str) -> str:
    words = re.findall(r"[^\W_\d]+|\d+", name.lower())
    return "".join(f" {word.removesuffix('s')} " for word in words)


def label_by_expression(species: Species) -> list[Protein]:
    """A row for each gene of the table.

    A positive reaches `min_expression` in a target tissue, and `fold_change` times every other
    tissue. A negative reaches it in another tissue and is no higher in any target tissue.
    """
    settings = species.settings
    assert settings.expression is not None
    path = species.downloads.fetch(settings.expression)
    table = read_expression(path)
    is_target = np.zeros(table.shape[1], dtype=bool)
    for tissue in settings.tissues:
        matches = np.array([_words(tissue) in _words(name) for name in table.columns])
        if not matches.any():
            raise UserError(f"{path}: no column is {tissue}. It has {some_of(table.columns, 30)}.")
        is_target |= matches
    if is_target.all():
        raise UserError(f"{path}: every column is a target tissue, so there is none to compare.")
    log.info(f"{path.name}: the target tissues are {', '.join(table.columns[is_target])}")
    target, other = (table.loc[:, own].max(axis=1).to_numpy() for own in (is_target, ~is_target))
    floor = settings.min_expression
    positive = (target >= floor) & (target >= settings.fold_change * other)
    negative = (other >= floor) & (target <= other)

    proteins, unmapped = [], []
    for name, is_positive, is_negative in zip(table.index, positive, negative, strict=True):
        label = 1 if is_positive else 0 if is_negative else None
        status = BETWEEN if label is None else KEPT
        protein = Protein(name, label, status=status, species=species.name, source=path.name)
        isoform, problem = species.proteome.find(name)
        if isoform:
            protein.take(isoform)
        else:
            protein.drop(problem)
            unmapped.append(name)
        proteins.append(protein)
    if len(unmapped) > len(proteins) / 2:
        raise UserError(
            f"{path}: {len(unmapped):,} of {len(proteins):,} genes are not in the proteome "
            f"({some_of(unmapped, 3)}). Are both of the same annotation version?"
        )
    return proteins

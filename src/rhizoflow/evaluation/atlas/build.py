"""An atlas of all species, with what the atlases that lack one species each say of that one."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rhizoflow.atlas.fitting.clusters import with_clustered_families
from rhizoflow.atlas.fitting.fit import fit_atlases, measured_species
from rhizoflow.atlas.fitting.searches import Searches, Without
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.evaluation.atlas.left_out import control_scores, score_left_out
from rhizoflow.io.store.arrays import Arrays, nested

log = logging.getLogger(__name__)

WHOLE: Without = frozenset()


class BuiltAtlas(NamedTuple):
    model: Arrays
    held_out: Arrays  # under `scores/SPECIES` and `controls/SPECIES`


def build_atlas(
    reference: Sequence[ReferenceSpecies], family_identity: float | None, seed: int, threads: int
) -> BuiltAtlas:
    """With a `family_identity`, MMseqs2 finds the families."""
    built = BuiltAtlas({}, {})
    for species, wanted in _with_families(reference, family_identity, threads):
        log.info("atlas: indexing each set of species")
        searches = Searches(species, wanted, threads)
        log.info("atlas: fitting expression")
        measured = measured_species(species, searches, threads)
        models = fit_atlases(measured, searches, wanted, threads)
        for member in measured:
            if model := models.get(frozenset([member.name])):
                scores = score_left_out(model, member, searches)
                built.held_out.update(nested(f"scores/{member.name}", scores))
        log.info("atlas: fitting the controls")
        for name, controls in control_scores(measured, searches, seed, threads).items():
            built.held_out.update(nested(f"controls/{name}", controls))
        if WHOLE in models:
            built.model.update(models[WHOLE].arrays)
    return built


def _with_families(
    reference: Sequence[ReferenceSpecies], identity: float | None, threads: int
) -> Iterator[tuple[Sequence[ReferenceSpecies], list[Without]]]:
    """The species under each definition of families, with the atlases that use it."""
    wanted = [WHOLE, *(frozenset([species.name]) for species in reference if species.is_complete)]
    if identity is None:
        yield reference, wanted
        return
    for without in wanted:  # anew for each, so that no family is shaped by the left-out species
        training = [species for species in reference if species.name not in without]
        left_out = [replace(each, families={}) for each in reference if each.name in without]
        yield [*with_clustered_families(training, identity, threads), *left_out], [without]

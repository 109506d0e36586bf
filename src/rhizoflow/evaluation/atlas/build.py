"""An atlas of all species, with what the atlases that lack one species each say of that one."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rhizoflow.atlas.fitting.clusters import with_clustered_families
from rhizoflow.atlas.fitting.fit import fit_atlases, measured_species
from rhizoflow.atlas.fitting.function.fit import fit_function, with_function
from rhizoflow.atlas.fitting.searches import WHOLE, Searches, Without
from rhizoflow.atlas.fitting.species import SequencedSpecies
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.evaluation.atlas.left_out import control_scores, score_left_out
from rhizoflow.io.store.arrays import Arrays, nested
from rhizoflow.parallel import thread_pool

log = logging.getLogger(__name__)


class BuiltAtlas(NamedTuple):
    model: Arrays
    held_out: Arrays  # under `scores`, `controls` and `function`, and then the species


def build_atlas(
    reference: Sequence[ReferenceSpecies], family_identity: float | None, seed: int, threads: int
) -> BuiltAtlas:
    """With a `family_identity`, MMseqs2 finds the families."""
    model: Arrays = {}
    held_out: Arrays = {}
    for species, wanted in _with_families(reference, family_identity, threads):
        log.info("atlas: indexing each set of species")
        searches = Searches(species, wanted, threads)
        log.info("atlas: fitting the scores and their controls")
        fitted = _fit(species, searches, seed, threads)
        model |= fitted.model
        held_out |= fitted.held_out
    return BuiltAtlas(model, held_out)


def _fit(
    reference: Sequence[ReferenceSpecies], searches: Searches, seed: int, threads: int
) -> BuiltAtlas:
    """The three kinds of fit share the threads, so that none idles while one kind is finishing."""
    measured = measured_species(reference, searches, threads)
    has_function = (
        WHOLE in searches.wanted and sum(each.teaches_function for each in reference) >= 2
    )
    held_out: Arrays = {}
    with thread_pool(2) as beside, thread_pool(threads) as shared:
        if has_function:
            fitting = beside.submit(fit_function, reference, measured, searches, seed, shared)
        controls = beside.submit(control_scores, measured, searches, seed, shared)
        models = fit_atlases(measured, searches, searches.wanted, shared)
        for species in measured:
            if model := models.get(frozenset([species.name])):
                scores = score_left_out(model, species, searches)
                held_out.update(nested(f"scores/{species.name}", scores))
            if has_function and species.source.teaches_function:
                own = _own_log_odds(models[WHOLE], searches.sequenced[species.name])
                held_out[f"scores/{species.name}/log_odds_in_the_atlas"] = own
        if has_function:
            models[WHOLE] = with_function(models[WHOLE], fitting.result(), searches, shared)
            held_out.update(nested("function", fitting.result().held_out))
        for name, scores in controls.result().items():
            held_out.update(nested(f"controls/{name}", scores))
    return BuiltAtlas(models[WHOLE].arrays if WHOLE in models else {}, held_out)


def _own_log_odds(model: AtlasModel, species: SequencedSpecies) -> np.ndarray:
    """What `predict` gives a reference species' sequences. Only unmeasured ones need a search."""
    log_odds = model.arrays[f"values/{species.proteome.name}/log_odds"].astype(float)
    unmeasured = np.flatnonzero(np.isnan(log_odds))
    sequences = [species.proteome.sequences[gene] for gene in unmeasured.tolist()]
    log_odds[unmeasured] = model.score(sequences).log_odds
    return np.asarray(log_odds)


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

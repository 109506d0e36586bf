"""An atlas of all species, with what the atlases that lack one species each say of that one."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rhizoflow.atlas.fitting.clusters import with_clustered_families
from rhizoflow.atlas.fitting.fit import fit_atlases, measured_species
from rhizoflow.atlas.fitting.function.fit import fit_function
from rhizoflow.atlas.fitting.searches import WHOLE, Searches, Without
from rhizoflow.atlas.fitting.species import SequencedSpecies
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.evaluation.atlas.left_out import control_scores, score_left_out
from rhizoflow.io.store.arrays import Arrays, nested

log = logging.getLogger(__name__)


class BuiltAtlas(NamedTuple):
    model: Arrays
    held_out: Arrays  # under `scores`, `controls` and `function`, and then the species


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
        if WHOLE in models and sum(each.teaches_function for each in species) >= 2:
            log.info("atlas: fitting function")
            function = fit_function(models[WHOLE], species, measured, searches, seed, threads)
            built.model.update(nested("function", function.model))
            built.held_out.update(nested("function", function.held_out))
            for name in function.species:
                own = _own_log_odds(models[WHOLE], searches.sequenced[name], threads)
                built.held_out[f"scores/{name}/log_odds_in_the_atlas"] = own
    return built


def _own_log_odds(model: AtlasModel, species: SequencedSpecies, threads: int) -> np.ndarray:
    """What `predict` gives a reference species' sequences. Only unmeasured ones need a search."""
    log_odds = model.arrays[f"values/{species.proteome.name}/log_odds"].astype(float)
    unmeasured = np.flatnonzero(np.isnan(log_odds))
    sequences = [species.proteome.sequences[gene] for gene in unmeasured.tolist()]
    log_odds[unmeasured] = model.score(sequences, threads).log_odds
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

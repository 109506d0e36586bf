"""The index of each set of species that a fit needs, built once from sequences and families."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from rhizoflow.atlas.fitting.species import SequencedSpecies
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.errors import UserError
from rhizoflow.homology.index import IndexConstants, Proteomes, Relatives, RelativesIndex
from rhizoflow.homology.kmers import Kmers, chunks
from rhizoflow.io.store.arrays import Arrays, joined_rows
from rhizoflow.parallel import map_in_threads

Without = frozenset[str]  # a set of species, named by those that it lacks
WHOLE: Without = frozenset()
# Cultivars and annotations of one species share this much of the k-mers in most of their proteins.
_TWIN_STRENGTH, _TWIN_SHARE = 0.8, 0.5
_TWIN_SAMPLE = 500  # proteins


@dataclass(frozen=True)
class Search:
    """Of one set of species."""

    index: Arrays
    affinities: sparse.csr_array  # families by families
    family_composition: np.ndarray
    relatives: dict[str, Relatives]  # of all genes of each species that the set lacks


class Searches:
    """For the atlases that are `wanted`. Every score and control of an atlas shares them.

    An atlas learns from each complete species as the others see it, so it also needs the sets
    that lack one more.
    """

    def __init__(
        self, reference: Sequence[ReferenceSpecies], wanted: Iterable[Without], threads: int = 1
    ) -> None:
        self._constants = IndexConstants()
        names = sorted({name for source in reference for name in source.families.values()})
        self.family_numbers = numbers = {name: number for number, name in enumerate(names)}
        sources = [source for source in reference if source.sequences]
        prepared = map_in_threads(
            lambda source: SequencedSpecies.of(source, numbers, self._constants), sources, threads
        )
        self.sequenced = {species.proteome.name: species for species in prepared}

        _refuse_twins(list(self.sequenced.values()), self._constants)

        self.wanted = list(wanted)
        complete = [source.name for source in reference if source.is_complete]
        inner = [without | {name} for without in self.wanted for name in complete]
        sets = list(dict.fromkeys(self.wanted + inner))
        species = [each.proteome for each in self.sequenced.values()]
        proteomes = Proteomes(species, len(numbers), self._constants, threads)
        found = map_in_threads(partial(self._search, proteomes), sets, threads)
        self.of_set = dict(zip(sets, found, strict=True))

    def _search(self, proteomes: Proteomes, without: Without) -> Search:
        members = [species for name, species in self.sequenced.items() if name not in without]
        index = RelativesIndex.build(proteomes, without)
        relatives = {}
        for name in without:
            sequences = self.sequenced[name].proteome.sequences
            found = [index.find(sequences[chunk]) for chunk in chunks(sequences)]
            relatives[name] = joined_rows(found)
        composition = pd.DataFrame(np.vstack([species.composition for species in members]))
        means = composition.groupby(
            np.concatenate([each.proteome.families for each in members])
        ).mean()
        family_composition = means.reindex(range(len(index.families))).to_numpy(np.float32)
        return Search(index.arrays, index.families.affinities(), family_composition, relatives)


def _refuse_twins(species: Sequence[SequencedSpecies], constants: IndexConstants) -> None:
    """A left-out species would still be in the atlas under the other name, and flatter it."""
    for name, sequences, *_ in (each.proteome for each in species):
        kmers = Kmers.of(sequences[:: 1 + len(sequences) // _TWIN_SAMPLE], constants.kmers)
        for other, _, _, index in (each.proteome for each in species):
            if index and other != name:
                share = np.mean(index.nearest(kmers).strength[:, 0] >= _TWIN_STRENGTH)
                if share > _TWIN_SHARE:
                    raise UserError(
                        f"{name} and {other} have all but the same proteome: {share:.0%} of the "
                        "proteins match. Leaving one out would test nothing. Keep one proteome, "
                        "and list all their expression tables under that one species."
                    )

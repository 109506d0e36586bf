"""Drawing genes from a proteome that resemble the positives in all but function.

Unmatched negatives let a model score where a sequence came from instead of what it does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rhizoflow.dataset.proteins import KEPT, NOT_DRAWN, Protein
from rhizoflow.dataset.species import Species
from rhizoflow.dataset.splits import rank
from rhizoflow.genes.gene import Isoform

LENGTH_BIN_RATIO = 1.15


class _Stratum(NamedTuple):
    is_supported: bool
    length_bin: int


def _length_bin(length: int) -> int:
    return int(math.log(length, LENGTH_BIN_RATIO))


class Matcher:
    """Draws for one species' positives. A gene counts once, however many isoforms are given."""

    def __init__(
        self, species: Species, positives: Sequence[Protein], lengths: range, seed: int
    ) -> None:
        self.species, self._lengths, self._seed = species, lengths, seed
        longest_of_gene: dict[str, Protein] = {}
        for protein in sorted(positives, key=lambda protein: len(protein.sequence)):
            if protein.species == species.name:
                longest_of_gene[protein.gene or protein.key] = protein
        self.positives = list(longest_of_gene.values())

    def draw(self, per_positive: int, dataset: Sequence[Protein], status: str) -> list[Protein]:
        """Genes with a positive's annotation support and about its length, for negatives or decoys.

        Fewer come back if the proteome runs out. No gene that the dataset uses is drawn.
        """
        pools = self._pools(dataset, f"{self._seed}/{status}")
        demand: Counter[_Stratum] = Counter()
        for positive in self.positives:
            demand[self._stratum(self.species.gene_of(positive), positive.sequence)] += per_positive
        drawn = []
        # Every stratum is served from its own pool before any borrows from its neighbours.
        for distance in range(_length_bin(self._lengths.stop) + 1):
            for stratum in sorted(demand):
                for offset in sorted({-distance, distance}):
                    pool = pools[_Stratum(stratum.is_supported, stratum.length_bin + offset)]
                    while pool and demand[stratum]:
                        drawn.append(pool.pop())
                        demand[stratum] -= 1
        label, species = 0 if status == KEPT else None, self.species.name
        return [
            Protein(isoform.id, label, "", status, species, "proteome").take(isoform)
            for isoform in drawn
        ]

    def _pools(self, dataset: Sequence[Protein], salt: str) -> dict[_Stratum, list[Isoform]]:
        """The proteins of the genes that are free, in the order of the draw."""
        taken = [protein for protein in dataset if protein.label or protein.status != NOT_DRAWN]
        taken_genes = {gene for protein in taken for gene in self.species.genes_like(protein)}
        taken_keys = {protein.key for protein in taken}
        pools: dict[_Stratum, list[Isoform]] = defaultdict(list)
        representatives = [gene.protein for gene in self.species.proteome.genes.values()]
        for isoform in sorted(representatives, key=lambda isoform: isoform.id):
            is_usable = not isoform.problem and len(isoform.sequence) in self._lengths
            if is_usable and isoform.gene not in taken_genes and isoform.key not in taken_keys:
                taken_keys.add(isoform.key)
                pools[self._stratum(isoform.gene, isoform.sequence)].append(isoform)
        for pool in pools.values():
            pool.sort(key=lambda isoform: rank(isoform.key, salt))
        return pools

    def _stratum(self, gene: str, sequence: str) -> _Stratum:
        return _Stratum(not gene or self.species.is_supported(gene), _length_bin(len(sequence)))

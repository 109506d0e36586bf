"""Drawing proteins from a proteome that resemble the positives in all but function.

Unmatched negatives let a model score where a sequence came from instead of what it does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from rhizoflow.dataset.proteins import Protein
from rhizoflow.dataset.species import Species
from rhizoflow.dataset.splits import rank
from rhizoflow.genes.gene import Isoform

LENGTH_BIN_RATIO = 1.15


def _length_bin(sequence: str) -> int:
    return int(math.log(len(sequence), LENGTH_BIN_RATIO))


def gene_in(species: Species, protein: Protein) -> str:
    return species.gene_by_key.get(protein.key) or species.gene_named(protein.id)


def draw_matched(
    species: Species,
    positives: Sequence[Protein],
    each: int,
    taken: Sequence[Protein],
    lengths: range,
    salt: str,
) -> list[Isoform]:
    """For each positive, `each` other genes with its annotation support and about its length.

    Fewer come back if the proteome runs out. No gene of a `taken` protein is drawn.
    """
    excluded_genes = {gene_in(species, protein) for protein in taken if protein.key}
    seen_keys = {protein.key for protein in taken}
    pools: dict[tuple[bool, int], list[Isoform]] = defaultdict(list)
    representatives = [gene.protein for gene in species.proteome.genes.values()]
    for record in sorted(representatives, key=lambda isoform: isoform.id):
        gene = record.gene
        is_usable = not record.problem and len(record.sequence) in lengths
        if is_usable and gene not in excluded_genes and record.key not in seen_keys:
            seen_keys.add(record.key)
            pools[species.is_supported(gene), _length_bin(record.sequence)].append(record)
    for pool in pools.values():
        pool.sort(key=lambda record: rank(record.key, salt))

    genes = [gene_in(species, positive) for positive in positives]
    demand = Counter(
        (not gene or species.is_supported(gene), _length_bin(positive.sequence))
        for positive, gene in zip(positives, genes, strict=True)
        for _ in range(each)
    )
    drawn = []
    # Every bin is served from its own pool before any borrows from its neighbours.
    for distance in range(_length_bin("X" * lengths.stop) + 1):
        for supported, own_bin in sorted(demand):
            for length_bin in sorted({own_bin - distance, own_bin + distance}):
                pool = pools[supported, length_bin]
                while pool and demand[supported, own_bin]:
                    drawn.append(pool.pop())
                    demand[supported, own_bin] -= 1
    return drawn

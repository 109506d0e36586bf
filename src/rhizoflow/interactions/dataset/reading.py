"""A file's pairs, with their proteins looked up."""

from functools import cache
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.proteome import NO_PROTEIN, NOT_FOUND, Match, Proteome
from rhizoflow.interactions.dataset.records import Pair
from rhizoflow.interactions.files.pairs import read_pairs
from rhizoflow.interactions.files.rows import Names
from rhizoflow.io.sequences import pair_key


def read_pair_file(path: Path, min_score: float, proteome: Proteome) -> list[Pair]:
    """A pair for every row. One that cannot be used has the reason as its status."""
    find = cache(proteome.find_any)  # a protein is in many pairs
    pairs = []
    for row in read_pairs(path, min_score, find_gene=proteome.gene_named):
        first, second = map(find, row.names)
        ids = _shown_id(first, row.names[0]), _shown_id(second, row.names[1])
        pair = Pair(*ids, row.label, row.split, source=path.name, line=row.line)
        if row.problem or not (first.isoform and second.isoform):
            pair.status = row.problem or first.problem or second.problem
        elif first.isoform.key and second.isoform.key:
            pair.key = pair_key(first.isoform.key, second.isoform.key)
        else:
            pair.status = "unusable sequence"
        pairs.append(pair)
    _refuse_mostly_unknown(path, pairs, proteome)
    return pairs


def _shown_id(match: Match, names: Names) -> str:
    return match.isoform.id if match.isoform else "".join(names[:1])


def _refuse_mostly_unknown(path: Path, pairs: list[Pair], proteome: Proteome) -> None:
    unknown = [pair for pair in pairs if pair.status in (NOT_FOUND, NO_PROTEIN)]
    if len(unknown) > len(pairs) / 2:
        ids = dict.fromkeys(name for pair in unknown for name in (pair.protein_a, pair.protein_b))
        names = [name for name in ids if name not in proteome.by_id]
        raise UserError(
            f"{path}: {len(unknown):,} of {len(pairs):,} pairs name a protein that the FASTA "
            f"lacks ({some_of(names, 3)}). {why_not_found(proteome, names)}"
        )

"""Which records are one gene, where only their IDs and sequences can tell.

In `Bol012345.2` the last number counts isoforms; in `contig7.2` it counts genes. The sequences
decide: isoforms are identical over their shared exons, and neighbouring genes are not.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rhizoflow.genes.identifiers import LOCUS_CODE, NCBI_PROTEIN
from rhizoflow.genes.spellings import transcripts_of, without_isoform_marks
from rhizoflow.io.fasta import Record

_NUMBERED = re.compile(r"(.+)([.-]|[._-][A-Za-z]{1,8}[._-]?)(\d{1,3})")
_WINDOW = 25  # residues; close paralogues share few windows this long
_STEMS_COMPARED = 200
_FEWEST_STEMS = 3  # for a mark other than the dot: `mutant-1` and `mutant-2` are not isoforms


class _Numbered(NamedTuple):
    position: int
    number: int
    sequence: str


def genes_by_convention(records: Sequence[Record]) -> list[str]:
    """A gene ID for each record."""
    transcripts = transcripts_of([_own_id(record.id) for record in records])
    genes = without_isoform_marks(transcripts)
    stems_by_mark: dict[str, dict[str, list[_Numbered]]] = defaultdict(lambda: defaultdict(list))
    for position, (record, gene) in enumerate(zip(records, genes, strict=True)):
        if gene != transcripts[position] or NCBI_PROTEIN.fullmatch(gene):
            continue
        if numbered := _NUMBERED.fullmatch(gene):
            stem, mark, number = numbered.groups()
            stems_by_mark[mark][stem].append(_Numbered(position, int(number), record.sequence))
    for mark, stems in stems_by_mark.items():
        if _counts_isoforms(mark, list(stems.values())):
            for stem, members in stems.items():
                for member in members:
                    genes[member.position] = stem
    return genes


def _own_id(name: str) -> str:
    """MSU, Phytozome and BioMart follow it with other IDs: `LOC_Os01g01010.1|13101.m00001`.

    A first field of another form may be a species or a contig, which many genes share.
    """
    first, pipe, _ = name.partition("|")
    if pipe and (LOCUS_CODE.search(first) or without_isoform_marks([first]) != [first]):
        return first
    return name


def _counts_isoforms(mark: str, stems: list[list[_Numbered]]) -> bool:
    shared = [members for members in stems if len(members) > 1]
    if not shared:  # a file of main isoforms, which are mostly the first
        firsts = sum(members[0].number == 1 for members in stems)
        return mark == "." and firsts > len(stems) / 2
    if mark != "." and len(shared) < _FEWEST_STEMS:
        return False
    sampled = shared[:: len(shared) // _STEMS_COMPARED + 1]
    alike = sum(_share_exons(first.sequence, second.sequence) for first, second, *_ in sampled)
    return alike >= len(sampled) / 2


def _share_exons(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    starts = range(0, max(len(shorter) - _WINDOW, 0) + 1, _WINDOW)
    shared = sum(shorter[start : start + _WINDOW] in longer for start in starts)
    return shared >= len(starts) / 2

"""What IDs look like, for when a proteome cannot tell. Each pattern stands only here."""

import re
from collections.abc import Callable

from rhizoflow.io.tables.lines import is_code

# The gene that a name stands for, or "" if it is unknown.
GeneFinder = Callable[[str], str]

UNIPROT_ACCESSION = r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}"
NCBI_PROTEIN = re.compile(r"(?:[ANWXY]P_\d+|[A-Z]{3}\d{5}(?:\d\d)?)\.\d+")  # ends in a version
NCBI_GENE_NUMBER = re.compile(r"GeneID:(\d+)")
GO_TERM = re.compile(r"GO:\d{7}")
LOCUS_CODE = re.compile(r"\d[Gg]\d{5}|[Gg]\d{6}")  # within an ID: a chromosome, G and a number
# In upper case, an ID of Arabidopsis (TAIR), rice (RAP-DB) or maize (5b or v5).
REFERENCE_ID = re.compile(
    r"AT[1-5CM]G\d{5}|OS\d\d[GT]\d{7}|GRMZM\dG\d{6}|[A-Z]{2}\d{6}\.\d+_FG[PT]?\d{3}"
    r"|ZM00001EB\d{6}"
)

_ACCESSION = re.compile(rf"(?:UNIPROTKB:)?(?:SP\||TR\|)?((?:{UNIPROT_ACCESSION})(?:-\d+)?)(\|.*)?")
_WRAPPING = "\"'\u201c\u201d\u2018\u2019[]>"  # quotes, brackets and the mark of a FASTA header
_JOINT = re.compile(r"[|/&()\[\]]|(?<=\d{4})-(?=[A-Z][A-Za-z])")  # a dash joins two neighbours
_PLACE = re.compile(r"chr(om(osome)?)?[_.]?\d+[A-D]?|\S+:[\d,]+(-|\.\.)[\d,]+\S*", re.IGNORECASE)


def accession_in(name: str) -> str:
    """The UniProt accession that a name is, or holds as in `sp|P12345|NAME`. Else it is empty."""
    found = _ACCESSION.fullmatch(name.upper())
    return found[1] if found else ""


def words_in(text: str) -> list[str]:
    """Of a cell that may list several IDs, as UniProt's do."""
    return re.findall(r"[^\s;,/']+", text)


def looks_like_id(text: str) -> bool:
    return is_code(text) and not _PLACE.fullmatch(text)


def shape_of(name: str) -> str:
    """What the IDs of one annotation have in common: AT0G00000."""
    return re.sub(r"\d", "0", name.upper())


def no_gene(name: str) -> str:
    """The `GeneFinder` of a caller that has no proteome."""
    return ""


def names_in(cell: str, find_gene: GeneFinder = no_gene) -> list[str]:
    """Every word if all are IDs or known genes. Otherwise one, and the rest describes it."""
    words = [name for word in re.split(r"[\s,;]+", cell) if (name := word.strip(_WRAPPING))]
    parts = [part for word in words for part in _JOINT.split(word) if part]
    if len(parts) < 2 or find_gene is no_gene:
        return words if all(map(looks_like_id, words)) else words[:1]

    name_by_gene: dict[str, str] = {}
    is_list = len(parts) <= 3 or all(looks_like_id(part) or find_gene(part) for part in parts)
    for part in parts if is_list else ():
        if not part.isdigit() and (gene := find_gene(part)):
            name_by_gene.setdefault(gene, part)
    known = list(name_by_gene.values())
    if (
        len(known) < 2 and " " not in cell and find_gene(cell)
    ):  # as the symbol PIP1;2, or sp|P12345|NAME
        return [cell]
    if not known:
        return names_in(cell)
    # An unknown word is a symbol or a description, unless it is made like a known ID.
    shapes = {shape_of(name) for name in known if looks_like_id(name)}
    return [
        part
        for part in parts
        if part in known or (shape_of(part) in shapes and not find_gene(part))
    ]


def gene_in(cell: str, find_gene: GeneFinder) -> str:
    """The first known gene of a cell."""
    return next(filter(None, map(find_gene, names_in(cell, find_gene))), "")

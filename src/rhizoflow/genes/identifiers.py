"""What IDs and their headings look like, for when a proteome cannot tell."""

import re
from collections.abc import Callable

# The gene that a name stands for, or "" if it is unknown.
GeneFinder = Callable[[str], str]

_ID_HEADING = re.compile(
    r"((uniprot|ensembl|root)[ _.-]?)?"
    r"(gene|protein|locus|transcript|accession|entry|id|identifier|agi|name|symbol)s?"
    r"([ _.-]?(stable|model|list|ids?|identifiers?|accessions?|symbols?|names?|v\d))*",
    re.IGNORECASE,
)
_WRAPPING = "\"'\u201c\u201d\u2018\u2019[]>"  # quotes, brackets and the mark of a FASTA header
_JOINT = re.compile(r"[|/&()\[\]]|(?<=\d{4})-(?=[A-Z][A-Za-z])")  # a dash joins two neighbours
_LETTERS_AND_DIGITS = re.compile(r"(?=\S*\d)(?![\d.,+-]+([eE][-+]?\d+)?$)\S*[A-Za-z]\S*")
_PLACE = re.compile(r"chr(om(osome)?)?[_.]?\d+[A-D]?|\S+:[\d,]+(-|\.\.)[\d,]+\S*", re.IGNORECASE)


def is_id_heading(text: str) -> bool:
    return bool(_ID_HEADING.fullmatch(text))


def looks_like_id(text: str) -> bool:
    return bool(_LETTERS_AND_DIGITS.fullmatch(text)) and not _PLACE.fullmatch(text)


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

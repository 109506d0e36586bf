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
_LETTERS_AND_DIGITS = re.compile(r"(?=\S*\d)(?![\d.,+-]+([eE][-+]?\d+)?$)\S*[A-Za-z]\S*")
_PLACE = re.compile(r"chr(om(osome)?)?[_.]?\d+[A-D]?|\S+:[\d,]+(-|\.\.)[\d,]+\S*", re.IGNORECASE)


def is_id_heading(text: str) -> bool:
    return bool(_ID_HEADING.fullmatch(text))


def looks_like_id(text: str) -> bool:
    return bool(_LETTERS_AND_DIGITS.fullmatch(text)) and not _PLACE.fullmatch(text)


def shape_of(name: str) -> str:
    """What the IDs of one annotation have in common: AT0G00000."""
    return re.sub(r"\d", "0", name.upper())


def names_in(cell: str) -> list[str]:
    """Every word if all are IDs. Otherwise the first, and the rest describes it."""
    words = [word.strip("\"'“”‘’") for word in re.split(r"[\s,;]+", cell) if word]  # noqa: RUF001
    return words if all(map(looks_like_id, words)) else words[:1]


def gene_in(cell: str, find_gene: GeneFinder) -> str:
    """The first known gene of a cell."""
    return next(filter(None, map(find_gene, names_in(cell))), "")


def no_gene(name: str) -> str:
    """The `GeneFinder` of a caller that has no proteome."""
    return ""

"""Recognising a UniProt accession."""

import re

_ACCESSION = re.compile(r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?:-\d+)?")


def accession_in(name: str) -> str:
    """The accession that a name is, or holds as in `sp|P12345|NAME`; else the empty string."""
    candidate = name.upper().removeprefix("UNIPROTKB:")
    if candidate.startswith(("SP|", "TR|")):
        candidate = candidate.split("|")[1]
    return candidate if _ACCESSION.fullmatch(candidate) else ""

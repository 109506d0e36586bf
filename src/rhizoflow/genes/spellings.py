"""The ways in which one gene, transcript or protein is written."""

import re

from rhizoflow.io.accessions import accession_in

# Applied in order to an upper-case ID. No rule joins two annotation versions, whose genes differ.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^(GENE|TRANSCRIPT):|^ZEAMMB73_", ""),
        (r"^\d{3,7}\.(?=[A-Z])", ""),  # STRING's taxon
        (r"(\.P)?(\.WM82\.A\d\.V\d|\.V\d\.\d)$|(?<=\d)\.P$", ""),  # Phytozome's suffixes
        (r"^SOBIC\.(\d{3}G)", r"SORBI_3\1"),
        (r"^GLYMA[._]", "GLYMA"),
        (r"^([A-Z]{2}\d{6})\.(\d+_FG)", r"\1\2"),  # the paper's lists have lost this dot
        (r"_FGP(\d+)$", r"_FGT\1"),  # maize proteins are numbered as their transcripts
        (r"(?<=\d)_P(\d+)$", r"_T\1"),
    ]
]
_ISOFORM_MARKS = [
    (re.compile(r"_FGT(\d+)$"), r"_FG\1"),
    (re.compile(r"(?<=\d)[_.]T\d+$"), ""),
    (re.compile(r"(\dG\d{5,})(\.\d+)+$"), r"\1"),  # AT1G01010.2, but not contig7.2
]


def spelling(name: str) -> str:
    """One form for all the ways to write an ID."""
    name = accession_in(name) or name.upper()
    for pattern, replacement in _SPELLINGS:
        name = pattern.sub(replacement, name)
    return name


def gene_of(name: str) -> str:
    """The spelling of the gene that a gene, transcript or protein ID belongs to."""
    name = spelling(name)
    for pattern, replacement in _ISOFORM_MARKS:
        name = pattern.sub(replacement, name)
    return name

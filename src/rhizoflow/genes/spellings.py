"""The ways in which one gene, transcript or protein is written.

Every rule works on lines, so that a whole proteome's IDs take one pass of each.
"""

import re
from collections.abc import Collection
from functools import lru_cache

from rhizoflow.genes.identifiers import UNIPROT_ACCESSION

_Rules = list[tuple[re.Pattern[str], str]]


def _compiled(*rules: tuple[str, str]) -> _Rules:
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in rules]


# What a file's maker puts around an ID.
_PREFIX = re.compile(
    r"^(?:(?:gene|transcript|mrna|rna|cds|protein|uniprotkb):|(?:gene|rna|cds)-(?=[a-z]))",
    re.IGNORECASE | re.MULTILINE,
)
_WRAPPINGS = _compiled(
    (r"^(?i:sp|tr)\|([^|\n]+).*", r"\1"),  # UniProt
    (r"^\d{3,7}\.(?=[A-Za-z])", ""),  # STRING's taxon
    (r"\.(?i:((p\.)?(wm82\.a\d\.v\d|v\d\.\d))|(?<=\d\.)p)$", ""),  # Phytozome
)
# For an upper-case ID. No rule joins two annotation versions, whose genes differ.
_VARIANTS = _compiled(
    (r"^ZEAMMB73_", ""),
    (r"^SOBIC\.(\d{3}G)", r"SORBI_3\1"),
    (r"^GLYMA[._]", "GLYMA"),
    (r"^EVM\.MODEL\.", "EVM.TU."),  # EVidenceModeler numbers a gene as its model
    (r"^([A-Z]{2}\d{6})\.(\d+_FG)", r"\1\2"),  # the paper's lists have lost this dot
    (r"_FGP(\d+)$", r"_FGT\1"),  # maize proteins are numbered as their transcripts
    (r"_(?<=\d_)P(\d+)$", r"_T\1"),
)
# After a transcript's ID: TransDecoder's ORF, or wheat's protein in Ensembl.
_ORF_MARK = _compiled((r"\.(?i:p\d+|cds\d*)$", ""))
# Marks that always mean an isoform. For those that only may, see `conventions`.
_ISOFORM_MARKS = _ORF_MARK + _compiled(
    (r"_FG[TP](\d+)$", r"_FG\1"),  # maize v2 and v3
    (r"^(Os\d\d)t(\d{7})(-\d+)?$", r"\1g\2"),  # RAP-DB
    (r"^(OS\d\d)T(\d{7})(-\d+)?$", r"\1G\2"),
    (r"^(P[Pp]3[CcSs]\d+_\d+)V3\.\d+$", r"\1"),  # Physcomitrium v3
    (r"^.*::(TRINITY\w+)::.*", r"\1"),  # an old TransDecoder's ORF
    (r"_(?i:(?<=\d_)i\d+)$", ""),  # Trinity
    (r"[._-](?i:(?<=\d.)(t\d+(\.\d)?|mrna[._-]?\d+))$", ""),  # AUGUSTUS, funannotate, MAKER
    (r"_(?<=\d_)P\d{2,3}$|-(?<=\d-)[RP][A-Z]$", ""),  # maize; MAKER and FlyBase
    (rf"^({UNIPROT_ACCESSION})-\d+$", r"\1"),
    # A number after a locus code: AT1G01010.2, ATCG00020.1 and 1HG0000010.2; not contig00007.2.
    (r"((?:[\d._]|\d[A-Z]|T[CM])[Gg]\d{4,}(LC)?)(\.\d+)+$", r"\1"),
)


def _rewritten(text: str, rules: _Rules) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _lines(text: str, names: Collection[str]) -> list[str]:
    return text.split("\n") if names else []


def without_prefix(name: str) -> str:
    """`AT1G01010` for `gene:AT1G01010`."""
    return _PREFIX.sub("", name)


def unwrapped(name: str) -> str:
    """Also `P12345` for `sp|P12345|NAME`, and `Potri.001G000100` for `Potri.001G000100.v3.0`."""
    return _rewritten(without_prefix(name), _WRAPPINGS)


@lru_cache(maxsize=1)  # a failing look-up asks for each form of one name several times
def spelling(name: str) -> str:
    """One form for all the ways to write an ID."""
    return _rewritten(unwrapped(name).upper(), _VARIANTS)


@lru_cache(maxsize=1)
def gene_of(name: str) -> str:
    """The spelling of the gene that a gene, transcript or protein ID belongs to."""
    return _rewritten(spelling(name), _ISOFORM_MARKS)


def spellings(names: Collection[str]) -> list[str]:
    return _lines(spelling("\n".join(names)), names)


def genes_of(names: Collection[str]) -> list[str]:
    return _lines(gene_of("\n".join(names)), names)


def transcripts_of(names: Collection[str]) -> list[str]:
    return _lines(_rewritten(unwrapped("\n".join(names)), _ORF_MARK), names)


def without_isoform_marks(names: Collection[str]) -> list[str]:
    """The gene of each unwrapped ID, as the file would write it."""
    return _lines(_rewritten("\n".join(names), _ISOFORM_MARKS), names)

"""Cleaning a sequence and naming it. Every key in every store depends on both."""

import hashlib
import re

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"  # PSI-BLAST's column order
MAX_RESIDUES = 100_000  # titin has about 35,000

# PSI-BLAST, ESM-2 and ProtT5 each treat these letters differently; X is what they share.
_RARE_TO_X = str.maketrans("UOBZJ", "XXXXX")
_NOT_SEQUENCE = re.compile(r"[\s\d.~\u200b\ufeff-]+")
_NOT_A_LETTER = re.compile("[^A-Z]")
_NUCLEOTIDES = re.compile("[ACGTNX]+")
_SHORTEST_RECOGNISABLE_DNA = 30

LOOKS_LIKE_DNA = "looks like DNA or RNA"


def clean(raw: str) -> str:
    """Upper case, with no whitespace, numbering, gaps or final stop, and rare letters as X."""
    return _NOT_SEQUENCE.sub("", raw).upper().rstrip("*").translate(_RARE_TO_X)


def problem_with(sequence: str) -> str:
    """Why a cleaned sequence is not a usable protein, or the empty string."""
    if not sequence:
        return "empty sequence"
    if len(sequence) > MAX_RESIDUES:
        return f"longer than the limit of {MAX_RESIDUES:,} residues"
    if stray := _NOT_A_LETTER.search(sequence):
        what = "stop codon" if stray[0] == "*" else f"character {stray[0]!r}"
        return f"{what} at position {stray.start() + 1}"
    if not sequence.strip("X"):
        return "no known residue"
    if len(sequence) >= _SHORTEST_RECOGNISABLE_DNA and _NUCLEOTIDES.fullmatch(sequence):
        return LOOKS_LIKE_DNA
    return ""


def sequence_key(sequence: str) -> str:
    return hashlib.sha256(sequence.encode()).hexdigest()[:32]


def pair_key(first: str, second: str) -> str:
    """The same for either order."""
    return "+".join(sorted((first, second)))


def proteins_in(key: str) -> list[str]:
    """The two sequence keys of a pair, or the one of a protein."""
    return key.split("+")

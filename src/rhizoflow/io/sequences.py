"""Cleaning a sequence and naming it. Every key in every store depends on both."""

import hashlib
import re
from collections import Counter

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"  # PSI-BLAST's column order
MIN_RESIDUES = 11  # the shortest that a model may be trained on
MAX_RESIDUES = 100_000  # titin has about 35,000

LOOKS_LIKE_DNA = "looks like DNA or RNA"

# PSI-BLAST, ESM-2 and ProtT5 each treat these letters differently; X is what they share.
_RARE_LETTERS = "UOBZJ"
_AMINO_ACID_BYTES = AMINO_ACIDS.encode()
_NOT_SEQUENCE = re.compile(r"[\s\d.~\u200b\ufeff-]+")
_NOT_A_LETTER = re.compile("[^A-Z]")
_PLACEHOLDER = re.compile("sequence|available|found|error|unknown", re.IGNORECASE)
_LONGEST_PLACEHOLDER = 200
_NEARLY_ALL = 0.9
_SHORTEST_INEXACT_DNA = 30  # shorter peptides can be nine tenths A, C, G, T and N


def _is_letters(text: str) -> bool:
    return text.isascii() and text.encode().isalpha()  # bytes are several times faster


def clean(raw: str) -> str:
    """Upper case, with no whitespace, numbering, gaps or final stop, and rare letters as X."""
    letters = raw.replace("\n", "").rstrip("*")
    if not _is_letters(letters):
        letters = _NOT_SEQUENCE.sub("", letters).rstrip("*")
    letters = letters.upper()
    for rare in _RARE_LETTERS:
        letters = letters.replace(rare, "X")
    return letters


def is_ordinary(letters: str) -> bool:
    """Whether this is a usable protein as it stands. Nearly all are, and this is quick to tell."""
    return (
        MIN_RESIDUES <= len(letters) <= MAX_RESIDUES
        and not letters.encode().translate(None, _AMINO_ACID_BYTES)
        and _is_varied(letters)
    )


def _is_varied(sequence: str) -> bool:
    """A sample of its residues shows that it is neither DNA nor one repeated residue."""
    return len(set(sequence[:: len(sequence) // 32 + 1])) > 10


def is_prose(raw: str) -> bool:
    """Whether this is a message, such as BioMart's `Sequence unavailable`."""
    if len(raw) > _LONGEST_PLACEHOLDER:
        return False
    rare_letters = sum(map(raw.upper().count, _RARE_LETTERS))
    if not rare_letters or set(raw.upper()) <= set("ACGUN \n"):
        return False
    is_sentence = " " in raw.strip() and not raw.isupper() and rare_letters > len(raw) / 10
    return is_sentence or bool(_PLACEHOLDER.search(raw))


def problem_with(sequence: str) -> str:
    """Why a cleaned sequence is not a usable protein, or the empty string."""
    if not sequence:
        return "empty sequence"
    if len(sequence) > MAX_RESIDUES:
        return f"longer than the limit of {MAX_RESIDUES:,} residues"
    if not _is_letters(sequence) and (stray := _NOT_A_LETTER.search(sequence)):
        what = "stop codon" if stray[0] == "*" else f"character {stray[0]!r}"
        return f"{what} at position {stray.start() + 1}"
    if len(sequence) < MIN_RESIDUES:
        return f"shorter than {MIN_RESIDUES} residues"
    unknown = sequence.count("X") if "X" in sequence else 0
    if unknown > len(sequence) / 2:
        return "mostly unknown residues (X)"
    if _is_varied(sequence):
        return ""
    counts = Counter(sequence)
    commonest, repeats = counts.most_common(1)[0]
    if repeats >= _NEARLY_ALL * len(sequence):
        return f"one repeated residue ({commonest})"
    share_of_bases = sum(counts[letter] for letter in "ACGTNX") / len(sequence)
    needed = _NEARLY_ALL if len(sequence) >= _SHORTEST_INEXACT_DNA else 1
    return LOOKS_LIKE_DNA if share_of_bases >= needed else ""


def sequence_key(sequence: str) -> str:
    return hashlib.sha256(sequence.encode()).hexdigest()[:32]


def pair_key(first: str, second: str) -> str:
    """The same for either order."""
    return "+".join(sorted((first, second)))


def proteins_in(key: str) -> list[str]:
    """The two sequence keys of a pair, or the one of a protein."""
    return key.split("+")

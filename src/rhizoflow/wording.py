"""Small pieces of English."""

from collections.abc import Iterable

_PROPER_NAMES = {"arabidopsis", "brachypodium", "lotus", "medicago", "setaria"}


def species_name(key: str) -> str:
    """As it stands inside a sentence: Arabidopsis, rice, Zea mays."""
    name = key.replace("_", " ")
    return name.capitalize() if name in _PROPER_NAMES else name


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def series(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}"


def is_or_are(count: int) -> str:
    return "is" if count == 1 else "are"


def was_or_were(count: int) -> str:
    return "was" if count == 1 else "were"


def positive(tissue: str, is_specific: bool = True) -> str:
    """What a call says that a gene is. A model of several tissues joins them with commas."""
    if not tissue:
        return "positive"
    return f"{tissue.replace(', ', '- or ')}-{'specific' if is_specific else 'associated'}"

"""What the words of a heading say about its column."""

import re
from collections.abc import Sequence
from functools import cache

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+|\d+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")

_PARTS = "tip|hair|cap|zone|apex|meristem|cortex|whole|primary|lateral|crown|seminal|young|mature"


@cache
def words_of(text: str) -> Words:
    """In lower case and the singular: `RootTips_2` gives root, tip, 2."""
    words = _WORD.findall(_CAMEL_HUMP.sub(" ", text).lower().replace("leaves", "leaf"))
    return tuple(word.removesuffix("s") or word for word in words)


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


_NEGATIONS = vocabulary("non not no without minus except excluding")
UNITS = ("tpm", "fpkm", "rpkm", "cpm", "rpm")  # the best first
ORGANS = vocabulary(
    "root leaf shoot stem flower fruit seed seedling pollen anther pistil petal sepal stamen "
    "carpel ovule silique embryo endosperm internode node nodule tassel ear silk husk pod tuber "
    "cotyledon hypocotyl meristem inflorescence panicle spike spikelet grain kernel bud callus "
    "xylem phloem petiole rosette sperm egg"
)


def without(words: Words, unwanted: Sequence[str] | frozenset[str]) -> Words:
    return tuple(word for word in words if word not in unwanted)


def names_tissue(heading: str, tissue: str) -> bool:
    """`RootTip`, `roottip` and `Lateral roots` name the root. `non-root` and `rootstock` do not."""
    words = words_of(heading)
    spelling = re.compile(f"({_PARTS})?{re.escape(''.join(words_of(tissue)))}({_PARTS})?")
    for start in range(len(words)):
        phrases = ("".join(words[start:end]) for end in range(start + 1, len(words) + 1))
        is_negated = start > 0 and words[start - 1] in _NEGATIONS
        if not is_negated and any(map(spelling.fullmatch, phrases)):
            return True
    return False

"""Columns whose headings say that they hold no tissue's expression."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

_WORD = re.compile(r"[^\W\d_]+|\d+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")

_PARTS = "tip|hair|cap|zone|apex|meristem|cortex|whole|primary|lateral|crown|seminal|young|mature"


@cache
def words_of(text: str) -> tuple[str, ...]:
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


def without(words: tuple[str, ...], unwanted: Sequence[str] | frozenset[str]) -> tuple[str, ...]:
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


# Each of these words tells by itself.
_COMPARISONS = vocabulary(
    "ratio fold foldchange logfc lfc pvalue pval qvalue qval padj fdr zscore tau specificity "
    "enrichment versus percentile rank conf stdev stderr variance entrez entrezgene entrezid"
)
_COMPARISON_PHRASES = re.compile(r"\b(log \d+ fc|[pq] value|z score|\w+ v \w+)\b")
_LOG_BASE = re.compile(r"log \d+")
# These tell when a heading has no other word: `mean TPM` is no tissue, but `leaf mean` is.
_PROPERTIES = vocabulary(
    "id chr chrom chromosome start end stop position pos strand length len width size bp kb aa "
    "gc exons introns isoforms coverage index row number no taxid tss score stat"
)
_SUMMARIES = vocabulary(
    "mean average avg ave median max maximum min minimum sum total sd std se sem var cv fc"
)
_FILLERS = vocabulary(
    "gene transcript protein cds effective eff base all overall across of in per other tissues "
    "samples expression expr level value content percent count num n log name ncbi"
) | set(UNITS)
# These tell beside the tissue's own column: `leaf SD` beside `leaf LD` is a short day.
_MEASURES = vocabulary(
    "sd std se sem err error var cv ci lo hi low high lower upper min max sum total 95 n fc z p q "
    "log 2 10 counts reads raw num est length percent pct share fraction score status"
)
_AMBIGUOUS_MEASURES = vocabulary("2 10 95 n p low high lower upper total")
_QUANTITIES = vocabulary("log num est raw reads counts") | set(UNITS)
_CENTRES = vocabulary("mean average avg median")


def ruled_out_by_heading(headings: Sequence[str]) -> dict[int, str]:
    """Why each such column is left out, by its position."""
    reasons = {}
    tissues = {without(words_of(heading), _CENTRES | set(UNITS)) for heading in headings}
    replicate_counts = Counter(map(_without_replicate, map(words_of, headings)))
    replicated = {tissue for tissue, count in replicate_counts.items() if tissue and count > 1}
    tissues |= replicated
    for column, heading in enumerate(headings):
        words = words_of(heading)
        if _CENTRES.intersection(words) and without(words, _CENTRES | set(UNITS)) in replicated:
            reasons[column] = "a summary of its tissue's replicates"
        elif reason := _reason(words, tissues) or _ratio(heading, tissues):
            reasons[column] = reason
    return _second_units(headings, reasons) | reasons


def _without_replicate(words: tuple[str, ...]) -> tuple[str, ...]:
    """The tissue of `leaf rep 2` or `leaf 2`. Nothing, if the heading ends in no number."""
    plain = without(words, UNITS)
    return without(plain[:-1], ("rep", "replicate", "r")) if plain and plain[-1].isdigit() else ()


def _reason(words: tuple[str, ...], tissues: set[tuple[str, ...]]) -> str:
    if _COMPARISONS.intersection(words) or _COMPARISON_PHRASES.search(" ".join(words)):
        return "a statistic or an ID"
    if words and not without(words, _QUANTITIES):
        return "a unit, where a tissue's name is needed"
    telling = without(words_of(_LOG_BASE.sub("log", " ".join(words))), _FILLERS)
    if words == ("gc",) or (words == ("end",) and ("start",) not in tissues):
        return ""  # guard cells and endosperm, unless their numbers say otherwise
    if (telling and not without(telling, _PROPERTIES)) or words[:1] == ("unnamed",):
        return "a property of the gene"
    is_tally = len(words) > 1 and not telling and words[0] in ("n", "num")
    if is_tally or (telling and not without(telling, _SUMMARIES)):
        return "a summary of other columns"
    plain = without(words, UNITS)
    for cut in range(1, len(plain)):
        for tissue, measure in ((plain[:cut], plain[cut:]), (plain[cut:], plain[:cut])):
            is_measure = not without(measure, _MEASURES) and without(measure, _AMBIGUOUS_MEASURES)
            if is_measure and tissue in tissues:
                return "another measure of its tissue"
    return ""


def _ratio(heading: str, tissues: set[tuple[str, ...]]) -> str:
    """`shoot/root`, but not `Pericarp/Aleurone`, which is one sample."""
    sides = [without(words_of(side), UNITS) for side in re.split("[/:]", heading)]
    are_columns = all(side in tissues for side in sides)
    are_organs = ("root",) in sides and all(ORGANS.issuperset(side) for side in sides)
    return "a ratio" if len(sides) == 2 and all(sides) and (are_columns or are_organs) else ""


def _second_units(headings: Sequence[str], ruled_out: dict[int, str]) -> dict[int, str]:
    """Of `root TPM` and `root FPKM`, the second."""
    present = {words_of(name) for column, name in enumerate(headings) if column not in ruled_out}
    reasons = {}
    for column, words in enumerate(map(words_of, headings)):
        for rank, unit in enumerate(UNITS):
            respelt = (
                tuple(better if word == unit else word for word in words) for better in UNITS[:rank]
            )
            if unit in words and present.intersection(respelt):
                reasons[column] = "its tissue in another unit"
    return reasons

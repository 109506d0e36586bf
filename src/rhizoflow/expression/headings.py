"""What a heading says about its column. Alone, it never decides that one is left out or merged."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from rhizoflow.genes.headings import is_id_heading

# Words part at any other character, and at the humps of `RootTip` and `CKRoot`.
_WORD = re.compile(r"[^\W\d_]+|\d+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Za-z])(?=[A-Z][a-z]{2})")


@cache
def words_of(text: str) -> tuple[str, ...]:
    """In lower case and the singular: `RootTips_2` gives root, tip, 2."""
    words = _WORD.findall(_HUMP.sub(" ", text).lower().replace("leaves", "leaf"))
    return tuple(word.removesuffix("s") or word for word in words)


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


UNITS = ("tpm", "fpkm", "rpkm", "cpm", "rpm")  # the best first
_UNIT_WORDS = dict.fromkeys(["log", "rlog", "vst"], "log") | {unit: unit for unit in UNITS}
_UNIT_WORDS |= {"million": "cpm"} | dict.fromkeys(["count", "read", "bam"], "counts")
_WHOLE_ORGANS = _vocabulary("root leaf shoot stem flower fruit seed nodule")
_ORGANS = _WHOLE_ORGANS | _vocabulary(
    "seedling pollen anther pistil petal sepal stamen carpel ovule silique embryo endosperm node "
    "internode tassel ear silk husk pod tuber cotyledon hypocotyl epicotyl meristem inflorescence "
    "panicle spike spikelet grain kernel bud callus xylem phloem petiole rosette sperm egg "
    "suspensor aleurone sheath blade apex apices tiller coleoptile stigma ovary peduncle "
    "pericarp peel bark wood"
)
# What is written onto an organ's name, as in `taproot` and `roottip`.
_PARTS = "tip|hair|cap|zone|apex|meristem|cortex|whole|primary|lateral|crown|seminal|tap|young"
# What denies the organ that it stands by, as in `w/o root` and `root-free`.
_NOT_BEFORE = "non|not|no|without|w o|minus?|except|excluding|than|above"
_NOT_AFTER = "free|removed"
_STATISTICS = _vocabulary(
    "ratio fold foldchange logfc lfc pvalue pval qvalue qval padj fdr zscore tau specificity "
    "enrichment versus percentile rank conf stdev stderr variance entrez entrezgene entrezid"
)
# These also occur in tissues' headings, as in `Glycine max` and `leaf SD`, which is a short day.
_MEASURES = _vocabulary(
    "id chr chrom chromosome start end stop position strand length len width size gc exon index "
    "number score stat max maximum min minimum sum total sd std se sem err error var cv ci lo hi "
    "lower upper fc log count reads percent pct share fraction unnamed"
)
_CENTRES = _vocabulary("mean average avg median")
_FILLERS = _vocabulary(
    "gene transcript effective eff est num raw base all of sample expression content rep"
)
_ACCESSION = re.compile(r"[sedc]r[rxs]\d{4,}|gsm\d{4,}|sam[ned][a-z]?\d{4,}", re.IGNORECASE)

_START = r"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))"  # of a word
_UNIT = re.compile(rf"{_START}({'|'.join(UNITS)})(?![a-z])|([._]sorted)?\.bam$", re.IGNORECASE)
_REPLICATE = re.compile(
    rf"{_START}((bio(logical)?|tech(nical)?)?[ _.-]?rep(l|licate)?[ _.#-]*(\d+|[a-f]|i+)|br\d)"
    r"(?![a-z\d])",
    re.IGNORECASE,
)
_MADE_UNIQUE = re.compile(r"\.+\d+$")  # what R and pandas add to a repeated heading
_TIMES = "zone|stage|day|week|hour|time|section|segment|layer|position|phase|da[pisfg]"
# A stage, an age or a range is matched first, so that its number is not taken for a counter.
_COUNTER = re.compile(
    rf"(?P<stage>\d+([.-]\d+)?( ?[dhw]|[ _-]?({_TIMES}|hr|[dh]p[ait]|min|[cmu]m)s?)(?![a-z])"
    rf"|{_START}v[12]?\d(?!\d)|(?<!\d)([3-9]|\d\d)[_-]([4-9]|\d\d)(?!\d))"
    rf"|{_START}(?P<series>{_TIMES})[ _-]?(?P<member>\d+)"
    rf"|{_ACCESSION.pattern}|({_START}[a-z])?\d+|{_START}([a-f]|i+|iv)(?![a-z\d])",
    re.IGNORECASE,
)


def names_tissue(heading: str, tissue: str) -> bool:
    """`CKRoot`, `taproot` and `Lateral roots` name the root. `non-root` and `rootstock` do not."""
    words, name = words_of(heading), "".join(words_of(tissue))
    spelling = re.compile(f"({_PARTS})?{re.escape(name)}({_PARTS})?")
    return any(
        spelling.fullmatch("".join(words[start:end]))
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
        if words[start - 1 : start] != ("non",)
    )


def is_target(heading: str, targets: Sequence[str]) -> bool:
    return any(names_tissue(heading, target) for target in targets)


def names_organ(heading: str) -> bool:
    return not _ORGANS.isdisjoint(words_of(heading))


def holds_target(heading: str, targets: Sequence[str]) -> str:
    """The target whose letters it holds anywhere, or which it abbreviates as `Nod` does."""
    words = words_of(heading)
    for target in targets:
        name = "".join(words_of(target))
        unknown = set(words) - _ORGANS - set(words_of(target))
        is_short = any(name.startswith(word) for word in unknown if len(word) > 2)
        if is_short or (len(name) > 2 and name in "".join(words)):
            return target
    return ""


def rename_if_ambiguous(heading: str, targets: Sequence[str]) -> str:
    """If it may or may not be a target's, a name that says the likelier. Otherwise nothing."""
    words = words_of(heading)
    wanted = {word for target in targets for word in words_of(target)}
    name = "|".join(wanted)
    denial = re.search(rf"\b(({_NOT_BEFORE}) ({name})|({name}) ({_NOT_AFTER}))\b", " ".join(words))
    rivals = _WHOLE_ORGANS.intersection(words) - wanted
    without_target = " ".join(word for word in words if not holds_target(word, sorted(wanted)))
    if is_target(heading, targets):
        # A root nodule is surely a nodule, and a flower bud a bud, but is the first a root?
        if rivals and wanted & _WHOLE_ORGANS.intersection(words) - {"nodule"}:
            return without_target
        return f"non-{targets[0]} {without_target}" if denial else ""
    # A seedling is known to be no seed, and `non-root` no root.
    unknown = [word for word in words if word not in _ORGANS or wanted.isdisjoint(_ORGANS)]
    if (denial and denial[2] == "non") or not (target := holds_target(" ".join(unknown), targets)):
        return ""
    return without_target if rivals else f"{target} ({heading})"


def _core(heading: str) -> frozenset[str]:
    """The words that may name its tissue."""
    words = frozenset(words_of(_ACCESSION.sub(" ", heading)))
    return frozenset(filter(str.isalpha, words)) - _MEASURES - _CENTRES - _FILLERS - set(UNITS)


def names_nothing(heading: str) -> bool:
    return not _core(heading)


def said_not_to_be_tissues(headings: Sequence[str]) -> dict[int, str]:
    """What each such column seems to be instead, by its position."""

    def distance(heading: str) -> tuple[bool, bool, int]:
        """How far it is from plain expression: `leaf`, `leaf mean`, `leaf SD`."""
        words = set(words_of(heading))
        unit = max((rank for rank, name in enumerate(UNITS) if name in words), default=0)
        return bool(words & _MEASURES), bool(words & _CENTRES), unit

    plainest = {
        _core(name): distance(name) for name in sorted(headings, key=distance, reverse=True)
    }
    kinds = {}
    for column, heading in enumerate(headings):
        core, sides = _core(heading), [_core(side) for side in re.split("[/:]", heading)]
        is_ratio = len(sides) == 2 and all(side and side in plainest for side in sides)
        if is_ratio or core & _STATISTICS or re.search(r"(?i)(?<![a-z])(vs|[pq].value)", heading):
            kinds[column] = "a statistic"
        elif is_id_heading(heading) or (not core and any(distance(heading)[:2])):
            kinds[column] = "a property or a summary of the gene"
        elif core and distance(heading) > plainest[core]:
            kinds[column] = "another measure of its tissue"
    return kinds


def are_surely_tissues(headings: Sequence[str], targets: Sequence[str]) -> list[bool]:
    """Each names an organ, and does not qualify another heading as `leaf spread` does `leaf`."""
    cores = set(map(_core, headings)) - {frozenset()}
    return [
        (names_organ(heading) or is_target(heading, targets))
        and _MEASURES.isdisjoint(words_of(heading))
        and not any(core < _core(heading) - set(_PARTS.split("|")) for core in cores)
        for heading in headings
    ]


def unit_named(heading: str) -> str:
    """`log`, one of `UNITS`, `counts` or nothing."""
    return next((unit for word, unit in _UNIT_WORDS.items() if word in words_of(heading)), "")


def says_replicate(heading: str) -> bool:
    return bool(_REPLICATE.search(heading))


def without_replicate(heading: str, headings: Sequence[str]) -> str:
    """`leaf` for `leaf_rep2_TPM`, and for `leaf.1` beside `leaf`."""
    if (repeated := _MADE_UNIQUE.sub("", heading)) in headings:
        heading = repeated
    return _tidied(_REPLICATE.sub("", _UNIT.sub("", heading)), heading)


def without_counters(name: str) -> str:
    """`root 5 days` for `root 5 days S2`. A counter may be a replicate's, or a stage's."""
    return _tidied(
        _COUNTER.sub(lambda at: at[0] if at["stage"] or at["series"] else "", name), name
    )


def split_last_counter(name: str) -> tuple[str, str]:
    """`B73 leaf` and `2` for `B73 leaf 2` or `B73 leaf R2`. T1 and T2 may as well be times."""
    for found in reversed(list(_COUNTER.finditer(name))):
        if not found["stage"]:
            stem = name[: found.start()] + (found["series"] or "") + name[found.end() :]
            return _tidied(stem, name), (found["member"] or found[0]).lower().lstrip("r0")
    return name, ""


def grouped(names: Iterable[str]) -> dict[str, list[int]]:
    """The positions of each name, whatever its case and spacing."""
    spelling_of: dict[str, str] = {}
    groups: dict[str, list[int]] = {}
    for column, name in enumerate(names):
        key = " ".join(name.casefold().replace("_", " ").split())
        groups.setdefault(spelling_of.setdefault(key, name), []).append(column)
    return groups


def _tidied(shortened: str, whole: str) -> str:
    if shortened == whole:
        return whole
    return re.sub(r"\(\s*\)|\[\s*\]|(?<=[ _.])[ _.]+", "", shortened).strip(" _.,:#-") or whole

"""Which columns are replicates of one tissue."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import Numbered
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.evidence import ENOUGH_GENES
from rhizoflow.expression.headings import UNITS, vocabulary, words_of

Groups = dict[str, list[int]]  # the columns of each tissue

_WORD_START = r"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))"
_UNIT = re.compile(rf"{_WORD_START}({'|'.join(UNITS)})(?![a-z])|([._]sorted)?\.bam$", re.IGNORECASE)
_REPLICATE = re.compile(
    rf"{_WORD_START}((bio(logical)?|tech(nical)?)?[ _.-]?rep(l|licate)?[ _.#-]*(\d+|[a-f]|i+)"
    r"|br\d)(?![a-z\d])",
    re.IGNORECASE,
)
_MADE_UNIQUE = re.compile(r"\.+\d+$")  # what R and pandas add to a repeated heading
_NUMBERED = re.compile(
    r"(?P<tissue>.*?)([ _.-]+(r|s|sample ?)?\d\d?|(?<=[a-z])\d\d?|[ _.-]+[a-f])",
    re.IGNORECASE,
)
_SERIES = vocabulary(
    "zone stage day week hour time section segment layer position cluster phase d h t v z dap das"
)
_CLOSE = 0.5  # replicates differ less than half as much as tissues do


def group_replicates(
    path: Path, headings: Sequence[str], sample: np.ndarray, numbered: Numbered | None
) -> Groups:
    """Headings that are equal or say `rep` are replicates. A bare number may be one, or a stage."""
    names = [_tissue_name(heading, headings) for heading in headings]
    marked = _grouped(names)
    by_number = _grouped(map(_without_number, names))
    # In `root zone 1, root zone 2, leaf 1, leaf 2` the numbers are not those of zones.
    are_numbered_alike = len(set(map(len, by_number.values()))) == 1
    if numbered is None and (not are_numbered_alike or all(map(_is_in_series, names))):
        by_number = _grouped(
            name if _is_in_series(name) else _without_number(name) for name in names
        )
    series = {
        tissue: columns
        for tissue, columns in by_number.items()
        if len({names[column].lower() for column in columns}) > 1
    }
    if numbered == "tissues" or not series:
        return marked
    if numbered is None and not _are_replicates(path, headings, sample, series, by_number):
        return marked
    tissue_of = {column: tissue for tissue, columns in series.items() for column in columns}
    return _grouped(tissue_of.get(column, name) for column, name in enumerate(names))


def _tissue_name(heading: str, headings: Sequence[str]) -> str:
    if (repeated := _MADE_UNIQUE.sub("", heading)) in headings:
        heading = repeated
    name = _REPLICATE.sub("", _UNIT.sub("", heading))
    if name == heading:
        return heading
    return re.sub(r"\(\s*\)|\[\s*\]", "", name).strip(" _.,:-") or heading


def _without_number(name: str) -> str:
    match = _NUMBERED.fullmatch(name)
    return match["tissue"] if match and words_of(match["tissue"]) else name


def _is_in_series(name: str) -> bool:
    """`zone 2` and `leaf 20` are. In `root 5 days 2`, the days have their number already."""
    *before, word, number = ("", "", *words_of(name))
    is_counted = bool(before) and before[-1].isdigit()
    return (word in _SERIES and not is_counted) or (number.isdecimal() and int(number) > 12)


def _grouped(names: Iterable[str]) -> Groups:
    spelling_of: dict[str, str] = {}
    groups = defaultdict(list)
    for column, name in enumerate(names):
        groups[spelling_of.setdefault(name.lower(), name)].append(column)
    return dict(groups)


def _are_replicates(
    path: Path, headings: Sequence[str], sample: np.ndarray, series: Groups, groups: Groups
) -> bool:
    """Yes if every tissue is numbered and its columns are alike, and no if neither holds."""
    if any(_REPLICATE.search(headings[columns[0]]) for columns in series.values()):
        return False  # `leaf 1 rep 2` has said which number is the replicate's
    are_all_numbered = len(series) == len(groups)
    if len(sample) < ENOUGH_GENES or len(groups) < 2:
        return are_all_numbered
    logs = np.log1p(sample[:: len(sample) // 500 + 1])
    firsts = [columns[0] for columns in groups.values()]
    alike = {}
    for tissue, columns in series.items():
        within = np.abs(np.diff(logs[:, columns], axis=1)).mean()
        others = [column for column in firsts if column != columns[0]]
        between = np.median(np.abs(logs[:, others] - logs[:, columns[:1]]).mean(axis=0))
        alike[tissue] = within <= _CLOSE * between
    if are_all_numbered and 2 * sum(alike.values()) > len(alike):
        return True
    if not are_all_numbered and not any(alike.values()):
        return False
    example = series[max(alike, key=lambda tissue: alike[tissue] != are_all_numbered)]
    raise UserError(
        f"{path}: are {some_of(headings[column] for column in example)} replicates, to be "
        "averaged, or different tissues? Write `rep` or `stage` before each number, or in "
        "config.yaml set the table's `numbered` to `replicates` or `tissues`, "
        f"as in `expression: {{file: {path.name}, numbered: replicates}}`."
    )

"""The sample sheet of a table that has none. Where heading and numbers disagree, it has a doubt."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import ExpressionTable, Numbered
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.evidence import Evidence
from rhizoflow.expression.headings import (
    are_surely_tissues,
    is_target,
    names_nothing,
    names_organ,
    said_not_to_be_tissues,
    says_replicate,
    split_counters,
    without_replicate,
)
from rhizoflow.expression.numbers import NumberTable
from rhizoflow.expression.samples import Sample

Groups = dict[str, list[int]]  # the columns of each name


def find_tissues(
    path: Path, table: NumberTable, settings: ExpressionTable, targets: Sequence[str]
) -> list[Sample]:
    """A sample for each column, with its heading for its tissue unless it is none."""
    samples = [Sample(heading, heading) for heading in table.headings]
    for column, sample in enumerate(samples):
        if np.isnan(table.values[:, column]).all() and column not in table.faults:
            sample.leave_out("no values")
        elif not sample.heading and column and np.nansum(table.values[:, column]):
            raise UserError(
                f"{path}: the column after {table.headings[column - 1]} has numbers but no "
                "heading. Repeat a merged heading above each of its columns."
            )
        elif not sample.heading:
            sample.leave_out("no heading")
    leave_out_ignored(path, samples, settings)
    evidence = Evidence(table.values[:, [bool(sample.tissue) for sample in samples]])
    kept = [sample.heading for sample in _named(path, samples, settings.keep, "keep")]
    _judge([sample for sample in samples if sample.tissue], evidence, kept, targets)
    for sample in (samples[column] for column in table.faults):
        if sample.reason and not sample.tissue:
            sample.doubt = ""  # its cells of text bear its heading out, as `Mt` under `chr` does
    return samples


def leave_out_ignored(path: Path, samples: Sequence[Sample], settings: ExpressionTable) -> None:
    for sample in _named(path, samples, settings.ignore, "ignore"):
        sample.leave_out("`ignore` names it")


def _named(path: Path, samples: Sequence[Sample], names: Sequence[str], key: str) -> list[Sample]:
    headings = [sample.heading.lower() for sample in samples]
    if absent := [name for name in names if name.lower() not in headings]:
        raise UserError(
            f"{path}: `{key}` names {some_of(absent)}, but its columns of numbers are "
            f"{some_of((sample.heading for sample in samples), 30)}."
        )
    return [sample for sample in samples if sample.heading.lower() in map(str.lower, names)]


def _judge(
    samples: Sequence[Sample], evidence: Evidence, kept: Sequence[str], targets: Sequence[str]
) -> None:
    headings = [sample.heading for sample in samples]
    said = said_not_to_be_tissues(headings)
    is_sure = are_surely_tissues(headings, targets)
    tissues = [at for at, heading in enumerate(headings) if at not in said or heading in kept]
    # Beside a sum no tissue is the highest, so the largest columns are judged, and removed, first.
    for column in evidence.largest_first():
        sample, rest = samples[column], [other for other in tissues if other != column]
        if sample.heading in kept:
            continue
        if column in said:
            sample.leave_out(said[column])
            if not evidence.against_tissue(column, rest):
                sample.doubt = f"its heading says {said[column]}, but its numbers do not show it"
                sample.tissue = sample.heading if names_organ(sample.heading) else ""
        elif is_sure[column]:
            continue
        elif names_nothing(sample.heading):
            sample.doubt = "its heading names no tissue"
        elif evidence.is_enough and (sign := evidence.against_tissue(column, rest)):
            sample.tissue, sample.doubt, tissues = "", f"it may be no tissue, since {sign}", rest


def merge_replicates(
    samples: Sequence[Sample], evidence: Evidence, numbered: Numbered | None, targets: Sequence[str]
) -> None:
    """Give replicates one tissue. Equal headings and `rep` say so, and a bare number may."""
    headings = [sample.heading for sample in samples]
    for sample in samples:
        sample.tissue = without_replicate(sample.heading, headings)
    can_tell = evidence.is_enough and evidence.relatedness(range(len(samples)))
    for columns in grouped(sample.tissue for sample in samples).values() if can_tell else ():
        # Two joined studies repeat a heading too, so that needs more from the numbers than `rep`.
        if numbered == "replicates" or any(says_replicate(headings[at]) for at in columns):
            differ = bool(evidence.pairs_unlike(columns).any())
        else:
            differ = not evidence.pairs_alike(columns).all()
        for column in columns if differ else ():
            samples[column].doubt = "it is headed as a replicate, but differs from the others"
    if numbered != "tissues":
        _merge_numbered(samples, evidence, is_stated=numbered == "replicates")
    # `tissues` may name whole headings, such as `root_1`, which the tissue's name must then keep.
    for name, columns in grouped(sample.tissue for sample in samples).items():
        written = " + ".join(headings[column] for column in columns)
        if is_target(written, targets) and not is_target(name, targets):
            for column in columns:
                samples[column].tissue = written


def _merge_numbered(samples: Sequence[Sample], evidence: Evidence, is_stated: bool) -> None:
    groups, counts = _by_stem(samples, has_series=True)
    # Beside `leaf 1` and `leaf 2`, the numbers of `root zone 1` and `root zone 2` are no zones'.
    if is_stated or any(counts):
        loosely = _by_stem(samples, has_series=False)
        groups, counts = loosely if is_stated or all(loosely[1]) else (groups, counts)
    are_all_counted = all(counts)
    for stem, columns in groups.items():
        names = grouped(samples[column].tissue for column in columns)
        # `leaf 1 rep 2` has said which number is the replicate's.
        has_replicates = min(map(len, names.values())) > 1
        are_tissues = has_replicates or evidence.pairs_unlike(columns).all()
        if len(names) < 2 or (are_tissues and not are_all_counted and not is_stated):
            continue
        are_alike = evidence.pairs_alike(columns).all()
        is_certain = is_stated or (are_all_counted and are_alike)
        is_likely = are_alike or (are_all_counted and len(groups) > 1 and not are_tissues)
        for column in columns:
            if is_certain or is_likely:
                samples[column].tissue = stem
            if not is_certain:
                samples[column].doubt = "it may be a replicate, or a tissue of its own"


def _by_stem(samples: Sequence[Sample], has_series: bool) -> tuple[Groups, list[bool]]:
    """The columns that differ only in their counters, and whether those of each group count up."""
    names = [sample.tissue for sample in samples]
    groups, counts = {}, []
    for columns in grouped(split_counters(name, has_series)[0] for name in names).values():
        counters = (Counter(split_counters(names[column], has_series)[1]) for column in columns)
        shared = list(reduce(and_, counters).elements())
        splits = [split_counters(names[column], has_series, shared) for column in columns]
        groups[splits[0][0]] = columns
        counts.append(_count_up(["".join(own) for _, own in splits]))
    return groups, counts


def _count_up(counters: Sequence[str]) -> bool:
    """1, 2, 3 or R1, R2, R3 or A, B, C or I, II, III. T1 and T2 may as well be times."""
    own = sorted(counter.lstrip("r0") for counter in counters)
    series = ([str(n + 1) for n in range(len(own))], list("abcdef"), ["i", "ii", "iii", "iv"])
    return len(own) > 1 and any(own == sorted(first[: len(own)]) for first in series)


def doubt_unnamed_targets(
    samples: Sequence[Sample], evidence: Evidence, targets: Sequence[str], kept: Sequence[str]
) -> None:
    """A column that names no organ, such as `RT`, may be the target under another name."""
    aimed = [at for at, sample in enumerate(samples) if is_target(sample.tissue, targets)]
    compared = [at for at in range(len(samples)) if at not in aimed] if aimed else []
    for column in compared:
        sample = samples[column]
        if not names_organ(sample.tissue) and sample.heading.lower() not in map(str.lower, kept):
            others = [at for at in compared if samples[at].tissue != sample.tissue]
            named = [at for at in others if names_organ(samples[at].tissue)]
            if evidence.is_like_targets(column, aimed, named if len(named) > 1 else others):
                sample.doubt = f"it names no organ, and its numbers are like those of {targets[0]}"


def grouped(names: Iterable[str]) -> Groups:
    """The positions of each name, whatever its case and spacing."""
    spelling_of: dict[str, str] = {}
    groups = defaultdict(list)
    for column, name in enumerate(names):
        key = " ".join(name.casefold().replace("_", " ").split())
        groups[spelling_of.setdefault(key, name)].append(column)
    return dict(groups)

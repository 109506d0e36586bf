"""The sample sheet of a table that has none. Where heading and numbers disagree, it has a doubt."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import ExpressionTable, Numbered
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression import headings
from rhizoflow.expression.evidence import Evidence
from rhizoflow.expression.headings import grouped, is_target, names_organ
from rhizoflow.expression.numbers import NumberTable
from rhizoflow.expression.samples import Sample


def by_heading(path: Path, table: NumberTable) -> list[Sample]:
    """A sample for each column, with its heading for its tissue unless it is empty."""
    samples = [Sample(heading, heading) for heading in table.headings]
    for column, sample in enumerate(samples):
        if np.isnan(table.values[:, column]).all() and not table.faults[column]:
            sample.leave_out("no values")
        elif not sample.heading and column and np.nansum(table.values[:, column]):
            raise UserError(
                f"{path}: the column after {table.headings[column - 1]} has numbers but no "
                "heading. Repeat a merged heading above each of its columns."
            )
        elif not sample.heading:
            sample.leave_out("no heading")
    return samples


def keep_and_ignore(path: Path, samples: Sequence[Sample], settings: ExpressionTable) -> None:
    for key, names in (("keep", settings.keep), ("ignore", settings.ignore)):
        for name in names:
            named = [sample for sample in samples if sample.heading.lower() == name.lower()]
            if not named:
                found = some_of((sample.heading for sample in samples), 30)
                raise UserError(f"{path}: `{key}` names {name}, but its numbers are under {found}.")
            for sample in named:
                sample.is_kept = key == "keep"
                if key == "ignore":
                    sample.leave_out("`ignore` names it")


def leave_out_other_measures(
    samples: Sequence[Sample], table: NumberTable, targets: Sequence[str]
) -> None:
    names = [sample.tissue for sample in samples]
    evidence = Evidence(np.where(list(map(bool, names)), table.values, 0))
    said = headings.said_not_to_be_tissues(names)
    is_sure = headings.are_surely_tissues(names, targets)
    tissues = [at for at, name in enumerate(names) if name and at not in said]
    # Beside a sum no tissue is the highest, so the largest columns are judged, and removed, first.
    for column in evidence.largest_first():
        sample, rest = samples[column], [other for other in tissues if other != column]
        if sample.is_kept or not sample.tissue:
            continue
        if is_sure[column] and column not in said:  # an organ may be as odd as pollen, but no sum
            sign = evidence.of_a_sum(column, [other for other in rest if is_sure[other]])
        else:
            sign = evidence.against_tissue(column, rest)
        if column in said:
            sample.leave_out(said[column])
            if not sign and not table.faults[column]:  # text bears it out too, as `Mt` under `chr`
                sample.doubt = f"its heading says {said[column]}, but its numbers do not show it"
                sample.tissue = sample.heading if names_organ(sample.heading) else ""
        elif headings.names_nothing(sample.heading) and not is_sure[column]:
            sample.doubt = "its heading names no tissue"
        elif sign and evidence.is_enough:
            sample.tissue, sample.doubt, tissues = "", f"it may be no tissue, since {sign}", rest


def merge_replicates(
    samples: Sequence[Sample], evidence: Evidence, numbered: Numbered | None, targets: Sequence[str]
) -> None:
    """Give replicates one tissue. Equal headings and `rep` say so, and a bare number may."""
    written = [sample.heading for sample in samples]
    for sample in samples:
        sample.tissue = headings.without_replicate(sample.heading, written)
    for columns in grouped(sample.tissue for sample in samples).values():
        # Two joined studies repeat a heading too, so that needs more from the numbers than `rep`.
        if numbered == "replicates" or any(headings.says_replicate(written[at]) for at in columns):
            differ = bool(evidence.pairs_unlike(columns).any())
        else:
            differ = not evidence.are_alike(columns)
        for column in columns if differ and evidence.is_of_any_genes else ():
            samples[column].doubt = "it is headed as a replicate, but differs from the others"
    if numbered != "tissues":
        _merge_numbered(samples, evidence, is_stated=numbered == "replicates")
    # `tissues` may name whole headings, such as `root_1`, which the tissue's name must then keep.
    for name, columns in grouped(sample.tissue for sample in samples).items():
        whole = " + ".join(written[column] for column in columns)
        for column in columns if is_target(whole, targets) and not is_target(name, targets) else ():
            samples[column].tissue = whole


def _merge_numbered(samples: Sequence[Sample], evidence: Evidence, is_stated: bool) -> None:
    names = [sample.tissue for sample in samples]
    counted = _counted_stems(names)
    # `root zone 1` and `root zone 2` are zones, unless they stand beside `leaf 1` and `leaf 2`.
    if not is_stated and all(headings.without_counters(name) == name for name in counted):
        counted = {}
    are_all_counted = counted.keys() == set(names)
    stems = (counted.get(name) or headings.without_counters(name) for name in names)
    for stem, columns in grouped(stems).items():
        sizes = [len(same) for same in grouped(names[column] for column in columns).values()]
        # `leaf 1 rep 2` has said which number is the replicate's.
        are_tissues = min(sizes) > 1 or evidence.pairs_unlike(columns).all()
        if len(sizes) == 1 or (are_tissues and not are_all_counted and not is_stated):
            continue
        are_alike = evidence.are_alike(columns)
        for column in columns:
            if is_stated or ((are_all_counted or are_alike) and not are_tissues):
                samples[column].tissue = stem
            if not is_stated and not (are_all_counted and are_alike):
                samples[column].doubt = "it may be a replicate, or a tissue of its own"


def _counted_stems(names: Sequence[str]) -> dict[str, str]:
    """The stem of each name that is one of 1, 2, 3 or A, B, C or I, II, III."""
    stems, counters = zip(*map(headings.split_last_counter, names), strict=True)
    counted: dict[str, str] = {}
    for stem, columns in grouped(stems).items():
        own = sorted(counters[column] for column in columns)
        series = ([str(n + 1) for n in range(len(own))], list("abcdef"), ["i", "ii", "iii", "iv"])
        if len(own) > 1 and any(own == sorted(each[: len(own)]) for each in series):
            counted |= {names[column]: stem for column in columns}
    return counted


def doubt_unnamed_targets(
    samples: Sequence[Sample], evidence: Evidence, targets: Sequence[str]
) -> None:
    """A column that names no organ, such as `RT`, may be the target under another name."""
    aimed = [at for at, sample in enumerate(samples) if is_target(sample.tissue, targets)]
    compared = {at: sample for at, sample in enumerate(samples) if aimed and at not in aimed}
    named = [at for at, sample in compared.items() if names_organ(sample.tissue)]
    for column, sample in compared.items():
        if column not in named and not sample.is_kept:
            others = [at for at in compared if samples[at].tissue != sample.tissue]
            if evidence.is_like_targets(column, aimed, named if len(named) > 1 else others):
                sample.doubt = f"it names no organ, and its numbers are like those of {targets[0]}"

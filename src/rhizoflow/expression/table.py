"""An expression table as genes by tissues."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.config.expression import ExpressionTable, Unit
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression import columns, units
from rhizoflow.expression.evidence import Evidence, has_gaps_of_a_join
from rhizoflow.expression.headings import grouped, holds_target, is_target, rename_if_ambiguous
from rhizoflow.expression.numbers import NumberTable, read_numbers
from rhizoflow.expression.reading import Reading, Tissue
from rhizoflow.expression.samples import Sample, read_samples
from rhizoflow.genes.identifiers import GeneFinder, no_gene
from rhizoflow.genes.spellings import gene_of, genes_of


@dataclass(frozen=True)
class Expression:
    """With a `doubt`, the doubtful columns stand as they were written, and are only fit to show."""

    path: Path
    genes: list[str]  # as the finder calls them. One that it does not know keeps its written name
    names: list[str]  # as the table writes them, or the gene's ID if it has several rows
    is_known: np.ndarray  # [gene]
    tissues: list[Tissue]
    values: np.ndarray  # [gene, tissue], on a linear scale. NaN is unmeasured
    left_out: list[tuple[str, str]]  # the heading of a column, and the reason
    notes: list[tuple[str, str]] = field(default_factory=list)  # for the `reading`
    doubt: str = ""
    samples: list[Sample] = field(default_factory=list)  # the best reading of each column

    @property
    def reading(self) -> Reading:
        return Reading(self.path.name, self.tissues, self.left_out, self.notes)

    @property
    def is_target(self) -> np.ndarray:
        return np.array([tissue.is_target for tissue in self.tissues])

    @property
    def target_values(self) -> np.ndarray:
        return np.asarray(self.values[:, self.is_target])

    @property
    def other_values(self) -> np.ndarray:
        return np.asarray(self.values[:, ~self.is_target])

    @property
    def preference(self) -> np.ndarray:
        """By gene. NaN where either side is unmeasured, or the table is in doubt."""
        if self.doubt:
            return np.full(len(self.genes), np.nan)
        return preference(self.target_values, self.other_values)

    @property
    def why_only_shown(self) -> str:
        """Nothing, if it is certainly a whole genome's, with a target tissue and another one."""
        if len(self.genes) < units.GENES_OF_A_GENOME:
            return f"its {len(self.genes):,} genes are not a whole genome"
        if not self.is_target.any():
            return "no column is the model's tissue"
        if self.is_target.all():
            return "it has no other tissue to compare with"
        return self.doubt


def preference(target: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The highest target tissue over the highest other. 1 is added, since low values are noise."""
    highest = [np.fmax.reduce(values, axis=1, initial=np.nan) for values in (target, other)]
    return np.asarray((highest[0] + 1) / (highest[1] + 1))


def finder_of(genes: Iterable[str]) -> GeneFinder:
    """For a species without a proteome, whose genes are known from a list such as orthogroups."""
    written = set(genes)
    last_first = sorted(written, reverse=True)
    gene_by_spelling = dict(zip(genes_of(last_first), last_first, strict=True))
    return lambda name: name if name in written else gene_by_spelling.get(gene_of(name), "")


def read_expression(
    path: Path,
    find_gene: GeneFinder = no_gene,
    targets: Sequence[str] = (),
    settings: ExpressionTable | None = None,
    sheet: Path | None = None,
) -> Expression:
    """A gene's transcripts are summed, and a tissue's replicates averaged."""
    settings = settings or ExpressionTable(file=str(path))
    table = read_numbers(path, find_gene)
    samples = read_samples(sheet, table.headings) if sheet else columns.by_heading(path, table)
    columns.keep_and_ignore(path, samples, settings)
    if not sheet:
        columns.leave_out_other_measures(samples, table, targets)
    is_read = np.array([bool(sample.tissue or sample.doubt) for sample in samples], dtype=bool)
    _check_columns(path, table, is_read)
    read = list(compress(samples, is_read))
    values, blanks = _with_blanks(table, is_read)
    stated_units = _state_units(path, read, settings.unit)
    values = units.on_linear_scale(path, values, [sample.unit for sample in read])

    likely = [sample for sample in read if sample.tissue]
    likely_values = values[:, [bool(sample.tissue) for sample in read]]
    unit_doubt = _doubt_unit(likely, likely_values)
    are_logarithms = bool(unit_doubt) and all("log" in str(sample.unit) for sample in likely)
    if likely and not sheet:
        linear = units.undo_logarithms(likely_values) if are_logarithms else likely_values
        evidence = Evidence(linear)
        columns.merge_replicates(likely, evidence, settings.numbered, targets)
        columns.doubt_unnamed_targets(likely, evidence, targets)
    _doubt_ambiguous_names(likely, targets, are_meant=bool(sheet))

    groups = grouped(sample.heading if sample.doubt else sample.tissue for sample in read)
    tissues = [
        Tissue(name, [read[at].heading for at in ats], is_target(read[ats[0]].tissue, targets))
        for name, ats in groups.items()
    ]
    means = np.column_stack([pd.DataFrame(values[:, ats]).mean(axis=1) for ats in groups.values()])
    genes, names, is_known, sums = _by_gene(table, means, find_gene, are_logarithms)
    left_out = [(sample.heading, sample.reason) for sample in compress(samples, ~is_read)]
    left_out += [(heading, "text") for heading in table.text_headings]
    doubt = "; ".join(filter(None, [_doubt_about(read), unit_doubt]))
    compared = [tissue.name for tissue in tissues if not tissue.is_target]
    notes = {
        "no target, despite the name": some_of(n for n in compared if holds_target(n, targets)),
        "genes": f"{len(genes):,}",
        "unit": stated_units or ("unknown" if unit_doubt else "taken for TPM, FPKM or CPM"),
        "empty cells": blanks,
        "sample sheet": sheet.name if sheet else "",
    }
    said = [(subject, text) for subject, text in notes.items() if text]
    return Expression(path, genes, names, is_known, tissues, sums, left_out, said, doubt, samples)


def _check_columns(path: Path, table: NumberTable, is_read: np.ndarray) -> None:
    if not is_read.any():
        raise UserError(f"{path}: no column of numbers is left to read as a tissue.")
    for column in np.flatnonzero(is_read).tolist():
        if table.faults[column]:
            raise UserError(f"{path}: {table.faults[column]}.")
        if np.isnan(table.values[:, column]).all():
            raise UserError(f"{path}: {table.headings[column]} has no values.")


def _with_blanks(table: NumberTable, is_read: np.ndarray) -> tuple[np.ndarray, str]:
    """The values, and what blanks are. Expression Atlas writes a blank in place of every zero."""
    values, is_blank = table.values[:, is_read], table.is_blank[:, is_read]
    if not (count := is_blank.sum()):
        return values, ""
    if (values == 0).any():
        return values, f"{count:,} taken for unmeasured, since the table writes its zeros"
    if has_gaps_of_a_join(values, is_blank):
        return values, f"{count:,} taken for unmeasured, since they look like the gaps of a join"
    return np.where(is_blank, 0, values), f"{count:,} taken for 0, since the table writes no zeros"


def _state_units(path: Path, samples: Sequence[Sample], unit: Unit | None) -> str:
    """Give the config's unit to every sample, and say which units are stated."""
    for sample in samples if unit else ():
        if sample.unit not in (None, unit):
            raise UserError(f"{path}: its `unit` is {unit}, but its sheet says {sample.unit}.")
        sample.unit = unit
    stated = ", ".join(dict.fromkeys(sample.unit for sample in samples if sample.unit))
    return stated and f"stated as {stated}"


def _doubt_ambiguous_names(
    samples: Sequence[Sample], targets: Sequence[str], are_meant: bool
) -> None:
    """In a sheet, names `are_meant`: one with the target's word is the target."""
    names = {sample.tissue.casefold() for sample in samples}
    for sample in samples:
        likelier = rename_if_ambiguous(sample.tissue, targets)
        if likelier and not (are_meant and is_target(sample.tissue, targets)):
            target = " or ".join(targets)
            sample.doubt = f"is {sample.tissue} {target}? If not, name its tissue without that word"
            sample.tissue = f"other {likelier}" if likelier in names else likelier


def _doubt_unit(samples: Sequence[Sample], values: np.ndarray) -> str:
    """If there is a doubt, the samples without a stated unit get their likeliest."""
    if all(sample.unit for sample in samples):
        return ""
    doubt, likeliest = units.doubt_about_unit([sample.heading for sample in samples], values)
    for sample, unit in zip(samples, likeliest, strict=False):
        sample.unit = sample.unit or unit
    return doubt


def _doubt_about(samples: Sequence[Sample]) -> str:
    doubtful = [sample for sample in samples if sample.doubt]
    if not doubtful:
        return ""
    first, *rest = doubtful
    more = f", like {some_of((sample.heading for sample in rest), 3)}" if rest else ""
    return f"the column {first.heading} is in doubt ({first.doubt}){more}"


def _by_gene(
    table: NumberTable, values: np.ndarray, find_gene: GeneFinder, are_logarithms: bool
) -> tuple[list[str], list[str], np.ndarray, np.ndarray]:
    """The genes, their names, which are known, and the sums of their rows of `values`."""
    rows, name = pd.DataFrame(values), pd.Series(table.names, dtype=object)
    found = name.map(find_gene)
    gene = found.where(is_known := found.astype(bool), name)
    # Neither transcripts beside their gene's own row count, nor the copies that a join makes.
    is_total = name.str.upper() == gene.str.upper()
    counts = is_total == is_total.groupby(gene).transform("any")
    counts &= ~rows.assign(name=name, label=table.row_labels).duplicated()
    parts = rows.where(counts, axis=0).groupby(gene, sort=False)
    sums = parts.max() if are_logarithms else parts.sum(min_count=1)  # logarithms cannot be added
    names = name.groupby(gene, sort=False)
    shown = names.first().where(names.nunique() == 1, sums.index)
    known = is_known.groupby(gene, sort=False).any()
    return sums.index.tolist(), shown.tolist(), known.to_numpy(), sums.to_numpy(copy=True)

"""Sample sheets, which say which column of a table is which tissue."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import pandas as pd

from rhizoflow.config.expression import Unit
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.headings import UNITS
from rhizoflow.genes.headings import columns_headed, plain, with_row_numbers
from rhizoflow.io.tables.numbers import MISSING
from rhizoflow.io.tables.results import unguarded, write_table
from rhizoflow.io.tables.rows import Row, read_rows

_SAMPLE, _TISSUE, _UNIT = ["samples?", "sample ?(id|name)"], ["tissues?"], ["units?"]
_UNITS: dict[str, Unit] = {unit: unit for unit in get_args(Unit)}
_UNITS |= dict.fromkeys(UNITS, "tpm")


@dataclass
class Sample:
    """A column of numbers, and what is made of it."""

    heading: str
    tissue: str = ""  # none, if it is left out
    reason: str = ""  # why it is left out
    doubt: str = ""  # why `tissue` is only the best reading
    unit: Unit | None = None
    is_kept: bool = False  # `keep` names it

    def leave_out(self, reason: str) -> None:
        self.tissue, self.reason = "", reason


def read_samples(sheet: Path, headings: Sequence[str]) -> list[Sample]:
    """One for each heading."""
    samples = [Sample(heading, reason="no tissue in the sample sheet") for heading in headings]
    given: dict[str, str] = {}
    for line, name, tissue, unit in _sheet_rows(sheet):
        # R rewrites `leaf-1` as `leaf.1`, and people change the case.
        named = [sample for sample in samples if sample.heading == name]
        named = named or [sample for sample in samples if plain(sample.heading) == plain(name)]
        if (first := given.setdefault(name, tissue)).casefold() != tissue.casefold():
            raise UserError(f"{sheet}: {name} is given as {first} and as {tissue}.")
        if tissue.lower() in MISSING:
            continue
        if not name or len({sample.heading for sample in named}) != 1:
            raise UserError(
                f"{sheet}: line {line} has the sample {name!r}, but the table's columns of "
                f"numbers are {some_of(headings, 30)}."
            )
        if not tissue:
            raise UserError(f"{sheet}: {name} has no tissue. Write `none` to leave it out.")
        if unit not in ("", *_UNITS, *MISSING):
            raise UserError(
                f"{sheet}: line {line} has the unit {unit}, not {some_of(get_args(Unit), 9)}."
            )
        for sample in named:
            sample.tissue, sample.reason, sample.unit = tissue, "", _UNITS.get(unit)
    return samples


def _sheet_rows(sheet: Path) -> list[tuple[int, str, str, str]]:
    """The line, sample, tissue and unit of each."""

    def is_heading(row: Row) -> bool:
        return all(columns_headed(row.cells, name) for name in (_SAMPLE, _TISSUE))

    rows = read_rows(sheet, is_heading)
    top = next(filter(is_heading, rows), None)
    if top is None:
        raise UserError(
            f"{sheet}: a sample sheet needs the columns `sample` and `tissue`, but this starts "
            f"with {some_of(rows[0].cells)}."
        )
    body = rows[rows.index(top) + 1 :]
    headings = with_row_numbers(top.cells, body)

    def cell(row: Row, patterns: list[str]) -> str:
        columns = columns_headed(headings, patterns)
        return unguarded(row.cell(columns[0])) if columns else ""

    return [
        (row.line, cell(row, _SAMPLE), cell(row, _TISSUE), cell(row, _UNIT).lower()) for row in body
    ]


def write_samples(table: Path, samples: Sequence[Sample]) -> Path:
    """Into the working folder, under a name that is free or that holds the same already."""
    rows = [
        (sample.heading, sample.tissue or "none", sample.unit, sample.doubt or sample.reason)
        for sample in samples
        if sample.heading
    ]
    frame = pd.DataFrame(rows, columns=["sample", "tissue", "unit", "note"])
    with TemporaryDirectory() as folder:
        write_table(draft := Path(folder, "draft.tsv"), frame.dropna(axis=1, how="all"))
        content = draft.read_bytes()
    stem = Path(table.name.removesuffix(".gz")).stem
    sheet = Path(f"{stem}.samples.tsv")
    for number in count(2):
        # Creating it exclusively also holds against a job that runs beside this one.
        with suppress(FileExistsError), sheet.open("xb") as file:
            file.write(content)
        if sheet.is_file() and sheet.read_bytes() == content:
            break
        sheet = Path(f"{stem}.samples-{number}.tsv")
    return sheet

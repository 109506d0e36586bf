"""Tables as Excel workbooks, in which text is stored as text and so is never converted or run."""

import io
from pathlib import Path

import pandas as pd
import xlsxwriter

MAX_ROWS = 1_048_575  # below the headings


def workbook_of(table: pd.DataFrame) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, (heading, column) in enumerate(table.reset_index(drop=True).items()):
            sheet.write_string(0, number, str(heading))
            for row, value in column.dropna().astype(object).items():
                if not isinstance(value, str):
                    sheet.write_number(row + 1, number, value)
                elif value:
                    sheet.write_string(row + 1, number, value)
    return content.getvalue()


def workbook_headings(path: Path) -> list[str]:
    """Empty if it has a second sheet, which only a user can have added."""
    from openpyxl import load_workbook

    with path.open("rb") as file:
        first, *others = load_workbook(file, read_only=True).worksheets
        return [] if others else [str(heading) for heading in next(first.values, ())]

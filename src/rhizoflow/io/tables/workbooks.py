"""Excel workbooks, as lines of tab-separated text."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import ParseError

from rhizoflow.errors import UserError
from rhizoflow.io.files.archives import ZIP_MARKS, Content, unpacked
from rhizoflow.io.files.pipes import check_size

MAX_CELLS = 20_000_000


def check_cell_count(path: Path, count: int) -> None:
    if count > MAX_CELLS:
        raise UserError(f"{path}: past the limit of {MAX_CELLS:,} cells.")


def is_workbook(path: Path, wanted: Content = Content.TABLE) -> bool:
    """By its content, since a pipe has no suffix and many an `.xls` is text."""
    with unpacked(path, wanted).open("rb") as file:
        return file.read(4) in ZIP_MARKS  # any other zip has been unpacked


def sheets_as_lines(path: Path) -> list[tuple[str, list[str]]]:
    """The name and the lines of each visible sheet that holds anything."""
    import openpyxl  # takes longer than a small prediction

    sheets = []
    try:
        with unpacked(path, Content.TABLE).open("rb") as file:
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            check_size(path, size, Content.TABLE.max_bytes)
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # programs state too small a size, formatting a huge one
                lines = _as_lines(path, sheet.values) if sheet.sheet_state == "visible" else []
                if any(line.strip('\t\r\n "') for line in lines):
                    sheets.append((sheet.title, lines))
    except (zipfile.BadZipFile, zlib.error, KeyError, ParseError) as error:
        raise UserError(f"{path}: not a readable table ({error}).") from error
    if not sheets:
        raise UserError(f"{path}: the file has no rows.")
    return sheets


def _as_lines(path: Path, rows: Iterable[tuple[object, ...]]) -> list[str]:
    text, cell_count = io.StringIO(), 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        cell_count += len(row)
        check_cell_count(path, cell_count)
        writer.writerow("" if cell is None else _as_text(cell) for cell in row)
    text.seek(0)
    return text.readlines()


def _as_text(cell: object) -> str:
    """On one line. A date, which Excel makes of symbols such as OCT1, has no time of day."""
    return " ".join(str(cell).removesuffix(" 00:00:00").splitlines())

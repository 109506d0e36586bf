"""Which lines of a table are rows, and what parts their cells."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

log = logging.getLogger(__name__)

PADDING = " \t\r\n\xa0\u202f\u3000\ufeff\u200b"

_LINES_SAMPLED = 200
_COMMENT = re.compile(r'\s*"?\s*#(?!N/A|REF!|NAME\?|VALUE!)')  # those are a formula's failures
# Excel's hint, a genome browser's settings, and the fence of text that was copied from a page.
_DIRECTIVE = re.compile(r"sep=.\s*$|track .*=|browser (position|hide|pack|full|dense) |```")
_TOTAL = re.compile(r'\s*"?(grand )?(totals?|sum):?"?\s*[\t;,]|__no_feature\b', re.IGNORECASE)
_CODE = re.compile(r"(?=\S*\d)(?![\d.,+-]+([eE][-+]?\d+)?$)\S*[A-Za-z]\S*")
_QUOTED = re.compile(r'"[^"]*"')
_FEWEST_ALIGNED_COLUMNS = 4  # fewer words may match by chance, as in a title above a list
_SPACED_FIELD = re.compile(r'" +\S|\S +"|\S +-?[\d.]+(\s|$)')


def is_code(text: str) -> bool:
    """One word of letters and digits that is no number, as records have and few headings do."""
    return bool(_CODE.fullmatch(text))


def blank_remarks(path: Path, lines: list[str], delimiter: str) -> None:
    """Comments and the totals at the end become empty lines, so that the rest keep their number."""
    heading = _commented_heading(lines, delimiter)
    for position, line in enumerate(lines):
        if position == heading:
            lines[position] = re.sub("#+", "", line, count=1)
        elif not _is_content(line):
            lines[position] = "\n"
    for position in range(max(len(lines) - 10, 2), len(lines)):
        later = (line.strip(PADDING + delimiter) for line in lines[position + 1 :])
        # HTSeq ends with several totals, each starting with two underscores.
        if _TOTAL.match(lines[position]) and all(line[:2] in ("", "__") for line in later):
            log.info(f"{path}: took line {position + 1} for a total")
            del lines[position:]
            break


def _is_content(line: str) -> bool:
    return bool(line.strip()) and not _COMMENT.match(line) and not _DIRECTIVE.match(line)


def _commented_heading(lines: Sequence[str], delimiter: str) -> int | None:
    """The position of a heading that starts with `#`, as STRING's and a genome browser's do."""
    sample = lines[:_LINES_SAMPLED]
    cells_of = [_cells(line, delimiter) for line in sample]
    content = [position for position, line in enumerate(sample) if _is_content(line)]
    first_record = next((at for at in content if any(map(is_code, cells_of[at]))), len(sample))
    for position in reversed(range(first_record)):
        line, cells = sample[position], cells_of[position]
        is_record = any(re.search(r"\d{3}|^[\d.]+$", cell) for cell in cells)
        if _COMMENT.match(line) and len(cells) > 1 and not is_record:
            # Commas and spaces also part the phrases of a remark.
            is_no_prose = delimiter == "\t" or not re.search(r"\s", line.strip("# \n"))
            fits = content[:1] == [first_record] and len(cells) == len(cells_of[first_record])
            if is_no_prose or fits:
                return position
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    return [text for cell in line.split(delimiter) if (text := cell.strip('#"' + PADDING))]


def find_delimiter(lines: Sequence[str]) -> str:
    sample = list(islice(filter(_is_content, lines), _LINES_SAMPLED))
    unquoted = [_QUOTED.sub('""', line.strip("\n ")) for line in sample]

    def regularity(mark: str) -> int:
        """How many lines have the usual number of this mark. 0 unless most lines have it."""
        counts = [line.count(mark) for line in unquoted if mark in line]
        is_common = 2 * len(counts) >= len(unquoted) > 0
        return max(Counter(counts).values()) if is_common else 0

    if regularity("\t"):
        return "\t"
    # The semicolon wins a tie, because its table may have decimal commas.
    best = max(";,", key=regularity)
    word_counts = {len(line.split()) for line in unquoted}
    is_aligned = len(word_counts) == 1 and min(word_counts) >= _FEWEST_ALIGNED_COLUMNS
    # A mark that aligned headings lack is within the cells, as in PLINK's lists of markers.
    if regularity(best) and (best in unquoted[0] or not is_aligned):
        return best
    # R and PLINK part their columns by spaces, but so do the words of a description.
    widths = Counter(len(line.split()) for line in unquoted if _SPACED_FIELD.search(line))
    return " " if 2 * max(widths.values(), default=0) > len(unquoted) else "\t"

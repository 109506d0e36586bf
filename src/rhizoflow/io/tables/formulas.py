"""The apostrophe that keeps a spreadsheet from running text as a formula."""

import re

# Apostrophes that the text itself starts with count too, so that the guard can be undone.
FORMULA_START = re.compile(r"'*[-=+@\t\r]")


def unguarded(cell: str) -> str:
    """The text that `write_table` was given."""
    is_guarded = cell.startswith("'") and FORMULA_START.match(cell)
    return cell[1:] if is_guarded else cell

"""The one vocabulary of headings, for gene lists and for tables of names, pairs or expression.

Each pattern matches a whole `plain` heading. A list has its most telling pattern first.
"""

import re
from collections.abc import Sequence

from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.rows import Row

ROWS_ABOVE_DATA = 20  # titles and headings, at most

_ID = re.compile(
    r"((uniprot|ensembl|root) ?)?"
    r"(gene|protein|locus|transcript|accession|entry|id|identifier|agi|name|symbol)s?"
    r"( ?(stable|model|list|ids?|identifiers?|accessions?|symbols?|names?|v\d))*"
)
# The symbol of a best hit or an orthologue, as in Phytozome's `arabi-symbol`, is another gene's.
_OF_A_RELATIVE = r".*(hit|arabi|rice|olog)"
SYMBOL = [
    r"gene names primary",
    rf"(?!{_OF_A_RELATIVE}).*symbols?",
    r"(external gene|preferred|gene|short|common) ?names?",
    r"(gene |external )?(synonyms?|alias(es)?)|gene names synonym|other names?",
    r"gene|name",
]
DESCRIPTION = [
    r"(protein|full) ?names?",
    r"(?!go |pfam |kegg |interpro ).*(description|defline)s?|desc",
    r"(gene |protein |putative |functional )?(product|annotation|function)s?",
    r"notes?|name|gene ?name",
]
ACCESSION = [r"entry|uniprot.*"]

_PARTNER = r"(protein|gene|interactor|partner|node|id|accession|uniprot|locus|seq|p)?( ?id)? ?"
FIRST_PARTNER = [rf"{_PARTNER}[a1]( id)?|bait|(source|from)( ?node)?"]
SECOND_PARTNER = [rf"{_PARTNER}[b2]( id)?|prey|(target|to)( ?node)?"]


def plain(heading: str) -> str:
    """`gene names primary` for `Gene Names (primary)`."""
    return re.sub(r"[\W_]+", " ", heading.lower()).strip()


def columns_headed(headings: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """Those whose heading fits a pattern, in the order of the patterns."""
    columns = (
        column
        for pattern in patterns
        for column, heading in enumerate(headings)
        if re.fullmatch(pattern, plain(heading))
    )
    return list(dict.fromkeys(columns))


def is_id_heading(heading: str) -> bool:
    return bool(_ID.fullmatch(plain(heading)))


def has_row_numbers(headings: Sequence[str], body: Sequence[Row]) -> bool:
    """R numbers its rows and writes no heading above the numbers, which shifts the others."""
    numbers = {row.cells[0] for row in body if len(row.cells) == len(headings) + 1}
    return len(numbers) == len(body) > 0 and all(map(str.isdigit, numbers))


def with_row_numbers(headings: list[str], body: Sequence[Row]) -> list[str]:
    """With an empty heading above R's row numbers, if there are any."""
    return ["", *headings] if has_row_numbers(headings, body) else headings


def aligned(headings: list[str], body: Sequence[Row]) -> list[str]:
    """With an empty heading above R's row names, which are numbers or genes."""
    if not body or any(len(row.cells) != len(headings) + 1 for row in body):
        return headings
    is_numbered = has_row_numbers(headings, body) and not is_number(body[0].cells[1])
    repeats_names = all(row.cells[0] == row.cells[1] for row in body)
    is_shifted = is_numbered or repeats_names or not is_id_heading(headings[0])
    return ["", *headings] if is_shifted else headings

"""STRING's `protein.aliases` files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes.spellings import gene_of
from rhizoflow.io.files.text import check_is_data
from rhizoflow.io.tables.rows import tabbed_rows


def read_string_aliases(path: Path, wanted: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The gene spelling and STRING's protein, for each alias among the wanted IDs."""
    genes = {gene_of(name) for name in wanted}
    check_is_data(path)
    for line, (protein, *rest) in tabbed_rows(path):
        if protein.startswith("#"):
            continue
        if not rest:
            raise UserError(f"{path}: line {line} is not a STRING alias, with tabs.")
        if (alias := gene_of(rest[0])) in genes:
            yield alias, protein

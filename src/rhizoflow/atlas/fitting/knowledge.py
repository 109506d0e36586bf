"""Reading what is known of a species' genes besides expression: functions, GO terms, partners."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from rhizoflow.atlas.reference import Knowledge
from rhizoflow.config.atlas import AtlasSpecies
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.identifiers import GO_TERM, GeneFinder
from rhizoflow.genes.lists import read_ids
from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.files.pairs import read_pairs
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import open_text
from rhizoflow.io.tables.lines import is_code
from rhizoflow.io.tables.numbers import find_decimal_mark, number
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, read_rows

log = logging.getLogger(__name__)

_FLAGS = {"true": 1, "yes": 1, "false": 0, "no": 0}


def read_knowledge(
    section: AtlasSpecies, proteome: Proteome, used: Collection[str], downloads: Downloads
) -> tuple[list[str], Knowledge]:
    """The known genes and all the rest, of the genes that are `used`."""

    def find_gene(name: str) -> str:
        return gene if (gene := proteome.gene_named(name)) in used else ""

    knowledge, known = Knowledge(), []
    for gene in sorted(used):
        if place := proteome.genes[gene].location:
            knowledge.places[gene] = (place.chromosome, place.start, place.end)
    if section.known_genes:
        path = downloads.fetch(section.known_genes)
        if section.known_column:
            table = _GeneTable(path, find_gene)
            known = table.flagged(section.known_column, 1)
            knowledge.studied_genes += sorted({*table.flagged(section.known_column, 0)} - {*known})
            knowledge.subsets |= {name: table.flagged(name, 1) for name in section.known_subsets}
        else:
            names = read_ids(path, find_gene)
            _check_found(path, names, map(find_gene, names))
            known = sorted(set(map(find_gene, names)) - {""})
        if not known:
            raise UserError(f"{path}: no gene has 1 in the column {section.known_column}.")
    if section.go_terms:
        knowledge.go_terms |= _GeneTable(downloads.fetch(section.go_terms), find_gene).go_terms()
    if section.interactions:
        knowledge.interactions += _interactions(downloads.fetch(section.interactions), find_gene)
    for name, file in sorted(section.compared_scores.items()):
        table = _GeneTable(downloads.fetch(file), find_gene)
        knowledge.compared_scores[name] = table.numbers("score")
    if section.new_ids:
        table = _GeneTable(downloads.fetch(section.new_ids.file), proteome.gene_named)
        knowledge.new_ids |= table.one_to_one(section.new_ids.column)
    return known, knowledge


def _check_found(path: Path, names: Sequence[str], genes: Iterable[str]) -> None:
    count = sum(map(bool, genes))
    if not count:
        raise UserError(f"{path}: it gives no gene of the proteome ({some_of(names, 3)}).")
    log.info(f"{path.name}: {count:,} of {len(names):,} IDs are in the proteome")


class _GeneTable:
    """A table whose rows each name a gene, in the column that has most of them."""

    def __init__(self, path: Path, find_gene: GeneFinder) -> None:
        self._path, self._rows = path, read_rows(path)
        sample = self._rows[:: 1 + len(self._rows) // SAMPLE_ROWS]
        width = max(len(row.cells) for row in sample)
        found = [sum(bool(find_gene(row.cell(n))) for row in sample) for n in range(width)]
        self._names = [row.cell(found.index(max(found))) for row in self._rows]
        self._genes = list(map(find_gene, self._names))
        has_heading = not self._genes[0] and not is_code(self._names[0])
        _check_found(path, self._names[has_heading:], self._genes)

    def _of_genes(self) -> Iterator[tuple[str, Row]]:
        return ((gene, row) for gene, row in zip(self._genes, self._rows, strict=True) if gene)

    def _column(self, heading: str) -> int:
        """The heading line may stand under a title."""
        for gene, row in zip(self._genes, self._rows, strict=True):
            if gene:
                break
            if heading.lower() in (lowered := [cell.lower() for cell in row.cells]):
                return lowered.index(heading.lower())
        headings = some_of(self._rows[0].cells, 30)
        raise UserError(f"{self._path} has no column {heading}. It has {headings}.")

    def flagged(self, heading: str, value: int) -> list[str]:
        column, genes = self._column(heading), set()
        for gene, row in self._of_genes():
            cell = row.cell(column)
            flag = _FLAGS.get(cell.lower(), number(cell.replace(",", "."), "."))
            if flag not in (0, 1) and cell.upper() not in ("", "NA"):
                raise UserError(f"{self._path}, line {row.line}: {heading} is {cell}, not 1 or 0.")
            if flag == value:
                genes.add(gene)
        return sorted(genes)

    def numbers(self, heading: str) -> dict[str, float]:
        column = self._column(heading)
        cells = {gene: (row.line, row.cell(column)) for gene, row in self._of_genes()}
        mark = find_decimal_mark(self._path, list(cells.values()))
        values = {gene: number(cells[gene][1], mark) for gene in sorted(cells)}
        return {gene: value for gene, value in values.items() if value is not None}

    def go_terms(self) -> dict[str, str]:
        """Wherever they stand in a gene's rows. A GAF's `NOT` denies its row."""
        terms = defaultdict(set)
        for gene, row in self._of_genes():
            if not any(cell == "NOT" or cell.startswith("NOT|") for cell in row.cells):
                terms[gene].update(GO_TERM.findall(" ".join(row.cells)))
        if not any(terms.values()):
            raise UserError(f"{self._path}: it has no GO term such as GO:0048364.")
        return {gene: " ".join(sorted(terms[gene])) for gene in sorted(terms)}

    def one_to_one(self, heading: str) -> dict[str, str]:
        """Rows of genes that the proteome lacks also claim their new ID."""
        column = self._column(heading)
        old = [gene or name for gene, name in zip(self._genes, self._names, strict=True)]
        pairs = pd.DataFrame({"old": old, "new": [row.cell(column) for row in self._rows]})
        pairs = pairs[~pairs.isin(["", "NA"]).any(axis=1)].drop_duplicates().sort_values("old")
        is_shared = pairs["old"].duplicated(keep=False) | pairs["new"].duplicated(keep=False)
        is_used = ~is_shared & pairs["old"].isin(self._genes) & pairs["new"].map(is_code)
        return dict(pairs[is_used].itertuples(index=False))


def _interactions(path: Path, find_gene: GeneFinder) -> list[tuple[str, str]]:
    rows = [row for row in read_pairs(path, find_gene=find_gene) if row.label and not row.problem]
    names = sorted({name for row in rows for side in row.names for name in side})
    gene_of = {name: find_gene(name) for name in names}
    _check_found(path, names, gene_of.values())
    pairs = set()
    for row in rows:
        first, second = sorted(next(filter(None, map(gene_of.get, side)), "") for side in row.names)
        if first:
            pairs.add((first, second))
    return sorted(pairs)


def read_family_sizes(path: Path, families: Mapping[str, str]) -> dict[str, list[int]]:
    """The rows of OrthoFinder's Orthogroups.GeneCount.tsv for the families of these genes."""
    wanted = set(families.values())
    sizes = {}
    with open_text(path, Content.TABLE) as lines:
        headings = lines.readline().strip().lower().split("\t")[1:]
        species_count = len(headings) - (headings[-1:] == ["total"])
        for line_number, line in enumerate(lines, start=2):
            family, _, cells = line.partition("\t")
            if family in wanted:  # most orthogroups are of other species
                counts = cells.split()[:species_count]
                if len(counts) < species_count or not "".join(counts).isdigit():
                    raise UserError(
                        f"{path}, line {line_number}: it needs a count for each species."
                    )
                sizes[family] = list(map(int, counts))
    if len(sizes) < len(wanted) / 2:
        raise UserError(
            f"{path}: it has only {len(sizes):,} of the {len(wanted):,} orthogroups "
            f"({some_of(sorted(wanted), 3)}). Is it of the same run of OrthoFinder?"
        )
    return dict(sorted(sizes.items()))

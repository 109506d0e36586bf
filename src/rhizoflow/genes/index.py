"""Finding a protein by any of its names. Each table is built when a name first needs it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from rhizoflow.genes.gene import Gene, Isoform
from rhizoflow.genes.spellings import gene_of, genes_of, spelling, spellings

_Table = dict[str, list[Isoform]]
_LAST_NUMBER = re.compile(r"(?<=\w)\.\d+$")


class NameIndex:
    def __init__(self, genes: Mapping[str, Gene], isoforms: Mapping[str, Isoform]) -> None:
        self._genes, self._isoforms = genes, isoforms

    def by_id(self, name: str) -> list[Isoform]:
        """What a gene, transcript or protein ID may mean. An exact spelling wins."""
        return self._exactly(name) or self._loosely(name)

    def by_any_name(self, name: str) -> list[Isoform]:
        """The same for an ID or a symbol, or for several joined by `|`."""
        found = (
            self._exactly(name)
            or self._symbols.get(name)
            or self._loosely(name)
            or self._upper_case_symbols.get(name.upper())
        )
        if found or "|" not in name:
            return found or []
        parts = name.split("|")  # StringTie's `MSTRG.1|AT1G01010`
        by_id = [isoform for part in parts for isoform in self.by_id(part)]
        return by_id or [isoform for part in parts for isoform in self.by_any_name(part)]

    def _exactly(self, name: str) -> list[Isoform]:
        if gene := self._genes.get(name):
            return [gene.protein]
        return [self._isoforms[name]] if name in self._isoforms else []

    def _loosely(self, name: str) -> list[Isoform]:
        if not name:
            return []
        spelt = spelling(name)
        return (
            self._gene_spellings.get(spelt)
            or self._isoform_spellings.get(spelt)
            or self._gene_stems.get(gene_of(name))  # an isoform that the file lacks
            or self._parts_of_ids.get(spelt)
            or self._numbered_genes.get(_LAST_NUMBER.sub("", spelt), [])
        )

    @cached_property
    def _proteins(self) -> list[Isoform]:
        return [gene.protein for gene in self._genes.values()]

    @cached_property
    def _gene_spellings(self) -> _Table:
        return _table(zip(spellings(self._genes), self._proteins, strict=True))

    @cached_property
    def _gene_stems(self) -> _Table:
        return _table(zip(genes_of(self._genes), self._proteins, strict=True))

    @cached_property
    def _isoform_spellings(self) -> _Table:
        names, isoforms = [], []
        for isoform in self._isoforms.values():
            for name in (isoform.id, *isoform.aliases):
                names.append(name)
                isoforms.append(isoform)
        return _table(zip(spellings(names), isoforms, strict=True))

    @cached_property
    def _parts_of_ids(self) -> _Table:
        """Each field of `gi|123|ref|NP_001.1|`, and an accession without its version."""
        parts = []
        for isoform in self._isoforms.values():
            names = [isoform.id, *isoform.aliases]
            if "|" in isoform.id:
                names += isoform.id.split("|")[1:] if _is_tag(isoform.id) else isoform.id.split("|")
                parts += [(name.upper(), isoform) for name in names]
            parts += [(name.rpartition(".")[0], isoform) for name in names if _has_version(name)]
        return _table(parts)

    @cached_property
    def _numbered_genes(self) -> _Table:
        """The genes whose records are `GENE.1`, `GENE.2`, so that a missing `GENE.3` finds them."""
        return _table(
            (spelling(protein.gene), protein)
            for protein in self._proteins
            if protein.id.startswith(f"{protein.gene}.")
        )

    @cached_property
    def _symbols(self) -> _Table:
        return _table(
            (symbol, protein)
            for gene, protein in zip(self._genes.values(), self._proteins, strict=True)
            for symbol in (gene.symbol, *gene.synonyms)
        )

    @cached_property
    def _upper_case_symbols(self) -> _Table:
        return _table(
            (symbol.upper(), protein)
            for symbol, proteins in self._symbols.items()
            for protein in proteins
        )


def _is_tag(name: str) -> bool:
    """Whether an ID starts with a database's tag, as `sp|` and `lcl|`."""
    return bool(re.match(r"[a-z]{2,3}\|", name))


def _has_version(name: str) -> bool:
    return bool(re.fullmatch(r"([A-Z]{2}_|[A-Z]{3,7})\d{5,}\.\d+", name))


def _table(entries: Iterable[tuple[str, Isoform]]) -> _Table:
    table = defaultdict(list)
    for name, isoform in entries:
        if name:
            table[name].append(isoform)
    return table

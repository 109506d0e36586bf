"""Finding a protein by any of its names. Each table is built when a name first needs it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from rhizoflow.genes.gene import Gene, Isoform
from rhizoflow.genes.spellings import gene_of, genes_of, spelling, spellings

_Table = dict[str, list[Isoform]]
_LAST_NUMBER = re.compile(r"(?<=\w)\.\d+$")
_NEWICK_MARK = re.compile(r"[:,()]")
_DATABASE_TAG = re.compile(r"\b[a-z]{2,3}\|")
_VERSIONED_ACCESSION = re.compile(r"((?:[A-Z]{2}_|[A-Z]{3,7})\d{5,})\.\d+")


class NameIndex:
    def __init__(self, genes: Mapping[str, Gene], isoforms: Mapping[str, Isoform]) -> None:
        self._genes, self._isoforms = genes, isoforms

    def find(self, name: str) -> list[Isoform]:
        """All that an ID, a symbol, or several joined by `|` may mean. An exact spelling wins."""
        found = (
            self._exactly(name)
            or self._symbols.get(name)
            or self._loosely(spelling(name), gene_of(name))
            or self._upper_case_symbols.get(name.upper())
        )
        if found or "|" not in name:
            return found or []
        # As in StringTie's `MSTRG.1|AT1G01010`, and `AT1G01010|NAC001`.
        parts = "".join(name.split()).split("|")
        ids = self.genes_by_id(parts)
        return [isoform for part in ids or parts for isoform in self.find(part)]

    def genes_by_id(self, names: Collection[str]) -> dict[str, str]:
        """The gene of each name that is the ID of one gene, or of its transcript or protein."""
        genes = {}
        for name, spelt, stem in zip(names, spellings(names), genes_of(names), strict=True):
            found = self._exactly(name) or self._loosely(spelt, stem)
            if found and all(isoform.gene == found[0].gene for isoform in found):
                genes[name] = found[0].gene
        return genes

    def _exactly(self, name: str) -> list[Isoform]:
        if gene := self._genes.get(name):
            return [gene.protein]
        return [self._isoforms[name]] if name in self._isoforms else []

    def _loosely(self, spelt: str, stem: str) -> list[Isoform]:
        return (
            self._gene_spellings.get(spelt)
            or self._isoform_spellings.get(spelt)
            or self._parts_of_ids.get(spelt)
            or self._gene_stems.get(stem)  # an isoform that the file lacks
            or self._as_orthofinder_writes.get(spelt)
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
        """Each field of `gi|123|ref|NP_001.1|` with its gene, and unversioned accessions."""
        parts, piped = [], []
        for isoform in self._isoforms.values():
            fields = []
            if "|" in isoform.id:
                fields = _DATABASE_TAG.sub("", isoform.id).split("|")
                piped += [(field, isoform) for field in fields]
            for name in (isoform.id, *isoform.aliases, *fields):
                if accession := _VERSIONED_ACCESSION.fullmatch(name):
                    parts.append((accession[1], isoform))
        for spelt in (spellings, genes_of):
            names = spelt([field for field, _ in piped])
            parts += zip(names, (isoform for _, isoform in piped), strict=True)
        return _table(parts)

    @cached_property
    def _as_orthofinder_writes(self) -> _Table:
        """It writes `_` for the characters that have a meaning in a tree."""
        changed = [
            (_NEWICK_MARK.sub("_", name), isoform)
            for isoform in self._isoforms.values()
            for name in (isoform.id, isoform.gene, *isoform.aliases)
            if _NEWICK_MARK.search(name)
        ]
        spelt = spellings([name for name, _ in changed])
        return _table(zip(spelt, (isoform for _, isoform in changed), strict=True))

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


def _table(entries: Iterable[tuple[str, Isoform]]) -> _Table:
    table = defaultdict(list)
    for name, isoform in entries:
        if name:
            table[name].append(isoform)
    return table

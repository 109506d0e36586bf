"""A species' reference files, each read when it is first needed."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from rhizoflow.dataset.genes import GeneIndex
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.fasta import Record, read_fasta
from rhizoflow.io.gene_lists import read_ids

_REFERENCE_KEYS = (
    "proteome",
    "string_aliases",
    "string_sequences",
    "supported_genes",
    "expression",
)


class Proteome:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = {record.id: record for record in records}
        self.index = GeneIndex(records)

    def find(self, name: str) -> Record | str:
        """The record, or why there is none."""
        match = self.index.find(name)
        return match.problem or self.records[match.protein]


class Species:
    def __init__(self, name: str, settings: Mapping[str, Any], downloads: Downloads) -> None:
        self.name, self.settings, self.downloads = name, settings, downloads
        section = f"dataset.species.{name}" if name else "dataset"
        for key, needed in [
            ("string_aliases", "string_sequences"),
            ("string_sequences", "string_aliases"),
            ("supported_genes", "proteome"),
            ("expression", "proteome"),
        ]:
            if key in settings and needed not in settings:
                raise UserError(f"config.yaml: {section}.{key} needs {section}.{needed}.")

    @cached_property
    def proteome(self) -> Proteome:
        return self._read("proteome")

    @cached_property
    def gene_by_key(self) -> dict[str, str]:
        genes = self.proteome.index.gene_by_protein
        return {record.key: genes[name] for name, record in self.proteome.records.items()}

    @cached_property
    def _supported(self) -> set[str] | None:
        if "supported_genes" not in self.settings:
            return None
        path = self.downloads.fetch(self.settings["supported_genes"])
        names = read_ids(path)
        genes = set(filter(None, map(self.gene_named, names)))
        if not genes:
            raise UserError(f"{path}: none of its genes is in the proteome ({some_of(names, 3)}).")
        return genes

    def gene_named(self, name: str) -> str:
        index = self.proteome.index
        return index.gene_by_protein.get(index.find(name).protein, "")

    def is_supported(self, gene: str) -> bool:
        return self._supported is None or gene in self._supported

    def references(self, names: Sequence[str]) -> list[Proteome]:
        """Where these IDs are looked up, in order."""
        found = []
        if "string_sequences" in self.settings:
            string = self._read("string_sequences")
            aliases = self.downloads.fetch(self.settings["string_aliases"])
            string.index.add_string_aliases(aliases, names)
            found.append(string)
        return [*found, self.proteome] if "proteome" in self.settings else found

    def _read(self, key: str) -> Proteome:
        return Proteome(list(read_fasta(self.downloads.fetch(self.settings[key]))))


def configured_species(settings: Mapping[str, Any], downloads: Downloads) -> list[Species]:
    """The `species` sections, or the one unnamed species that `dataset` itself describes."""
    has_own = any(key in settings for key in _REFERENCE_KEYS)
    if has_own and settings["species"]:
        raise UserError("config.yaml: with dataset.species, each species names its own files.")
    sections = {"": settings} if has_own else settings["species"]
    return [Species(name, sections[name], downloads) for name in sorted(sections)]

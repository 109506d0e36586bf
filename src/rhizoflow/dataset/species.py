"""A species' reference files, each read when it is first needed."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rhizoflow.config.dataset import DatasetConfig, SpeciesConfig
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.proteome import Proteome, read_proteome
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.gene_lists import read_ids

_REFERENCE_KEYS = (
    "proteome",
    "string_aliases",
    "string_sequences",
    "supported_genes",
    "expression",
)


class Species:
    def __init__(self, name: str, settings: SpeciesConfig, downloads: Downloads) -> None:
        self.name, self.settings, self.downloads = name, settings, downloads
        section = f"dataset.species.{name}" if name else "dataset"
        for key, needed in [
            ("string_aliases", "string_sequences"),
            ("string_sequences", "string_aliases"),
            ("supported_genes", "proteome"),
            ("expression", "proteome"),
        ]:
            if getattr(settings, key) and not getattr(settings, needed):
                raise UserError(f"config.yaml: {section}.{key} needs {section}.{needed}.")

    @cached_property
    def proteome(self) -> Proteome:
        return self._read("proteome")

    @cached_property
    def gene_by_key(self) -> dict[str, str]:
        return {isoform.key: isoform.gene for isoform in self.proteome.isoforms}

    @cached_property
    def _supported(self) -> set[str] | None:
        if not self.settings.supported_genes:
            return None
        path = self.downloads.fetch(self.settings.supported_genes)
        names = read_ids(path, self.gene_named)
        genes = set(filter(None, map(self.gene_named, names)))
        if not genes:
            raise UserError(f"{path}: none of its genes is in the proteome ({some_of(names, 3)}).")
        return genes

    def gene_named(self, name: str) -> str:
        isoform = self.proteome.find(name).isoform
        return isoform.gene if isoform else ""

    def is_supported(self, gene: str) -> bool:
        return self._supported is None or gene in self._supported

    def references(self, names: Sequence[str]) -> list[Proteome]:
        """Where these IDs are looked up, in order."""
        found = []
        if self.settings.string_aliases:
            string = self._read("string_sequences")
            aliases = self.downloads.fetch(self.settings.string_aliases)
            string.add_string_aliases(aliases, names)
            found.append(string)
        return [*found, self.proteome] if self.settings.proteome else found

    def _read(self, key: str) -> Proteome:
        return read_proteome(self.downloads.fetch(getattr(self.settings, key)))


def configured_species(settings: DatasetConfig, downloads: Downloads) -> list[Species]:
    """The `species` sections, or the one unnamed species that `dataset` itself describes."""
    has_own = any(getattr(settings, key) for key in _REFERENCE_KEYS)
    if has_own and settings.species:
        raise UserError("config.yaml: with dataset.species, each species names its own files.")
    sections: Mapping[str, SpeciesConfig] = {"": settings} if has_own else settings.species
    return [Species(name, sections[name], downloads) for name in sorted(sections)]

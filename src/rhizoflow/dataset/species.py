"""A species' reference files, each read when it is first needed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from rhizoflow.config.dataset import DatasetConfig, SpeciesConfig
from rhizoflow.dataset.proteins import Protein
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.causes import log_found, why_not_found
from rhizoflow.genes.lists import read_ids
from rhizoflow.genes.proteome import Proteome, read_proteome
from rhizoflow.io.downloads.addresses import Downloads

# Each key that is of no use without another.
_NEEDS = {
    "string_aliases": "string_sequences",
    "string_sequences": "string_aliases",
    "gff": "proteome",
    "supported_genes": "proteome",
    "expression": "proteome",
}
_FILE_KEYS = ("proteome", *_NEEDS)


class Species:
    def __init__(self, name: str, settings: SpeciesConfig, downloads: Downloads) -> None:
        self.name, self.settings, self.downloads = name, settings, downloads
        section = f"dataset.species.{name}" if name else "dataset"
        for key, needed in _NEEDS.items():
            if getattr(settings, key) and not getattr(settings, needed):
                raise UserError(f"config.yaml: {section}.{key} needs {section}.{needed}.")

    @cached_property
    def proteome(self) -> Proteome:
        assert self.settings.proteome is not None
        gff = self.downloads.fetch(self.settings.gff) if self.settings.gff else None
        return read_proteome(self.downloads.fetch(self.settings.proteome), gff)

    @cached_property
    def genes_by_key(self) -> dict[str, set[str]]:
        """Recent duplicates can have one sequence."""
        genes = defaultdict(set)
        for isoform in self.proteome.isoforms:
            if isoform.key:
                genes[isoform.key].add(isoform.gene)
        return dict(genes)

    def gene_named(self, name: str) -> str:
        return self.proteome.gene_named(name)

    def gene_of(self, protein: Protein) -> str:
        """The gene that has its sequence, or else its name. Empty if there is none."""
        named = self._gene_by_name(protein)
        by_sequence = self.genes_by_key.get(protein.key, set())
        return min(by_sequence) if by_sequence and named not in by_sequence else named

    def genes_like(self, protein: Protein) -> set[str]:
        """Every gene that it may be an isoform of."""
        return {self._gene_by_name(protein), *self.genes_by_key.get(protein.key, ())} - {""}

    def _gene_by_name(self, protein: Protein) -> str:
        if protein.species not in ("", self.name):  # another species may use the same IDs
            return ""
        return self.gene_named(protein.id) or self.gene_named(protein.gene)

    def is_supported(self, gene: str) -> bool:
        return self._supported is None or gene in self._supported

    @cached_property
    def _supported(self) -> set[str] | None:
        if not self.settings.supported_genes:
            return None
        path = self.downloads.fetch(self.settings.supported_genes)
        names = read_ids(path, self.gene_named)
        found = list(filter(None, map(self.gene_named, names)))
        if not found:
            raise UserError(
                f"{path}: none of its genes is in the proteome ({some_of(names, 3)}). "
                + why_not_found(self.proteome, names)
            )
        log_found(path, len(names), [name for name in names if not self.gene_named(name)])
        return set(found)

    def references(self, names: Sequence[str]) -> list[Proteome]:
        """Where these IDs are looked up, in order."""
        references = []
        if self.settings.string_aliases and self.settings.string_sequences:
            string = read_proteome(self.downloads.fetch(self.settings.string_sequences))
            string.add_string_aliases(self.downloads.fetch(self.settings.string_aliases), names)
            references.append(string)
        if self.settings.proteome:
            references.append(self.proteome)
        return references


def configured_species(settings: DatasetConfig, downloads: Downloads) -> list[Species]:
    """The `species` sections, or the one unnamed species that `dataset` itself describes."""
    is_one_species = any(getattr(settings, key) for key in _FILE_KEYS)
    if is_one_species and settings.species:
        raise UserError("config.yaml: with dataset.species, each species names its own files.")
    sections: Mapping[str, SpeciesConfig] = {"": settings} if is_one_species else settings.species
    return [Species(name, sections[name], downloads) for name in sorted(sections)]

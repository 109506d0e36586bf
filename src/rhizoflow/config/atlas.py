"""The species that an atlas is built from."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.config.expression import ExpressionTable
from rhizoflow.config.fields import AS_WRITTEN, ONE_OR_MORE, File, Section

SpeciesName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
_NEEDS = {
    "known_genes": "expression",
    "known_column": "known_genes",
    "known_subsets": "known_column",
    "compared_scores": "known_genes",
    "new_ids": "expression",
}


class NewIds(Section):
    file: File
    """Table with the proteome's IDs in one column, and the new IDs in another."""
    column: str
    """The heading of the new IDs."""


class AtlasSpecies(Section):
    proteome: File | None = None
    """Protein FASTA. Without it, the species gives expression alone, through `orthogroups`."""
    gff: File | None = None
    """Its annotation, which tells which proteins are one gene, and where each gene lies."""
    supported_genes: File | None = None
    """List of the well-supported genes. The others are not used."""
    expression: Annotated[list[ExpressionTable], ONE_OR_MORE] = []
    """One or more [tables](expression.md) of genes by tissues. Without any, the
    species gives sequences alone."""
    tissues: Annotated[list[str], ONE_OR_MORE] = []
    """What its tables call the target tissues, if not what `atlas.tissues` says."""
    known_genes: File | None = None
    """List of genes with a known function in the tissue. With such a list for two species, the
    atlas also gets a [score for function](atlas.md#a-score-for-function)."""
    known_column: str | None = None
    """If that file is a table: the column that is 1 for the known genes, and 0 for genes that are
    known only for something else."""
    known_subsets: Annotated[list[str], ONE_OR_MORE] = []
    """Other columns of that table. The known genes that have 1 there are also judged apart."""
    go_terms: File | None = None
    """Table of its genes with their GO terms. They describe the other species' genes only."""
    interactions: File | None = None
    """Its known protein interactions, as a table of pairs or a database's download."""
    compared_scores: dict[str, File] = {}
    """Other tools' scores to judge beside `function_score`, by name: tables of genes with a column
    `score`."""
    new_ids: NewIds | None = None
    """Its genes' IDs in a newer annotation. Results use those that map one to one."""
    orthogroups_name: str | None = None
    """What `orthogroups` calls the species, if neither its name here nor its proteome's."""

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not (self.proteome or self.expression):
            raise ValueError("a species needs `proteome`, `expression` or both")
        for key in ("gff", "supported_genes", "known_genes", "go_terms", "interactions", "new_ids"):
            if getattr(self, key) and not self.proteome:
                raise ValueError(f"`{key}` needs `proteome`")
        for key, needed in _NEEDS.items():
            if getattr(self, key) and not getattr(self, needed):
                raise ValueError(f"`{key}` needs `{needed}`")
        return self


class AtlasConfig(Section):
    species: dict[SpeciesName, AtlasSpecies] = {}
    """The species of an [atlas](atlas.md), a section each, by name."""
    tissue: str = Field("root", min_length=1)
    """The target tissue. A column is one if its name holds this word or phrase."""
    tissues: Annotated[list[str], ONE_OR_MORE] = []
    """Other words for it or its parts, such as `endosperm` and `embryo` for `seed`."""
    min_expression: float = Field(5, ge=0)
    """What a specific gene must reach in a target tissue, and a negative in another tissue."""
    fold_change: float = Field(4, gt=1)
    """How many times a specific gene's expression must be that in every other tissue."""
    orthogroups: File | None = None
    """OrthoFinder's `Orthogroups.tsv`, or a table with the columns `species`, `gene` and
    `orthogroup`. Without it, MMseqs2 clusters the proteomes."""
    family_sizes: File | None = None
    """OrthoFinder's `Orthogroups.GeneCount.tsv`, best of many more species than the atlas has. It
    tells the score for function how conserved each family is."""
    family_identity: Annotated[float, Field(ge=0.1, le=1), AS_WRITTEN] = 0.4
    """Identity at which MMseqs2 then joins a protein to a family."""
    sources: Annotated[list[str], ONE_OR_MORE] = []
    """What a user of the model should cite. The page of `predict` lists them."""
    simulated: bool = False
    """The data are simulated. The report then says at its head that the model predicts nothing
    real."""

    @model_validator(mode="before")
    @classmethod
    def _from_several_words(cls, values: object) -> object:
        """`tissue: [seed, embryo]` is short for `tissue: seed` with `tissues: embryo`."""
        if isinstance(values, dict) and isinstance(words := values.get("tissue"), list) and words:
            if values.get("tissues"):
                raise ValueError("give the other words for the tissue in `tissues` alone")
            return values | {"tissue": words[0], "tissues": words[1:]}
        return values

    @property
    def tissue_words(self) -> list[str]:
        return list(dict.fromkeys([self.tissue, *self.tissues]))

    def tables_of(self, name: str) -> SpeciesConfig:
        """How one species' expression is read."""
        section = self.species[name]
        tissues = section.tissues or self.tissue_words
        return SpeciesConfig(expression=section.expression, tissues=tissues)

    @property
    def judged_species(self) -> list[str]:
        """Those with both sequences and expression, which are left out in turn."""
        return sorted(
            name
            for name, section in self.species.items()
            if section.proteome and section.expression
        )

    @model_validator(mode="after")
    def _can_leave_a_species_out(self) -> Self:
        sequenced = [name for name, section in self.species.items() if section.proteome]
        measured = [name for name, section in self.species.items() if section.expression]
        is_enough = min(len(sequenced), len(measured)) >= 3 and len(self.judged_species) >= 2
        if self.species and not is_enough:
            raise ValueError(
                "an atlas needs three species with a proteome and three with expression, of which "
                "two have both: one is left out, and the others must still predict each other"
            )
        if not self.orthogroups and (unlinked := sorted(set(measured) - set(sequenced))):
            raise ValueError(f"{unlinked[0]} has no proteome, so it needs `orthogroups`")
        if self.family_sizes and not self.orthogroups:
            raise ValueError("`family_sizes` needs `orthogroups`")
        return self

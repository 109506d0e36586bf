"""The species that an atlas is built from."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rhizoflow.config.expression import ExpressionTable
from rhizoflow.config.fields import AS_WRITTEN, ONE_OR_MORE, File, Section

SpeciesName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]


class AtlasSpecies(Section):
    proteome: File | None = None
    """Protein FASTA. Without it, the species gives expression alone, through `orthogroups`."""
    gff: File | None = None
    """Its annotation, if the headers do not tell which proteins are one gene."""
    supported_genes: File | None = None
    """List of the well-supported genes. The others are not used."""
    expression: Annotated[list[ExpressionTable], ONE_OR_MORE] = []
    """One or more [tables](tables.md#expression-tables) of genes by tissues. Without any, the
    species gives sequences alone."""
    tissues: Annotated[list[str], ONE_OR_MORE] = []
    """What its tables call the target tissues, if not `atlas.tissue`."""
    known_genes: File | None = None
    """List of genes with a known function in the tissue. They are shown, and never scored on."""
    known_column: str | None = None
    """If that file is a table of other genes too: the column that is 1 for the known ones."""
    orthogroups_name: str | None = None
    """What `orthogroups` calls the species, if neither its name here nor its proteome's."""

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not (self.proteome or self.expression):
            raise ValueError("a species needs `proteome`, `expression` or both")
        for key in ("gff", "supported_genes", "known_genes"):
            if getattr(self, key) and not self.proteome:
                raise ValueError(f"`{key}` needs `proteome`")
        if self.known_genes and not self.expression:
            raise ValueError("`known_genes` needs `expression`")
        if self.known_column and not self.known_genes:
            raise ValueError("`known_column` needs `known_genes`")
        return self


class AtlasConfig(Section):
    species: dict[SpeciesName, AtlasSpecies] = {}
    """The species of an [atlas](atlas.md), a section each, by name."""
    tissue: str = Field("root", min_length=1)
    """The target tissue. A column is one if its name holds this word or phrase."""
    min_expression: float = Field(5, ge=0)
    """What a specific gene must reach in a target tissue, and a negative in another tissue."""
    fold_change: float = Field(4, gt=1)
    """How many times a specific gene's expression must be that in every other tissue."""
    orthogroups: File | None = None
    """OrthoFinder's `Orthogroups.tsv`, or a table with the columns `species`, `gene` and
    `orthogroup`. Without it, MMseqs2 clusters the proteomes."""
    family_identity: Annotated[float, Field(ge=0.1, le=1), AS_WRITTEN] = 0.4
    """Identity at which MMseqs2 then joins a protein to a family."""
    sources: Annotated[list[str], ONE_OR_MORE] = []
    """What a user of the model should cite. The page of `predict` lists them."""
    simulated: bool = False
    """The data are simulated. The report then says at its head that the model predicts nothing
    real."""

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
        return self

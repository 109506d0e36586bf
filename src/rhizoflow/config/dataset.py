"""Where the labelled proteins come from."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from rhizoflow.config.expression import ExpressionTable
from rhizoflow.config.fields import AS_WRITTEN, ONE_OR_MORE, File, FileSection, Section

_RULE_KEYS = ("tissues", "min_expression", "fold_change")
_LONGEST_ABBREVIATION = 3  # letters


class Source(FileSection):
    """Proteins of one class. A file's name alone is short for `{file: NAME}`."""

    file: File | None = None
    uniprot: str | None = None
    species: str = ""
    split: Literal["train", "test"] | None = None

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if (self.file is None) == (self.uniprot is None):
            raise ValueError("a source needs either `file` or `uniprot`")
        return self


class SpeciesConfig(Section):
    proteome: File | None = None
    """Protein FASTA in which gene IDs are looked up, and from which negatives and decoys are
    drawn."""
    gff: File | None = None
    """The proteome's [annotation](genes.md#what-a-gene-is) as GFF3, GTF or BED. It says which
    proteins are one gene, and what that gene is called."""
    string_aliases: File | None = None
    """STRING's `protein.aliases` file. Gene IDs are looked up here before the proteome."""
    string_sequences: File | None = None
    """STRING's `protein.sequences` file."""
    supported_genes: File | None = None
    """List of the well-supported genes. Drawn proteins match the positives in being on it."""
    expression: Annotated[list[ExpressionTable], ONE_OR_MORE] = []
    """One or more [tables](expression.md) of genes by tissues that label the
    proteome: a file, or `{file, samples, unit, numbered, keep, ignore}`."""
    tissues: Annotated[list[str], ONE_OR_MORE] = ["root"]
    """The target tissues. A column is one if its name holds one of these words or phrases."""
    min_expression: float = Field(5, ge=0)
    """What a positive must reach in a target tissue, and a negative in another tissue."""
    fold_change: float = Field(4, gt=1)
    """How many times a positive's expression must be that in every other tissue."""


class DatasetConfig(SpeciesConfig):
    tissues: Annotated[list[str], ONE_OR_MORE] = []
    """The tissues that the model is about, and that its pages name. A column of an expression
    table is one if its name holds one of these words or phrases; without any, that is `root`. A
    species takes these, `min_expression` and `fold_change` unless it has its own."""
    species: dict[str, SpeciesConfig] = {}
    """For several species, a section each, by name, with the keys above."""
    positives: Annotated[list[Source], ONE_OR_MORE] = []
    """Proteins of the positive class. Not needed with an expression table."""
    negatives: Annotated[list[Source], ONE_OR_MORE] = []
    """Proteins of the negative class. Without them, they are drawn from the proteome."""
    accept_missing: Annotated[list[str], ONE_OR_MORE] = []
    """Kinds of listed IDs that [may be lost](genes.md#when-ids-are-not-found) altogether, each
    given by an example or as a pattern such as `GLYMA00G00000`."""
    positives_name: str = ""
    """What the report calls the positives, such as `Arabidopsis root proteins`."""
    negatives_name: str = ""
    """What the report calls the negatives."""
    negatives_per_positive: PositiveInt = 3
    """How many negatives are drawn from a proteome or an expression table for each positive."""
    min_length: int = Field(11, ge=11)
    """Shorter proteins are dropped. CD-HIT cannot take fewer than 11 residues."""
    max_length: int = Field(1000, ge=11, le=10_000)
    """Longer proteins are dropped."""
    homology: Literal["families", "cd-hit", "none"] = "families"
    """`families` keeps paralogues and never parts a family; `cd-hit` keeps one protein a cluster,
    as the paper does; `none` is for lists that are already reduced."""
    family_identity: Annotated[float, Field(ge=0.1, le=1), AS_WRITTEN] = 0.3
    """Identity at which MMseqs2 joins two proteins into one family."""
    cd_hit_identity: Annotated[float, Field(ge=0.4, le=1), AS_WRITTEN] = 0.4
    """CD-HIT's identity threshold."""
    test_fraction: float = Field(0.1, gt=0, le=0.5)
    """Share of each class that is held out for testing, unless the sources give the split."""

    @model_validator(mode="before")
    @classmethod
    def _hand_down_the_rule_for_labels(cls, values: object) -> object:
        if not isinstance(values, dict):
            return values
        if values.get("expression") and not values.get("tissues"):
            values = values | {"tissues": SpeciesConfig().tissues}
        sections = values.get("species")
        if not isinstance(sections, dict):
            return values
        rule = {key: values[key] for key in _RULE_KEYS if values.get(key) not in (None, [])}
        species = {
            name: rule | section if isinstance(section, dict) else section
            for name, section in sections.items()
        }
        return values | {"species": species}

    @property
    def species_sections(self) -> list[SpeciesConfig]:
        """Every place where a species' files can be named."""
        return [self, *self.species.values()]

    @property
    def labelled_tissue(self) -> str:
        """What the positives belong to. Of the species' wordings, the commonest, then fullest."""
        stated = [
            section.tissues
            for section in self.species.values()
            if section.expression or section.tissues != SpeciesConfig().tissues
        ]
        wordings = [self.tissues] if self.tissues else stated
        names = [", ".join(_without_abbreviations(words)) for words in wordings]
        return max(names, key=lambda name: (names.count(name), len(name), name), default="")

    @property
    def has_expression(self) -> bool:
        return any(section.expression for section in self.species_sections)

    @property
    def has_labels(self) -> bool:
        return bool(self.positives or self.negatives or self.has_expression)


def _without_abbreviations(words: list[str]) -> list[str]:
    """`Nod` beside `nodule` is one tissue, but `seed` beside `seedling` is another."""
    longer = [word.casefold() for word in words if len(word) > _LONGEST_ABBREVIATION]
    return [
        word
        for word in dict.fromkeys(words)
        if word.casefold() in longer or not any(name.startswith(word.casefold()) for name in longer)
    ]


class UniProtConfig(Section):
    api: str = "https://rest.uniprot.org"
    """UniProt's REST service, for queries and accessions."""
    release: File | None = None
    """FASTA of one UniProt release. Accessions are then looked up in it, not in the service."""

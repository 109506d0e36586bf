"""Datasets of protein pairs, and their model."""

from typing import Annotated, Literal

from pydantic import Field

from rhizoflow.config.fields import ONE_OR_MORE, File, Files, PositiveNumber, Section


class PairDatasetConfig(Section):
    pairs: Files = Field(min_length=1)
    """Pair tables, or BioGRID, MITAB or STRING links files."""
    proteins: Files = Field(min_length=1)
    """FASTA files with their proteins."""
    gff: File | None = None
    """Their annotation, as GFF3, GTF or BED, if the pairs name genes that the headers do not."""
    negatives: Literal["auto", "given", "degree", "random", "compartments"] = "auto"
    """`auto` takes the given ones. Without any it samples by `degree`, and for the papers' methods
    by `compartments` or at `random`."""
    negatives_per_positive: int = Field(1, ge=1, le=100)
    """How many are sampled."""
    compartments: File | None = None
    """Table of protein IDs and their subcellular compartments. Among other columns, head theirs
    `compartment`."""
    min_score: float = Field(700, ge=0, le=1000)
    """The combined score that a STRING link needs."""
    self_pairs: Literal["drop", "keep"] = "drop"
    """A protein paired with itself is nearly always a positive, which flatters a model."""
    trained_on: str | None = None
    """Another dataset's name. This one is then only scored, by models trained on that one."""
    compare_with: Literal["arabidopsis", "rice", "maize", "yeast", "human"] = "arabidopsis"
    """The papers' dataset whose settings are used, and whose figures stand beside ours."""
    is_papers_own: bool = False
    """This is that very dataset, so the report gives differences from the published figures."""


class PairsConfig(Section):
    datasets: dict[Annotated[str, Field(min_length=1)], PairDatasetConfig] = {}
    """Datasets of protein pairs, a section each, by name. The first is the one whose model is
    exported."""
    model: Literal["pair-kernel", "pair-relatives"] = "pair-kernel"
    """`pair-kernel` embeds every protein that it scores. `pair-relatives`, the shipped kind, needs
    no language model to predict, but scores only the relatives of interacting proteins."""
    regularisation: PositiveNumber = 0.2
    """Strength of `pair-kernel`'s penalty."""
    sources: Annotated[list[str], ONE_OR_MORE] = []
    """What a user of the exported model should cite."""

"""One gene, as the page's scripts read it. A part that a prediction lacks is left out."""

from typing import Any, NamedTuple, TypedDict

from rhizoflow.interactions.scoring.result import Evidence


# These two are the bulk of a page, so they travel as arrays.
class Members(NamedTuple):
    """Of a family, in one species."""

    measured: int
    specific: int
    percentile: int | None


class Relative(NamedTuple):
    id: str
    match: int  # in percent
    percentile: int | None
    is_specific: bool


class TrainingNeighbour(TypedDict):
    id: str
    isPositive: bool
    species: str
    similarity: float


class ListedGene(TypedDict, total=False):
    id: str
    symbol: str
    description: str
    score: float
    isCalled: bool
    rank: int
    synonyms: list[str]
    protein: str
    length: int
    note: str
    trainedAs: str
    location: dict[str, Any]
    expression: list[float | None]  # by the user's tissues
    preference: float | None
    # From an atlas.
    basis: str
    measured: str
    known: str
    family: list[Members]  # by species
    nearest: list[list[Relative]]  # by the species that have sequences
    # From a model that explains itself.
    residues: dict[str, str | list[int]]
    neighbours: list[TrainingNeighbour]
    partners: list["Edge"]
    partnersNote: str


class Edge(TypedDict):
    gene: ListedGene
    probability: float
    evidence: Evidence | None

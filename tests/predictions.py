"""Small invented results to render."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from rhizoflow.atlas.result import AtlasScores
from rhizoflow.expression.table import Expression, Tissue
from rhizoflow.genes.gene import Gene, Isoform, Location
from rhizoflow.genes.loci.regions import Region
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.models.folder import TrainingProtein
from rhizoflow.prediction.result import (
    CallRecord,
    Candidate,
    Explanation,
    ModelFacts,
    Neighbour,
    Partner,
    Partners,
    Prediction,
    SequenceScore,
)

MARKUP = """</script><!--<img src=x onerror="document.title='ran'">"""
SEQUENCE = "MKVLAAGIWHDE" * 2
NEAREST = ["AT1G00010", "Os01g0000100", "GRMZM2G000010"]
ATLAS = ModelFacts(
    kind="atlas",
    tissue="root",
    prevalence=0.033,
    calls=CallRecord(0.02, 0.3, 0.033),
    calls_by_basis={
        "measured": CallRecord(0.01, 0.61, 0.04),
        "relatives": CallRecord(0.02, 0.32, 0.035),
    },
    species=["arabidopsis", "rice", "maize"],
    sources=["A study of roots (2016)."],
)


def candidate(rank, basis="", symbol="", description=""):
    """The best two are called, and the chromosome has the genes in reverse order."""
    name = f"gene{rank}"
    isoform = Isoform(f"{name}.1", name, SEQUENCE, f"key{rank}", "")
    location = Location("chr01", 90_000 - rank * 10, 90_005 - rank * 10, "+")
    gene = Gene(name, (isoform,), symbol, description, location)
    row = rank - 1 if basis else None
    sequence_score = SequenceScore(-rank, 0.9 / rank, rank <= 2, basis=basis, relatives_row=row)
    return Candidate(name, gene, isoform, "", sequence_score, rank, rank <= 2, stands_for_gene=True)


def atlas_scores(bases):
    def each(values, dtype=None):
        return np.array([values] * len(bases), dtype)

    is_measured = np.array(bases) == "measured"
    return AtlasScores(
        log_odds=each(0.0),
        probability=each(0.5),
        call=each(False),
        basis=np.array(bases, object),
        measured_gene=np.where(is_measured, NEAREST[0], "").astype(object),
        measured_label=each(-1),
        known_gene=np.array([NEAREST[0]] + [""] * (len(bases) - 1), object),
        family=each("family", object),
        species=("arabidopsis", "rice", "maize"),
        members_measured=each([2, 3, 0]),
        members_specific=each([1, 0, 0]),
        members_percentile=each([90.0, 40.0, np.nan]),
        nearest_species=("arabidopsis", "rice", "maize"),
        nearest_gene=each([[gene, ""] for gene in NEAREST], object),
        nearest_strength=each([[0.6, 0], [0.2, 0], [0.1, 0]]),
        nearest_percentile=each([[98.5, np.nan], [20, np.nan], [np.nan, np.nan]]),
        nearest_specific=each([[True, False], [False, False], [False, False]]),
    )


def atlas_prediction(bases=("relatives",) * 3, description="", **changes):
    candidates = [candidate(rank, basis, "", description) for rank, basis in enumerate(bases, 1)]
    return replace(
        Prediction("in.fasta", ATLAS, candidates, relatives=atlas_scores(bases)), **changes
    )


def interval():
    """Forty genes with all that a page can show, and markup wherever a user's text can go."""
    bases = ["relatives", "measured", "composition"] + ["relatives"] * 37
    candidates = [
        candidate(1, "relatives", "ZIP9", "zinc transporter"),
        candidate(2, "measured", "ABC1", "wall peroxidase"),
        candidate(3, "composition", MARKUP, MARKUP),
        *(candidate(rank, "relatives") for rank in range(4, 41)),
    ]
    far_down, unscored = candidates[29], Gene(MARKUP, (), description=MARKUP)
    partners = [
        Partner(far_down.gene, 0.8, Evidence(NEAREST[0], MARKUP, 3), far_down.sequence_score),
        Partner(unscored, 0.4, None, None),
    ]
    tissues = [Tissue(MARKUP, [], False), Tissue("root tip", [], True)]
    genes, values = ["gene1", "gene2"], np.array([[np.nan, 12.5], [1.0, 400.0]])
    return atlas_prediction(
        bases,
        source=MARKUP,
        candidates=[*candidates, Candidate(MARKUP, None, None, "ID not found")],
        regions=[Region("1", 89_000, 90_000)],
        reference_names={NEAREST[0]: ReferenceName("REF1", MARKUP, "Q00001")},
        expression=Expression(Path("own.tsv"), genes, genes, np.ones(2, bool), tissues, values, []),
        partners={"gene1": Partners(partners), "gene2": Partners([], "no relative")},
    )


def own_prediction(tissue=""):
    neighbour = Neighbour(TrainingProtein("key", "P12345", 1, "maize"), 0.75)
    return Prediction(
        "in.fasta",
        ModelFacts("pooled-linear", tissue, 0.2, CallRecord(0.1)),
        [candidate(rank) for rank in range(1, 21)],
        explanations={"key1": Explanation(np.linspace(-1, 1, len(SEQUENCE)), [neighbour])},
    )

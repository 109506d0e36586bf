"""Small invented results to render."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from rhizoflow.atlas.result import AtlasScores, Reason
from rhizoflow.expression.table import Expression, Tissue
from rhizoflow.genes.gene import Gene, Isoform, Location
from rhizoflow.genes.loci.gwas import Gwas, Track
from rhizoflow.genes.loci.regions import Marker, Region
from rhizoflow.genes.loci.variants import Effect, Impact
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.interactions.scoring.result import Evidence, Match
from rhizoflow.models.folder import TrainingProtein
from rhizoflow.prediction.result import (
    CallRecord,
    Candidate,
    Explanation,
    FunctionRecord,
    GeneScore,
    Locus,
    LocusGene,
    ModelFacts,
    Neighbour,
    Partner,
    Partners,
    Prediction,
    SequenceScore,
)

MARKUP = """</script><!--<img src=x onerror="document.title='ran'">"""
SEQUENCE = "MKVLAAGIWHDE" * 2
NEAREST = ["AT1G00010", "Os01g0000100", "Zm00001eb000010"]
ATLAS = ModelFacts(
    kind="atlas",
    tissue="root",
    prevalence=0.033,
    calls=CallRecord(0.02, 0.3, 0.033),
    calls_by_basis={
        "measured": CallRecord(0.01, 0.61, 0.04),
        "relatives": CallRecord(0.02, 0.32, 0.035),
    },
    calls_by_species={
        "rice": CallRecord(0.03, 0.31, 0.056),
        "maize": CallRecord(0.02, 0.12, 0.008),
    },
    measured_calls_by_species={
        "arabidopsis": CallRecord(0.01, 0.57, 0.04),
        "maize": CallRecord(0.03, 0.23, 0.02),
    },
    function_by_species={
        "rice": FunctionRecord(400, 5, 0.53, 0.43),
        "arabidopsis": FunctionRecord(900, 7, 0.45, 0.34),
        "": FunctionRecord(400, 7, 0.46, 0.41),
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
    note = "scored by the measurements of another gene" if basis == "measured" else ""
    sequence_score = SequenceScore(-rank, 0.9 / rank, rank <= 2, note, "", basis, row)
    return Candidate(name, gene, isoform, "", sequence_score, rank, rank <= 2, stands_for_gene=True)


def with_gene(row, **changes):
    gene = replace(row.gene, **changes)
    isoform = replace(row.isoform, id=f"{gene.id}.1", gene=gene.id)
    return row._replace(id=gene.id, gene=gene, isoform=isoform)


def with_function(row, score, is_known=False):
    reasons = [
        Reason(f"its Arabidopsis relative {NEAREST[0]} is a known root gene", NEAREST[0]),
        Reason("its family is conserved"),
        Reason("it is highly expressed in roots"),
    ]
    return row._replace(gene_score=GeneScore(score, is_known, lambda: reasons))


def locus(name, region, rows, lead=None):
    """Its rows come best first."""

    def member(rank, row):
        place = row.gene.location
        distance = lead and max(place.start - lead.position, lead.position - place.end, 0)
        return LocusGene(row, rank if row.sequence_score else None, distance)

    genes = [member(rank, row) for rank, row in enumerate(rows, 1)]
    genes.sort(key=lambda gene: gene.candidate.gene.location)
    return Locus(name, region, genes, lead, 2 if lead else 0)


def atlas_scores(bases, measured=NEAREST[0]):
    def each(values, dtype=None):
        return np.array([values] * len(bases), dtype)

    is_measured = np.array(bases) == "measured"
    return AtlasScores(
        log_odds=each(0.0),
        probability=each(0.5),
        call=each(False),
        basis=np.array(bases, object),
        measured_gene=np.where(is_measured, measured, "").astype(object),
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
    evidence = Evidence(NEAREST[0], MARKUP, 3, Match("close", 90), Match("weak", 4))
    partners = [
        Partner(far_down.gene, 0.8, evidence, far_down.sequence_score),
        Partner(unscored, 0.4, None, None),
    ]
    tissues = [Tissue(MARKUP, [MARKUP], False), Tissue("root tip", ["root tip"], True)]
    genes, values = ["gene1", "gene2"], np.array([[np.nan, 12.5], [1.0, 400.0]])
    return atlas_prediction(
        bases,
        source=MARKUP,
        candidates=[*candidates, Candidate(MARKUP, None, None, "ID not found")],
        loci=[locus("qRL1", Region("1", 89_000, 90_000), candidates)],
        reference_names={NEAREST[0]: ReferenceName("REF1", MARKUP, "Q00001")},
        expression=Expression(Path("own.tsv"), genes, genes, np.ones(2, bool), tissues, values, []),
        partners={"gene1": Partners(partners), "gene2": Partners([], "no relative")},
    )


NAMED = [
    ("AT1G66470", "RHD6", "ROOT HAIR DEFECTIVE6"),
    ("AT3G54220", "SCR", "GRAS family transcription factor"),
    ("AT5G10140", "FLC", "MADS-box transcription factor"),
    ("AT5G05340", "PER52", "Peroxidase 52, Q9FLC0"),
    ("AT5G43350", "PHT1-1", "phosphate transporter"),
    ("AT2G46410", "CPC", "homeodomain-like protein"),
    ("AT2G04940", "", "scramblase, CPC-related"),
]


def gwas():
    """Four loci: a crowded one, one that shares a gene with it, an empty one and a small one.

    The crowded locus has tandem genes of nearly one score, and a gene without a protein.
    """
    rows = []
    for number in range(34):
        start = 1_000_000 + number // 4 * 60_000 + number % 4 * 900
        row = with_gene(
            candidate(number + 1, "relatives"), location=Location("1", start, start + 800, "+")
        )
        if number < len(NAMED):
            row = with_gene(
                row, **dict(zip(["id", "symbol", "description"], NAMED[number], strict=True))
            )
        if number >= 30:
            row = with_gene(row, location=Location("2", start, start + 800, "-"))
        rows.append(with_function(row, 0.99 - number // 4 * 0.1 - number * 0.0001))
    rows[1] = with_function(rows[1], 0.5, is_known=True)
    bare = Gene("bare", (), location=Location("1", 1_500_000, 1_501_000, "-"))
    bare_row = Candidate("bare", bare, None, "the FASTA file has no protein of it")
    lead, weaker = (
        Marker("S1_1000400", "1", 1_000_400, 2.5e-9),
        Marker("S2_1450000", "2", 1_450_000, 1e-6),
    )
    positions = np.arange(0, 4_000_000, 50_000)
    track = Track(positions, positions % 7 / 3)
    return atlas_prediction(
        ["relatives"] * len(rows),
        candidates=[*rows, bare_row],
        loci=[
            locus(
                lead.name,
                Region("1", 950_000, 1_550_000),
                [rows[1], rows[0], *rows[2:30], bare_row],
                lead,
            ),
            locus(MARKUP, Region("1", 1_420_500, 1_421_000), [rows[29]]),
            locus("desert", Region("1", 3_000_000, 3_100_000), []),
            locus(weaker.name, Region("2", 1_350_000, 1_550_000), rows[30:], weaker),
        ],
        gwas=Gwas("roots.assoc.txt", {}, 25_000, 2e-6, True, {"1": track, "2": track}),
        window=100_000,
        chromosome_lengths={"1": 4_000_000, "2": 4_000_000},
        variants_file="parents.vcf",
        effects={
            "AT5G10140": Effect("stop_gained", Impact.HIGH, "p.Trp12*", 1_001_900),
            "gene31": Effect("missense_variant", Impact.MODERATE, "", 1_422_000),
            "gene9": Effect("intron_variant", Impact.MODIFIER, "", 1_120_100),
        },
        reference_names={NEAREST[1]: ReferenceName("DRO1", "deeper rooting peroxidase", "Q00002")},
    )


def own_prediction(tissue="", **facts):
    neighbour = Neighbour(TrainingProtein("key", "P12345", 1, "maize"), 0.75)
    return Prediction(
        "in.fasta",
        ModelFacts("pooled-linear", tissue, 0.2, CallRecord(0.1), **facts),
        [candidate(rank) for rank in range(1, 21)],
        explanations={"key1": Explanation(np.linspace(-1, 1, len(SEQUENCE)), [neighbour])},
    )

"""All that the page's scripts read, as static/types.d.ts describes it.

Every gene has a short row, so that it can be found and drawn. The best also have their evidence,
for as long as the page stays small.
"""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple, TypedDict

import numpy as np

from rhizoflow.genes.identifiers import accession_in
from rhizoflow.genes.loci.gwas import Gwas
from rhizoflow.genes.loci.regions import Marker
from rhizoflow.genes.loci.variants import Effect
from rhizoflow.genes.reference_names import SPECIES, ReferenceName
from rhizoflow.prediction.result import Candidate, Locus, Prediction
from rhizoflow.prediction.summary import BEST_OF_A_LOCUS
from rhizoflow.report.shortlist.evidence import (
    EvidenceReader,
    GeneEvidence,
    mentioned_genes,
    names_of,
    ten_thousandths,
)
from rhizoflow.wording import positive, species_name

MOST_WITH_EVIDENCE = 5000
MOST_BYTES = 3_000_000  # of evidence and the names in it
_MOST_SYNONYMS = 8


class Extras(GeneEvidence, total=False):
    """What only some genes have."""

    symbol: str
    synonyms: list[str]
    note: str
    isKnown: bool
    effect: Effect
    reasons: list[tuple[int, str]]  # a text's number, and the reference gene that it names


class GeneRow(NamedTuple):
    """A text that many genes share is given by its number, and a score in ten-thousandths."""

    id: str
    description: int
    rank: int | None
    function_score: int | None
    probability: int | None
    is_called: int
    basis: int
    chromosome: int
    start: int
    length: int
    strand: int
    extras: Extras


class ListedLocus(TypedDict):
    name: str
    chromosome: str
    start: int
    end: int
    lead: Marker | None
    markers: int
    traits: list[str]
    genes: list[int]  # positions in the listing: the best first, and those without a score last
    ranks: list[int | None]
    distances: list[int | None]  # empty without a lead marker


class Track(TypedDict):
    chromosome: str
    length: int
    positions: list[int]
    heights: list[float]  # -log10 p


class OwnTissue(TypedDict):
    name: str
    isTarget: bool


class Listing(TypedDict):
    tissue: str
    specific: str  # what a call says that a gene is
    hasFunctionScore: bool
    texts: list[str]
    genes: list[GeneRow]  # the best first, and those without a score last
    withEvidence: int
    withPartners: int
    names: dict[str, ReferenceName]  # of the genes that evidence mentions
    lacksNames: bool  # that `rhizoflow fetch` would give
    species: list[str]
    nearestSpecies: list[str]
    ownTissues: list[OwnTissue]
    expressionFile: str
    expressionNote: str
    variantsFile: str
    loci: list[ListedLocus]
    tracks: list[Track]
    threshold: float | None


class _Texts(dict[str, int]):
    """Numbers each text when it is first looked up."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def listing_of(prediction: Prediction) -> Listing:
    model, relatives, expression = prediction.model, prediction.relatives, prediction.expression
    texts = _Texts()
    rows = {row.id: row for row in _rows(prediction, texts)}
    names, with_evidence = _add_evidence(rows, prediction, texts)
    position_of = {gene: position for position, gene in enumerate(rows)}
    nearest_species = relatives.nearest_species if relatives else ()
    own_tissues = expression.tissues if expression else []
    return {
        "tissue": model.tissue,
        "specific": positive(model.tissue, model.is_specific),
        "hasFunctionScore": prediction.has_function_score,
        "texts": list(texts),
        "genes": list(rows.values()),
        "withEvidence": with_evidence,
        "withPartners": len(prediction.partners),
        "names": names,
        "lacksNames": not prediction.reference_names and bool({*nearest_species} & {*SPECIES}),
        "species": list(map(species_name, relatives.species if relatives else ())),
        "nearestSpecies": list(map(species_name, nearest_species)),
        "ownTissues": [{"name": own.name, "isTarget": own.is_target} for own in own_tissues],
        "expressionFile": expression.path.name if expression else "",
        "expressionNote": _expression_note(prediction),
        "variantsFile": prediction.variants_file,
        "loci": [_locus(locus, position_of) for locus in prediction.loci],
        "tracks": _tracks(prediction.gwas, prediction) if prediction.gwas else [],
        "threshold": prediction.gwas.threshold if prediction.gwas else None,
    }


def script_json(value: object) -> str:
    """It has no `<`, so no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def expression_counts(prediction: Prediction) -> bool:
    scores = (candidate.gene_score for candidate in prediction.ranked)
    return bool(prediction.expression) and any(score and score.used_expression for score in scores)


def _expression_note(prediction: Prediction) -> str:
    expression = prediction.expression
    if expression is None:
        return ""
    scale = "as they are written there" if expression.doubt else "on a linear scale"
    role = "They have no part in any score."
    if expression_counts(prediction):
        role = "They count towards the function score."
    elif prediction.has_function_score and expression.why_only_shown:
        role = f"They have no part in any score: {expression.why_only_shown}."
    return f"From {expression.path.name}, with replicates averaged, {scale}. {role}"


def _rows(prediction: Prediction, texts: _Texts) -> Iterator[GeneRow]:
    listed = set()
    for position, candidate in enumerate(chain(prediction.best_first, prediction.candidates), 1):
        gene, score, gene_score = candidate.gene, candidate.sequence_score, candidate.gene_score
        if gene is None or gene.id in listed:
            continue
        listed.add(gene.id)
        symbol, description = names_of(gene, prediction)
        chromosome, start, end, strand = gene.location or ("", 0, 0, "")
        rank = position if gene_score else candidate.rank
        yield GeneRow(
            gene.id,
            texts[description],
            rank if score else None,
            ten_thousandths(gene_score.function_score) if gene_score and score else None,
            ten_thousandths(score.probability) if score else None,
            int(bool(score and score.is_called)),
            texts[score.basis if score else ""],
            texts[chromosome],
            start,
            end - start,
            texts[strand],
            _extras(candidate, symbol, prediction),
        )


def _extras(candidate: Candidate, symbol: str, prediction: Prediction) -> Extras:
    gene, isoform, score = candidate.gene, candidate.isoform, candidate.sequence_score
    assert gene is not None
    extras: Extras = {"symbol": symbol} if symbol else {}
    # The first is as a list wrote it. The search finds `AT1G66470.1` by the gene's ID alone.
    names = (candidate.id, isoform.id if isoform else gene.id, *gene.synonyms)
    others = [name for name in names if not name.startswith(gene.id) and name != symbol]
    if others:
        extras["synonyms"] = list(dict.fromkeys(others))[:_MOST_SYNONYMS]
    if candidate.note and not (score and score.basis):  # an atlas's evidence says it better
        extras["note"] = candidate.note
    if gene.id in prediction.effects:
        extras["effect"] = prediction.effects[gene.id]
    if _is_known(candidate, prediction):
        extras["isKnown"] = True
    return extras


def _is_known(candidate: Candidate, prediction: Prediction) -> bool:
    gene, score, relatives = candidate.gene, candidate.sequence_score, prediction.relatives
    if candidate.gene_score:
        return candidate.gene_score.is_known
    if gene is None or score is None or relatives is None:
        return False
    return str(relatives.known_gene[score.relatives_row]).upper() == gene.id.upper()


def _add_evidence(
    rows: dict[str, GeneRow], prediction: Prediction, texts: _Texts
) -> tuple[dict[str, ReferenceName], int]:
    """The best of each locus come first, and have their reasons even if there is no more room."""
    by_need = {row.gene_id: row for row in chain(prediction.shortlist, prediction.best_first)}
    reader = EvidenceReader(prediction)
    names: dict[str, ReferenceName] = {}
    size = count = 0
    for gene, candidate in islice(by_need.items(), MOST_WITH_EVIDENCE):
        evidence = reader.of(candidate)
        new_names = _names([gene, *mentioned_genes(evidence)], names, prediction)
        size += len(script_json([evidence, new_names]))
        if size > MOST_BYTES and count:
            break
        rows[gene].extras.update(evidence)  # type: ignore[typeddict-item]
        names |= new_names
        count += 1
    leaders = (gene for locus in prediction.loci for gene in locus.ranked[:BEST_OF_A_LOCUS])
    explained = chain(islice(by_need, count), (gene.candidate.gene_id for gene in leaders))
    for gene in dict.fromkeys(explained):
        candidate = by_need[gene]
        if reasons := candidate.gene_score.reasons() if candidate.gene_score else []:
            rows[gene].extras["reasons"] = [(texts[text], relative) for text, relative in reasons]
            names |= _names([reason.relative for reason in reasons], names, prediction)
    return names, count


def _names(
    genes: list[str], named: dict[str, ReferenceName], prediction: Prediction
) -> dict[str, ReferenceName]:
    """Of those that are not yet named. An ID that is UniProt's gives at least a link."""
    names = {}
    for gene in genes:
        if not gene or gene in named:
            continue
        if gene in prediction.reference_names:
            names[gene] = prediction.reference_names[gene]
        elif accession := accession_in(gene):
            names[gene] = ReferenceName("", "", accession)
    return names


def _locus(locus: Locus, position_of: dict[str, int]) -> ListedLocus:
    genes = [*locus.ranked, *(gene for gene in locus.genes if gene.rank is None)]
    return {
        "name": locus.name,
        "chromosome": locus.region.chromosome,
        "start": locus.region.start,
        "end": locus.region.end,
        "lead": locus.lead,
        "markers": locus.significant_markers,
        "traits": list(locus.traits),
        "genes": [position_of[gene.candidate.gene_id] for gene in genes],
        "ranks": [gene.rank for gene in genes],
        "distances": [gene.distance for gene in genes] if locus.lead else [],
    }


def _tracks(gwas: Gwas, prediction: Prediction) -> list[Track]:
    return [
        {
            "chromosome": chromosome,
            "length": length,
            "positions": gwas.tracks[chromosome].positions.tolist(),
            "heights": np.round(gwas.tracks[chromosome].log_p.astype(float), 2).tolist(),
        }
        for chromosome, length in prediction.chromosome_lengths.items()
        if chromosome in gwas.tracks
    ]

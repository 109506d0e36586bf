"""What the page says first: what was ranked, and what the score means."""

from collections.abc import Sequence
from typing import NamedTuple

from rhizoflow.genes.loci.regions import Region, region_name
from rhizoflow.prediction.result import ModelFacts, Prediction
from rhizoflow.report.shortlist.entry import ListedGene
from rhizoflow.wording import counted, is_or_are, percent, series, species_name

_NAMED_REGIONS = 3
_NAMED_GENES = 3


class Statement(NamedTuple):
    headline: str
    text: str


def heading(prediction: Prediction) -> str:
    tissue = prediction.model.tissue
    return f"Candidates for {tissue}-specific expression" if tissue else "Candidate genes"


def subject(prediction: Prediction) -> str:
    places = _places(prediction.regions)
    return " in ".join(filter(None, [prediction.gene_list, places])) or prediction.source


def positive(model: ModelFacts) -> str:
    """What a call says that a gene is."""
    return f"{model.tissue}-specific" if model.tissue else "positive"


def selection(prediction: Prediction) -> str:
    """It follows "genes"."""
    regions = prediction.regions
    listed = f" listed in {prediction.gene_list}" if prediction.gene_list else ""
    return f"of {prediction.source}{listed}" + (f" within {_places(regions)}" if regions else "")


def _places(regions: Sequence[Region]) -> str:
    if len(regions) > _NAMED_REGIONS:
        return counted(len(regions), "region")
    return series(map(region_name, regions))


def what_was_ranked(prediction: Prediction, listed: Sequence[ListedGene]) -> Statement:
    sequence_scores = prediction.sequence_scores
    called = sum(sequence_score.is_called for sequence_score in sequence_scores)
    sentences = [f"The genes {selection(prediction)}."]
    if best := [gene["symbol"] or gene["id"] for gene in listed[:_NAMED_GENES]]:
        sentences.append(f"The best {is_or_are(len(best))} {series(best)}.")
    if len(listed) < len(sequence_scores):
        sentences.append(f"This page lists the best {len(listed):,}; the table file has them all.")
    calls = f"{called:,}" if called else "none"
    headline = (
        f"{counted(len(sequence_scores), 'gene')}, {calls} called {positive(prediction.model)}"
    )
    return Statement(headline, " ".join(sentences))


def meaning(prediction: Prediction) -> Statement:
    model = prediction.model
    assumption = f"assuming that {percent(model.prevalence)} of all genes are"
    if model.kind == "atlas":
        measured = prediction.relatives.species if prediction.relatives else model.species
        species = series(map(species_name, measured))
        return Statement(
            "Expression, not function",
            f"The probability that a gene is {positive(model)}, {assumption}. "
            f"It rests on the measured expression of the gene or its relatives in {species}.",
        )
    if model.tissue:
        return Statement(
            "Expression, not function",
            f"The probability that a gene is {positive(model)}, {assumption}. "
            f"Your {model.kind} model judges that from the protein's sequence.",
        )
    return Statement(
        "Likeness to your positives",
        f"The probability that a gene is a positive, {assumption}. Your {model.kind} model learnt "
        "what that means from your labels. A call is a lead, not proof of function.",
    )

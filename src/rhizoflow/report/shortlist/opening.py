"""What the page says first: what was ranked, what the score means, how far to trust a call."""

from collections import Counter
from typing import NamedTuple

from rhizoflow.atlas.result import Basis
from rhizoflow.prediction.result import Annotation, CallRecord, ModelFacts, Prediction
from rhizoflow.prediction.summary import counted
from rhizoflow.report.shortlist.wording import (
    is_or_are,
    percent,
    region_name,
    series,
    species_name,
    was_or_were,
)

_NAMED_REGIONS = 3
_NAMED_GENES = 3


class Statement(NamedTuple):
    headline: str
    text: str


def heading(prediction: Prediction) -> str:
    tissue = prediction.model.tissue
    return f"Candidates for {tissue}-specific expression" if tissue else "Candidate genes"


def subject(prediction: Prediction) -> str:
    regions = prediction.regions
    places = (
        series(map(region_name, regions)) if len(regions) < 3 else counted(len(regions), "region")
    )
    return " in ".join(filter(None, [prediction.gene_list, places])) or prediction.source


def positive(model: ModelFacts) -> str:
    """What a call says that a gene is."""
    return f"{model.tissue}-specific" if model.tissue else "positive"


def annotations_of(prediction: Prediction) -> list[Annotation]:
    return [candidate.annotation for candidate in prediction.ranked if candidate.annotation]


def selection(prediction: Prediction) -> str:
    """It follows "genes"."""
    regions = prediction.regions
    places = series(map(region_name, regions))
    if len(regions) > _NAMED_REGIONS:
        places = counted(len(regions), "region")
    listed = f" listed in {prediction.gene_list}" if prediction.gene_list else ""
    return f"of {prediction.source}{listed}" + (f" within {places}" if regions else "")


def what_was_ranked(prediction: Prediction, listed: int) -> Statement:
    annotations = annotations_of(prediction)
    called = sum(annotation.is_called for annotation in annotations)
    sentences = [f"The genes {selection(prediction)}."]
    if best := [candidate.name for candidate in prediction.ranked[:_NAMED_GENES]]:
        sentences.append(f"The best {is_or_are(len(best))} {series(best)}.")
    if listed < len(annotations):
        sentences.append(f"This page lists the best {listed:,}; the table file has them all.")
    calls = f"{called:,}" if called else "none"
    headline = f"{counted(len(annotations), 'gene')}, {calls} called {positive(prediction.model)}"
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


class Reliability(NamedTuple):
    headline: str
    sentences: list[str]


def reliability(prediction: Prediction) -> Reliability:
    """Only of the kinds of call that this page has, the commonest first."""
    model, annotations = prediction.model, annotations_of(prediction)
    calls = [annotation for annotation in annotations if annotation.is_called]
    counts = Counter(annotation.basis for annotation in calls or annotations).most_common()
    records = {basis: _record(model, basis) for basis, _ in counts} or {"": model.calls}
    sentences = [_track_record(model, basis, record) for basis, record in records.items()]
    if annotations and not prediction.relatives:
        by_chance = model.calls.false_positive_rate * len(annotations)
        sentences.append(
            f"At that rate, chance alone would call about {by_chance:,.0f} of "
            f"{counted(len(annotations), 'gene')}."
        )
    trained = sum(bool(annotation.trained_as) for annotation in annotations)
    if trained and not prediction.relatives:
        sentences.append(
            f"{counted(trained, 'gene')} {was_or_were(trained)} in the training set, "
            "where a score is not a prediction."
        )
    commonest = next(iter(records.values()))
    if commonest is None or commonest.precision is None:
        return Reliability("Not measured", sentences)
    kind = f" {_KINDS[counts[0][0]]}" if len(records) > 1 else ""
    return Reliability(f"About {percent(commonest.precision)}{kind}", sentences)


_KINDS: dict[str, str] = {
    Basis.MEASURED: "if measured",
    Basis.RELATIVES: "if inferred",
    Basis.COMPOSITION: "without relatives",
}
_CALLS: dict[str, str] = {
    Basis.MEASURED: "calls from a gene's own measurements",
    Basis.RELATIVES: "calls inferred from relatives",
    Basis.COMPOSITION: "calls of genes without relatives",
}


def _record(model: ModelFacts, basis: str) -> CallRecord | None:
    """A figure over all bases says nothing of one of them."""
    return model.calls_by_basis.get(basis) if basis else model.calls


def _track_record(model: ModelFacts, basis: str, record: CallRecord | None) -> str:
    calls = _CALLS.get(basis, "calls")
    if record is None:
        return f"No held-out genes could test the {calls}."
    test = "In species left out of training" if basis else "Among held-out proteins"
    if basis == Basis.MEASURED:
        test = "Checked against a second experiment"
    if record.precision is None:
        negatives = f"genes that are not {positive(model)}" if model.tissue else "negatives"
        of_basis = f"No precision is known for {calls}. " if basis else ""
        return (
            f"{of_basis}{test}, {percent(record.false_positive_rate)} of {negatives} were called."
        )
    sentence = f"{test}, {percent(record.precision)} of {calls} were right"
    if record.prevalence is None:
        return f"{sentence}."
    return f"{sentence}, where {percent(record.prevalence)} of such genes are {positive(model)}."

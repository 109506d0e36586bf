"""How often a call is right, with the condition that the figure depends on."""

from collections import Counter
from typing import NamedTuple

from rhizoflow.atlas.result import Basis
from rhizoflow.prediction.result import CallRecord, ModelFacts, Prediction
from rhizoflow.report.shortlist.opening import positive
from rhizoflow.wording import counted, percent, was_or_were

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


class Reliability(NamedTuple):
    headline: str
    sentences: list[str]


def reliability(prediction: Prediction) -> Reliability:
    """Only of the kinds of call that this page has, the commonest first."""
    model, sequence_scores = prediction.model, prediction.sequence_scores
    calls = [sequence_score for sequence_score in sequence_scores if sequence_score.is_called]
    counts = Counter(
        sequence_score.basis for sequence_score in calls or sequence_scores
    ).most_common()
    records = {basis: _record(model, basis) for basis, _ in counts} or {"": model.calls}
    sentences = [_track_record(model, basis, record) for basis, record in records.items()]
    if sequence_scores and not prediction.relatives:
        by_chance = model.calls.false_positive_rate * len(sequence_scores)
        sentences.append(
            f"At that rate, chance alone would call about {by_chance:,.0f} of "
            f"{counted(len(sequence_scores), 'gene')}."
        )
    trained = sum(bool(sequence_score.trained_as) for sequence_score in sequence_scores)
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
    return f"{sentence}, against {percent(record.prevalence)} for such genes picked at random."

"""How well the scores did on held-out genes: in the reader's species, or else as a range."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rhizoflow.atlas.result import Basis
from rhizoflow.prediction.own_species import measured_in, own_species
from rhizoflow.prediction.result import CallRecord, ModelFacts, Prediction
from rhizoflow.prediction.summary import in_training_set
from rhizoflow.wording import counted, percent, positive, series, species_name

_ANOTHER_SPECIES = "another species"  # a basis of `measured` whose measurements are not the gene's
_NEW_SPECIES = ""  # the key of the function record of a species that was left out whole
_UNKNOWN = "Not measured"
_CONDITIONS: dict[str, str] = {
    Basis.MEASURED: "if measured",
    Basis.RELATIVES: "if inferred",
    Basis.COMPOSITION: "without relatives",
}
_CALLS: dict[str, str] = {
    Basis.MEASURED: "calls from a gene's own measurements",
    Basis.RELATIVES: "calls inferred from relatives",
    Basis.COMPOSITION: "calls of genes without relatives",
    _ANOTHER_SPECIES: "calls from the measurements of another species' gene",
}


class Reliability(NamedTuple):
    headline: str
    sentences: list[str]  # on calls
    ranks: str = ""  # on the function score


def reliability(prediction: Prediction) -> Reliability:
    if prediction.model.kind != "atlas":
        return _of_a_trained_model(prediction)
    model, species = prediction.model, own_species(prediction)
    bases = [
        _ANOTHER_SPECIES if measured not in ("", species) else score.basis
        for score, measured in zip(prediction.sequence_scores, measured_in(prediction), strict=True)
    ]
    scores = zip(bases, prediction.sequence_scores, strict=True)
    called = [basis for basis, score in scores if score.is_called]
    # Only the kinds of call that this page has, the commonest first; without any, its usual gene's.
    counts = Counter(called).most_common() or Counter(bases).most_common(1)
    records = [_of_a_basis(model, basis, species) for basis, _ in counts]
    headline = records[0][0] if records else _UNKNOWN
    if len(records) > 1 and headline != _UNKNOWN:
        headline += f" {_CONDITIONS[counts[0][0]]}"
    ranks = _ranks(model, species) if prediction.has_function_score else ""
    return Reliability(headline, [sentence for _, sentence in records], ranks)


def _of_a_basis(model: ModelFacts, basis: str, species: str) -> tuple[str, str]:
    """A headline and a sentence. A figure over all bases says nothing of one of them."""
    calls, name = _CALLS[basis], species_name(species)
    by_species: dict[str, Mapping[str, CallRecord]] = {
        Basis.MEASURED: model.measured_calls_by_species,
        Basis.RELATIVES: model.calls_by_species,
    }
    records = {
        key: record
        for key, record in by_species.get(basis, {}).items()
        if record.precision is not None
    }
    is_measured = basis == Basis.MEASURED
    if species in records:
        test = f"With {name} left out of training"
        if is_measured:
            test = f"Checked against a second experiment in {name}"
        return _precision([records[species]], test, calls)
    if records:
        others = series(map(species_name, records))
        test = f"In {others}, each left out of training"
        if is_measured:
            test = f"No second experiment could check {name}. In {others}, where one could"
        return _precision(records.values(), test, calls, " in other species")
    pooled = model.calls_by_basis.get(basis)
    if pooled is None:
        return _UNKNOWN, f"No precision is known for {calls}."
    test = "On average over the species that were left out of training"
    if is_measured:
        test = "On average over the species that a second experiment could check"
    if pooled.precision is None:
        rate = (
            f"{percent(pooled.false_positive_rate)} of those that are not {positive(model.tissue)}"
        )
        return _UNKNOWN, f"No precision is known for {calls}. {test}, {rate} were called."
    return _precision([pooled], test, calls, " on average")


def _precision(
    records: Iterable[CallRecord], test: str, calls: str, condition: str = ""
) -> tuple[str, str]:
    records = list(records)
    right = _span(record.precision for record in records)
    chance = _span(record.prevalence for record in records)
    against = f", against {chance} for such genes picked at random" if chance else ""
    about = "About " if len(records) == 1 else ""
    return f"{about}{right}{condition}", f"{test}, {right} of {calls} were right{against}."


def _span(shares: Iterable[float | None]) -> str:
    known = sorted(share for share in shares if share is not None)
    return " to ".join(dict.fromkeys(map(percent, known[:1] + known[-1:])))


def _ranks(model: ModelFacts, species: str) -> str:
    records, known = model.function_by_species, f"known {model.tissue} genes"
    if not records:
        return "How well it ranks was not measured."
    unmeasured = f"Its ranking was not tested in {species_name(species) or 'this species'}. "
    if species and species in records:
        chosen = [records[species]]
        genes = f"Of {chosen[0].known_genes:,} held-out {known} of {species_name(species)}"
    elif not species and _NEW_SPECIES in records:
        chosen = [records[_NEW_SPECIES]]
        genes = f"{unmeasured}Of the {known} of a species that the model had not seen"
    else:
        chosen, names = list(records.values()), map(species_name, filter(None, records))
        genes = f"{unmeasured}Of the held-out {known} of {series(names)}"
    control = _span(record.control_best_5 for record in chosen)
    control = control and f", and a control that only finds well-studied genes {control}"
    return (
        f"{genes}, {_span(record.best_5 for record in chosen)} came in the "
        f"best 5 of 50 neighbours. Chance gives 10%{control}. No test used natural QTL."
    )


def _of_a_trained_model(prediction: Prediction) -> Reliability:
    model, scores = prediction.model, prediction.sequence_scores
    if test := model.test_calls:
        rate = test.false_positive_rate
        headline = f"{test.negatives_called:,} of {counted(test.negatives, 'negative')} called"
        sentences = [
            f"In the test split, which had no part in training or in the threshold, the model "
            f"called {test.positives_called:,} of {counted(test.positives, 'positive')} and "
            f"{test.negatives_called:,} of {counted(test.negatives, 'negative')} ({percent(rate)})."
        ]
    else:
        rate, headline = model.calls.false_positive_rate, _UNKNOWN
        sentences = [
            f"The threshold passes {percent(rate)} of the negatives that set it. The model's "
            "folder has no figure from a test, where more may pass."
        ]
    if scores:
        sentences.append(
            f"At that rate, chance alone would call about {rate * len(scores):,.0f} of "
            f"{counted(len(scores), 'gene')}."
        )
    return Reliability(headline, [*sentences, *in_training_set(prediction)])

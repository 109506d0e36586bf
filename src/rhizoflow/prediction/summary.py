"""A prediction in a few sentences."""

from rhizoflow.atlas.result import Basis
from rhizoflow.prediction.result import Candidate, Prediction, SequenceScore
from rhizoflow.wording import counted, was_or_were

NAMED_AT_THE_END = 5
_DESCRIPTION_WIDTH = 48


def summary(prediction: Prediction) -> str:
    model, ranked, scores = prediction.model, prediction.ranked, prediction.sequence_scores
    given = len({row.gene.id if row.gene else row.id for row in prediction.candidates})
    called = sum(score.is_called for score in scores)
    called_what = f" {model.tissue}-specific" if model.tissue else ""
    sentences = [
        f"Scored {len(ranked):,} of {counted(given, 'gene')} and called {called:,}{called_what}."
    ]
    if scores:
        by_chance = sum(
            model.calls_by_basis.get(score.basis, model.calls).false_positive_rate
            for score in scores
        )
        sentences.append(
            f"If none were a true positive, about {by_chance:,.0f} "
            f"({by_chance / len(scores):.1%}) would be called by chance."
        )
    return " ".join([*sentences, *_not_predicted(scores)])


def _not_predicted(scores: list[SequenceScore]) -> list[str]:
    measured = sum(score.basis == Basis.MEASURED for score in scores)
    trained = sum(bool(score.trained_as) for score in scores)
    if measured == 1:
        return ["1 is a reference gene, scored by its own measurements."]
    if measured:
        return [f"{measured:,} are reference genes, scored by their own measurements."]
    if trained:
        were = was_or_were(trained)
        return [f"{trained:,} {were} in the training set, where a score is not a prediction."]
    return []


def best_genes(prediction: Prediction) -> list[str]:
    """Aligned lines with the rank, the probability and the names of the best few."""
    best = prediction.ranked[:NAMED_AT_THE_END]
    names = [_names(candidate) for candidate in best]
    width = max(map(len, names), default=0)
    lines = []
    for candidate, name in zip(best, names, strict=True):
        assert candidate.sequence_score is not None
        assert candidate.gene is not None
        description = candidate.gene.description[:_DESCRIPTION_WIDTH]
        probability = candidate.sequence_score.probability
        line = f"{candidate.rank:>3}. {name:<{width}}  {probability:.3f}  {description}"
        lines.append("".join(filter(str.isprintable, line)).rstrip())  # no terminal escapes
    return lines


def _names(candidate: Candidate) -> str:
    gene = candidate.gene
    return f"{gene.symbol} ({gene.id})" if gene and gene.symbol else candidate.name

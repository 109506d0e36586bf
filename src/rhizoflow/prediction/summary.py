"""A prediction as the terminal tells it. The page repeats some of its sentences."""

import textwrap
from collections.abc import Iterator, Sequence

from rhizoflow.atlas.result import Basis
from rhizoflow.errors import some_of
from rhizoflow.genes.loci.regions import length_text, region_name
from rhizoflow.genes.proteome import NO_PROTEIN
from rhizoflow.genes.reference_names import reference_names
from rhizoflow.prediction.own_species import measured_in, own_species
from rhizoflow.prediction.result import Candidate, Locus, LocusGene, Prediction
from rhizoflow.wording import counted, is_or_are, positive, species_name, was_or_were

BEST_OF_ALL = 5
BEST_OF_A_LOCUS = 3
LOCI_SHOWN = 20

_DESCRIPTION_WIDTH = 48
_LINE_WIDTH = 100
_INDENT = " " * 5


def closing_lines(prediction: Prediction) -> list[str]:
    """Loci come before the counts. Without any, the counts come before the best genes."""
    best = _BestGenes(prediction)
    if prediction.loci:
        lines = [*best.of_loci(), "", summary(prediction)]
    else:
        lines = [summary(prediction), *best.of_all()]
    return ["".join(filter(str.isprintable, line)).rstrip() for line in lines]  # no escape codes


def summary(prediction: Prediction) -> str:
    model, scores = prediction.model, prediction.sequence_scores
    given = len({row.gene.id if row.gene else row.id for row in prediction.candidates})
    called = sum(score.is_called for score in scores)
    called_what = f" {positive(model.tissue, model.is_specific)}" if model.tissue else ""
    sentences = [
        f"Scored {len(scores):,} of {counted(given, 'gene')} and called {called:,}{called_what}."
    ]
    if model.verdict and model.verdict.tone != "good":  # its reasons may have scrolled away
        sentences.insert(0, f"This model's verdict: {model.verdict.headline}.")
    if scores:
        by_chance = sum(
            model.calls_by_basis.get(score.basis, model.calls).false_positive_rate
            for score in scores
        )
        sentences.append(
            f"If none were a true positive, about {by_chance:,.0f} "
            f"({by_chance / len(scores):.1%}) would be called by chance."
        )
        if test := model.test_calls:
            sentences.append(
                f"That rate is from the test split, where it called {test.negatives_called:,} of "
                f"{counted(test.negatives, 'negative')}."
            )
    sentences += [*without_protein(prediction), *in_training_set(prediction)]
    return " ".join([*sentences, *_measured(prediction)])


def without_protein(prediction: Prediction) -> Iterator[str]:
    if lacking := sum(row.note == NO_PROTEIN for row in prediction.candidates):
        yield (
            f"{prediction.source} has no protein for {counted(lacking, 'annotated gene')}, so "
            f"{'it has' if lacking == 1 else 'they have'} no score."
        )


def in_training_set(prediction: Prediction) -> Iterator[str]:
    """An atlas tells of its reference genes instead, which it scores by their measurements."""
    trained = sum(bool(score.trained_as) for score in prediction.sequence_scores)
    if trained and prediction.relatives is None:
        yield (
            f"{counted(trained, 'gene')} {was_or_were(trained)} in the training set, "
            "where a score is not a prediction."
        )


def _measured(prediction: Prediction) -> Iterator[str]:
    relatives, scores = prediction.relatives, prediction.sequence_scores
    if relatives is None:
        return
    own, own_genes, borrowed = own_species(prediction), 0, []
    measured = zip(prediction.ranked, scores, measured_in(prediction), strict=True)
    for candidate, score, species in measured:
        if score.basis != Basis.MEASURED:
            continue
        reference = relatives.measured_gene[score.relatives_row]
        if species == own or not score.note:  # a note names the other gene that was measured
            own_genes += 1
        else:
            borrowed.append(f"{species_name(species)} {reference} for {candidate.name}")
    if own_genes == 1:
        yield "1 is a reference gene, scored by its own measurements."
    elif own_genes:
        yield f"{own_genes:,} are reference genes, scored by their own measurements."
    if borrowed:
        yield (
            f"{len(borrowed):,} {is_or_are(len(borrowed))} scored by the measurements of a nearly "
            f"identical reference gene ({some_of(borrowed, 2)})."
        )


class _BestGenes:
    def __init__(self, prediction: Prediction) -> None:
        self._prediction = prediction
        self._loci = prediction.loci[:LOCI_SHOWN]
        self._unplaced = [] if self._loci else prediction.best_first[:BEST_OF_ALL]
        best = [gene.candidate for locus in self._loci for gene in locus.ranked[:BEST_OF_A_LOCUS]]
        shown = [*self._unplaced, *best]
        self._reasons = {row.id: row.gene_score.reasons() for row in shown if row.gene_score}
        named = {reason.relative for reasons in self._reasons.values() for reason in reasons}
        named |= {row.gene.id for row in shown if row.gene and prediction.relatives}
        self._names = reference_names(named - {""}, prediction.names_of_relatives)

    def of_all(self) -> Iterator[str]:
        if self._unplaced:
            yield from textwrap.wrap(f"The best genes, {self._order()}", _LINE_WIDTH)
        yield from self._lines([LocusGene(row, n, None) for n, row in enumerate(self._unplaced, 1)])

    def of_loci(self) -> Iterator[str]:
        yield from textwrap.wrap(f"The best genes of each locus, {self._order()}", _LINE_WIDTH)
        for locus in self._loci:
            yield from ["", _title(locus), *self._lines(locus.ranked[:BEST_OF_A_LOCUS])]
        if rest := len(self._prediction.loci) - len(self._loci):
            yield from ["", f"The table has {rest:,} more {'locus' if rest == 1 else 'loci'}."]

    def _order(self) -> str:
        model = self._prediction.model
        if not self._prediction.has_function_score:
            return f"by the probability of being {positive(model.tissue, model.is_specific)}:"
        return (
            f"by function_score, which is higher the likelier a {model.tissue} function is. Known "
            f"{model.tissue} genes come first. The table's probability, call and rank are of "
            f"{positive(model.tissue)} expression instead."
        )

    def _lines(self, genes: Sequence[LocusGene]) -> Iterator[str]:
        names = [self._name(gene.candidate) for gene in genes]
        width = max(map(len, names), default=0)
        for (row, rank, distance), name in zip(genes, names, strict=True):
            assert row.sequence_score is not None
            assert row.gene is not None
            score = (
                row.gene_score.function_score if row.gene_score else row.sequence_score.probability
            )
            reference = self._names.get(row.gene.id)
            description = row.gene.description or (reference.name if reference else "")
            yield f"{rank:>3}. {name:<{width}}  {score:.3f}  {description[:_DESCRIPTION_WIDTH]}"
            why = "; ".join(self._why(row, distance))
            yield from textwrap.wrap(
                why, _LINE_WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT
            )

    def _why(self, row: Candidate, distance: int | None) -> Iterator[str]:
        prediction = self._prediction
        if row.gene_score and row.gene_score.is_known:
            yield f"it is a known {prediction.model.tissue} gene"
        for text, relative in self._reasons.get(row.id, ()):
            yield text.replace(relative, self._with_symbol(relative)) if relative else text
        if row.is_called and prediction.loci:
            yield f"called {positive(prediction.model.tissue, prediction.model.is_specific)}"
        if row.gene and (effect := prediction.effects.get(row.gene.id)):
            yield f"{effect.term} {effect.change}".strip()
        if distance is not None:
            yield f"{length_text(distance)} from the marker" if distance else "it holds the marker"

    def _name(self, row: Candidate) -> str:
        assert row.gene is not None
        return self._with_symbol(row.gene.id, row.gene.symbol)

    def _with_symbol(self, gene: str, symbol: str = "") -> str:
        symbol = symbol or (self._names[gene].symbol if gene in self._names else "")
        return f"{symbol} ({gene})" if symbol else gene


def _title(locus: Locus) -> str:
    place = region_name(locus.region)
    facts = [] if str(locus.region).partition(":")[2] in locus.name else [place]
    if locus.lead and locus.lead.p_value is not None:
        facts.append(f"p = {locus.lead.p_value:.2g}")
    if locus.traits:
        facts.append(some_of(locus.traits, 3))
    facts.append(counted(len(locus.genes), "gene") if locus.genes else "no gene")
    if unscored := len(locus.genes) - len(locus.ranked):
        facts.append(f"{unscored:,} without a score")
    return f"{locus.name}: {', '.join(facts)}"

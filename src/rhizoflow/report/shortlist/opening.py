"""What the page says first: what was ranked, what its scores mean, and how well they did."""

from typing import NamedTuple

from rhizoflow.genes.loci.regions import length_text, loci_counted, named_place
from rhizoflow.models.verdict import Verdict
from rhizoflow.prediction.result import ModelFacts, Prediction
from rhizoflow.prediction.summary import without_protein
from rhizoflow.report.shortlist.evidence import names_of
from rhizoflow.report.shortlist.reliability import Reliability
from rhizoflow.wording import counted, is_or_are, percent, positive, series, species_name

_NAMED_LOCI = 3
_NAMED_GENES = 3


class Statement(NamedTuple):
    question: str
    answer: str
    paragraphs: list[str]


def heading(prediction: Prediction) -> str:
    model = prediction.model
    if model.verdict and model.verdict.tone == "bad":
        return "Scores of an unproven model"
    if prediction.has_function_score:
        return f"Candidate genes for a {model.tissue} function"
    if not model.tissue:
        return "Candidate genes"
    what = positive(model.tissue, model.is_specific)
    return f"Candidates for {what} expression" if model.is_specific else f"Candidate {what} genes"


def shown_verdict(model: ModelFacts) -> Verdict | None:
    """A sound atlas needs none: its figures for the reader's species follow at once."""
    verdict = model.verdict
    is_sound = verdict is not None and verdict.tone == "good" and not verdict.remarks
    return None if model.kind == "atlas" and is_sound else verdict


def subject(prediction: Prediction) -> str:
    return (
        " in ".join(filter(None, [prediction.gene_list, _places(prediction)])) or prediction.source
    )


def selection(prediction: Prediction) -> str:
    """It follows "genes"."""
    listed = f" listed in {prediction.gene_list}" if prediction.gene_list else ""
    within = f" within {_places(prediction)}" if prediction.loci else ""
    return f"of {prediction.source}{listed}{within}"


def _places(prediction: Prediction) -> str:
    loci = prediction.loci
    if prediction.gwas:
        given = sum(not locus.significant_markers for locus in loci)
        others = f" and {counted(given, 'other region')}" if given else ""
        return f"{loci_counted(len(loci) - given)} of {prediction.gwas.file}{others}"
    if len(loci) > _NAMED_LOCI:
        return loci_counted(len(loci))
    return series(named_place(locus.name, locus.region) for locus in loci)


def how_loci_were_made(prediction: Prediction) -> str:
    """Empty where the user gave whole regions."""
    gwas, bases = prediction.gwas, prediction.window or 0
    window = length_text(bases)
    if gwas is None:
        return f"A single position was widened by {window} on each side." if bases else ""
    markers = f"Each of the {counted(gwas.markers, 'listed marker')}"
    if gwas.threshold is not None:
        significant = sum(locus.significant_markers for locus in prediction.loci)
        rule = " (0.05 over their number)" if gwas.is_bonferroni else ""
        markers = (
            f"Of {counted(gwas.markers, 'marker')}, {significant:,} passed a p-value threshold "
            f"of {_power_of_ten(gwas.threshold)}{rule}. Each"
        )
    return f"{markers} was given {window} on each side, and overlapping windows made one locus."


def _power_of_ten(p_value: float) -> str:
    """As a paper prints it."""
    digits, _, power = f"{p_value:.3g}".partition("e-")
    raised = power.lstrip("0").translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits} \N{MULTIPLICATION SIGN} 10⁻{raised}" if power else digits


def statements(prediction: Prediction, reliability: Reliability) -> list[Statement]:
    model, ranked, calls = prediction.model, _what_was_ranked(prediction), reliability.sentences
    if not prediction.has_function_score:
        question = "On its test split" if model.test_calls else "How often a call is right"
        return [ranked, _meaning(prediction), Statement(question, reliability.headline, calls)]
    what = positive(model.tissue)
    function = (
        f"Higher for a gene that more likely has a {model.tissue} function, wherever else it is "
        "expressed. It is a percentile, not a probability: 0.95 is above 95% of a genome's genes."
    )
    probability = (
        f"The chance that a gene is expressed far more in the {model.tissue} than elsewhere, as "
        f"{percent(model.prevalence)} of genes are. A good candidate need not be."
    )
    return [
        ranked,
        Statement("Function score", "Use it to choose candidates", [function, reliability.ranks]),
        Statement(f"{what} probability", "Use it to judge expression", [probability, *calls]),
    ]


def _what_was_ranked(prediction: Prediction) -> Statement:
    model, scores, loci = prediction.model, prediction.sequence_scores, prediction.loci
    called = sum(score.is_called for score in scores)
    calls = f"{called:,}" if called else "none"
    calls += f" called {positive(model.tissue, model.is_specific)}"
    genes = counted(len(scores), "gene")
    is_selection = loci or prediction.gene_list  # the title says which
    sentences = [f"{'Selected from' if is_selection else 'The genes of'} {prediction.source}."]
    if len(loci) <= 1:
        best = [row.gene for row in prediction.best_first[:_NAMED_GENES] if row.gene]
        if names := [names_of(gene, prediction)[0] or gene.id for gene in best]:
            sentences.append(f"The best {is_or_are(len(names))} {series(names)}.")
    elif empty := sum(not locus.genes for locus in loci):
        sentences.append(f"{loci_counted(empty)} {'has' if empty == 1 else 'have'} no gene.")
    sentences += without_protein(prediction)
    answer = f"{genes} in {loci_counted(len(loci))}" if len(loci) > 1 else f"{genes}, {calls}"
    paragraphs = [" ".join(sentences), how_loci_were_made(prediction)]
    return Statement("What was ranked", answer, paragraphs)


def _meaning(prediction: Prediction) -> Statement:
    model = prediction.model
    answer = "Expression, not function"
    text = (
        f"The probability that a gene is {positive(model.tissue, model.is_specific)}, "
        f"assuming that {percent(model.prevalence)} of all genes are. "
    )
    if model.kind == "atlas":
        measured = prediction.relatives.species if prediction.relatives else model.species
        species = series(map(species_name, measured))
        text += f"It rests on the measured expression of the gene or its relatives in {species}."
    elif model.tissue and model.is_specific:
        text += f"Your {model.kind} model judges that from the protein's sequence."
    else:
        answer = "Likeness to your positives"
        text += (
            f"Your {model.kind} model learnt what that means from your labels. "
            "A call is a lead, not proof of function."
        )
    return Statement("What the score means", answer, [text])

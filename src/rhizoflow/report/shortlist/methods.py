"""A methods paragraph and its sources, for a thesis or a paper."""

from collections import Counter

from rhizoflow import __version__
from rhizoflow.atlas.result import AtlasScores, Basis
from rhizoflow.prediction.result import Prediction
from rhizoflow.report.shortlist.opening import positive, selection
from rhizoflow.report.shortlist.reliability import reliability
from rhizoflow.wording import counted, percent, series, species_name, was_or_were

_UNIPROT = "The UniProt Consortium. UniProt: the Universal Protein Knowledgebase (gene names)."
_SCORED_BY = {
    Basis.MEASURED: "by the measurements of an identical or nearly identical reference gene",
    Basis.RELATIVES: "from relatives",
    Basis.COMPOSITION: "from amino-acid composition, for lack of relatives",
}


def paragraph(prediction: Prediction) -> str:
    model, sequence_scores = prediction.model, prediction.sequence_scores
    called = sum(sequence_score.is_called for sequence_score in sequence_scores)
    exception = ", unless the list named another" if prediction.gene_list else ""
    sentences = [
        f"We ranked {counted(len(sequence_scores), 'gene')} {selection(prediction)} with Rhizoflow "
        f"{__version__}, scoring each gene's longest protein{exception}.",
        *(_atlas(prediction, prediction.relatives) if prediction.relatives else _own(prediction)),
        f"Probabilities assume that {percent(model.prevalence)} of genes are {positive(model)}, "
        f"and {counted(called, 'gene')} {was_or_were(called)} called.",
        *reliability(prediction).sentences,
    ]
    if prediction.expression:
        sentences.append(
            f"The values of {prediction.expression.path.name} had no part in the score."
        )
    if most := max((len(partners.best) for partners in prediction.partners.values()), default=0):
        sentences.append(
            f"For the best {counted(len(prediction.partners), 'gene')}, Rhizoflow's pair model "
            f"predicted up to {counted(most, 'interaction partner')} each among the proteins of "
            f"{prediction.source}."
        )
    return " ".join(sentences)


def sources(prediction: Prediction) -> list[str]:
    program = f"The Rhizoflow developers. Rhizoflow, version {__version__}."
    names = [_UNIPROT] if prediction.reference_names else []
    models = [*prediction.model.sources, *prediction.partner_sources]
    return list(dict.fromkeys([program, *models, *names]))


def _atlas(prediction: Prediction, relatives: AtlasScores) -> list[str]:
    counts = Counter(sequence_score.basis for sequence_score in prediction.sequence_scores)
    scored = [
        f"{counted(counts[basis], 'gene')} {how}"
        for basis, how in _SCORED_BY.items()
        if counts[basis]
    ]
    sentences = [
        "Rhizoflow places a protein in a gene family, and finds its nearest genes in "
        f"{series(map(species_name, relatives.nearest_species))}, by shared spaced k-mers. From "
        f"their measured expression in {series(map(species_name, relatives.species))} it estimates "
        f"the probability of {positive(prediction.model)} expression, not of function.",
        f"It scored {'; '.join(scored)}.",
    ]
    if any(relatives.known_gene):
        sentences.append(
            f"Relatives with a known {prediction.model.tissue} function were noted, and had no "
            "part in the score."
        )
    return sentences


def _own(prediction: Prediction) -> list[str]:
    model = prediction.model
    labels = f"{model.tissue}-specific expression" if model.tissue else "positives and negatives"
    species = f" in {series(map(species_name, model.species))}" if model.species else ""
    return [f"The classifier ({model.kind}) was trained on {labels}{species}."]

"""A methods paragraph and its sources, for a thesis or a paper."""

from collections import Counter

from rhizoflow import __version__
from rhizoflow.atlas.result import AtlasScores, Basis
from rhizoflow.prediction.own_species import measured_in, own_species
from rhizoflow.prediction.result import Prediction
from rhizoflow.prediction.summary import without_protein
from rhizoflow.report.shortlist.listing import expression_counts
from rhizoflow.report.shortlist.opening import how_loci_were_made, selection, shown_verdict
from rhizoflow.report.shortlist.reliability import Reliability
from rhizoflow.wording import counted, percent, positive, series, species_name, was_or_were

_UNIPROT = "The UniProt Consortium. UniProt: the Universal Protein Knowledgebase (gene names)."
_INFERRED = {
    Basis.RELATIVES: "from relatives",
    Basis.COMPOSITION: "from amino-acid composition, for lack of relatives",
}


def paragraphs(prediction: Prediction, reliability: Reliability) -> list[str]:
    """On the genes and their order, on the probability, and on what stands beside the scores."""
    model, scores = prediction.model, prediction.sequence_scores
    exception = ", unless the list named another" if prediction.gene_list else ""
    called = sum(score.is_called for score in scores)
    ranking = [
        f"We ranked {counted(len(scores), 'gene')} {selection(prediction)} with Rhizoflow "
        f"{__version__}, scoring each gene's longest protein{exception}.",
        *_verdict(prediction),
        how_loci_were_made(prediction),
        prediction.gwas.doubt if prediction.gwas else "",
        *without_protein(prediction),
        *(_function(prediction) if prediction.has_function_score else []),
        reliability.ranks,
    ]
    probability = [
        *(_atlas(prediction, prediction.relatives) if prediction.relatives else _own(prediction)),
        f"Probabilities assume that {percent(model.prevalence)} of genes are "
        f"{positive(model.tissue, model.is_specific)}, and {counted(called, 'gene')} "
        f"{was_or_were(called)} called.",
        *reliability.sentences,
    ]
    texts = (" ".join(filter(None, part)) for part in (ranking, probability, _beside(prediction)))
    return list(filter(None, texts))


def sources(prediction: Prediction) -> list[str]:
    program = f"The Rhizoflow developers. Rhizoflow, version {__version__}."
    has_uniprot = any(name.accession for name in prediction.reference_names.values())
    models = [*prediction.model.sources, *prediction.partner_sources]
    return list(dict.fromkeys([program, *models, *([_UNIPROT] if has_uniprot else [])]))


def _function(prediction: Prediction) -> list[str]:
    tissue = prediction.model.tissue
    genes = "The genes of each locus" if prediction.loci else "Genes"
    sentences = [
        f"{genes} were ordered by a score for {tissue} function, learnt from the known {tissue} "
        "genes of reference species."
    ]
    scores = [row.gene_score for row in prediction.ranked if row.gene_score]
    if known := sum(score.is_known for score in scores):
        sentences.append(
            f"{counted(known, 'gene')} with a {tissue} function that is already known "
            f"{was_or_were(known)} put first."
        )
    return sentences


def _atlas(prediction: Prediction, relatives: AtlasScores) -> list[str]:
    own = own_species(prediction)
    scored = []
    for species, count in Counter(filter(None, measured_in(prediction))).most_common():
        which = "the same or a nearly identical" if species == own else "a nearly identical"
        source = f"{which} gene in {species_name(species)}"
        scored.append(f"{counted(count, 'gene')} by the measurements of {source}")
    counts = Counter(score.basis for score in prediction.sequence_scores)
    scored += [
        f"{counted(counts[basis], 'gene')} {how}"
        for basis, how in _INFERRED.items()
        if counts[basis]
    ]
    return [
        "Rhizoflow places a protein in a gene family, and finds its nearest genes in "
        f"{series(map(species_name, relatives.nearest_species))}, by shared spaced k-mers. From "
        f"their measured expression in {series(map(species_name, relatives.species))} it estimates "
        f"the probability of {positive(prediction.model.tissue)} expression, which is not that of "
        "a function.",
        f"It scored {'; '.join(scored)}.",
    ]


def _own(prediction: Prediction) -> list[str]:
    model = prediction.model
    if model.kind == "atlas":  # it scored nothing
        return []
    labels = "positives and negatives"
    if model.tissue:
        what = positive(model.tissue, model.is_specific)
        labels = f"{what} expression" if model.is_specific else f"a list of {what} genes"
    species = f" in {series(map(species_name, model.species))}" if model.species else ""
    return [f"The classifier ({model.kind}) was trained on {labels}{species}."]


def _verdict(prediction: Prediction) -> list[str]:
    verdict = shown_verdict(prediction.model)
    if verdict is None:
        return []
    warning = "This ranking is therefore no evidence for or against any gene."
    return [
        f"The model's evaluation concluded: {verdict}",
        warning if verdict.tone == "bad" else "",
    ]


def _beside(prediction: Prediction) -> list[str]:
    sentences = []
    if prediction.expression:
        role = "had no part in any score"
        if expression_counts(prediction):
            role = "counted towards the score for function, and not towards the probability"
        sentences.append(f"The values of {prediction.expression.path.name} {role}.")
    if prediction.variants_file:
        sentences.append(
            f"Each gene's gravest variant effect was read from the annotations of "
            f"{prediction.variants_file}, and had no part in any score."
        )
    if most := max((len(partners.best) for partners in prediction.partners.values()), default=0):
        sentences.append(
            f"For the best {counted(len(prediction.partners), 'gene')}, Rhizoflow's pair model "
            f"predicted up to {counted(most, 'interaction partner')} each among the proteins of "
            f"{prediction.source}."
        )
    return sentences

import json
import re
from dataclasses import replace

import pytest

from rhizoflow.genes.proteome import NO_PROTEIN
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.models.verdict import CallsOnTest, Verdict
from rhizoflow.prediction.result import CallRecord, Candidate
from rhizoflow.report.shortlist import listing, methods
from rhizoflow.report.shortlist.page import write_shortlist
from rhizoflow.report.shortlist.reliability import reliability
from tests.predictions import (
    ATLAS,
    MARKUP,
    NEAREST,
    atlas_prediction,
    atlas_scores,
    gwas,
    interval,
    own_prediction,
    with_function,
    with_gene,
)

ARABIDOPSIS, RICE, MAIZE = NEAREST


@pytest.fixture
def render(tmp_path):
    def page_of(prediction):
        write_shortlist(tmp_path / "page.html", prediction)
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return page_of


def prose(page):
    return page[page.index("<body>") : page.index("<script")]


def methods_of(prediction):
    return " ".join(methods.paragraphs(prediction, reliability(prediction)))


def genes_of(reference, bases=("measured",) * 12):
    """A reference species' own genes, if most of them are measured."""
    prediction = atlas_prediction(bases, relatives=atlas_scores(bases, reference))
    return replace(
        prediction, candidates=[with_function(row, 0.5) for row in prediction.candidates]
    )


def test_users_text_survives_as_text(render):
    page = render(interval())
    assert "<img" not in page
    assert "<title>Rhizoflow shortlist" in page[:2000]
    embedded = json.loads(re.search('application/json">(.*?)</script>', page)[1])
    assert embedded["genes"][2][-1]["symbol"] == MARKUP


def test_a_reference_species_gets_its_own_precision():
    headline, sentences, _ = reliability(genes_of(MAIZE))
    assert headline == "About 23%"
    assert sentences == [
        "Checked against a second experiment in maize, 23% of calls from a gene's own measurements "
        "were right, against 2.0% for such genes picked at random."
    ]
    mixed = reliability(genes_of(RICE, ["relatives"] + ["measured"] * 12))
    assert mixed.headline == "About 31% if inferred"
    assert mixed.sentences[0].startswith("With rice left out of training, 31% of calls inferred")


def test_a_species_that_was_never_checked_gets_the_range_of_the_others():
    headline, [sentence], _ = reliability(genes_of(RICE))
    assert headline == "23% to 57% in other species"
    assert sentence.startswith("No second experiment could check rice. In Arabidopsis and maize")
    assert reliability(atlas_prediction()).headline == "12% to 31% in other species"


def test_an_earlier_model_says_that_its_figure_is_an_average():
    model = replace(ATLAS, calls_by_species={}, measured_calls_by_species={})
    assert reliability(replace(genes_of(MAIZE), model=model)).headline == "About 61% on average"


def test_another_species_measurements_are_named_and_borrow_no_figure():
    sorghum = genes_of(MAIZE, ["measured"] * 2 + ["relatives"] * 10)
    assert reliability(sorghum)[:2] == (
        "Not measured",
        ["No precision is known for calls from the measurements of another species' gene."],
    )
    text = methods_of(sorghum)
    assert "2 genes by the measurements of a nearly identical gene in maize" in text
    assert "own measurements" not in text


def test_a_basis_that_was_never_tested_borrows_no_figure():
    assert reliability(atlas_prediction(["composition"]))[:2] == (
        "Not measured",
        ["No precision is known for calls of genes without relatives."],
    )


@pytest.mark.parametrize(
    ("prediction", "opening", "share", "control"),
    [
        (genes_of(RICE), "Of 400 held-out known root genes of rice", "53%", "43%"),
        (genes_of(MAIZE), "Its ranking was not tested in maize", "45% to 53%", "34% to 43%"),
        (gwas(), "Its ranking was not tested in this species", "46%", "41%"),
    ],
)
def test_the_function_figure_has_its_species_control_and_condition(
    render, prediction, opening, share, control
):
    ranks = reliability(prediction).ranks
    assert ranks.startswith(opening)
    assert f", {share} came in the best 5 of 50" in ranks
    assert f"well-studied genes {control}. " in ranks
    assert "natural QTL" in ranks
    assert prose(render(prediction)).count(ranks) == 2  # at the head, and in the methods


def test_an_own_model_gives_its_test_with_counts_and_not_the_rate_that_set_its_threshold():
    _, sentences, _ = reliability(own_prediction(test_calls=CallsOnTest(18, 14, 18, 3)))
    assert "14 of 18 positives and 3 of 18 negatives (17%)" in sentences[0]
    assert "about 3 of 20 genes" in sentences[1]
    headline, sentences, _ = reliability(own_prediction())
    assert headline == "Not measured"
    assert "10% of the negatives that set it" in sentences[0]


def test_genes_without_a_protein_and_a_doubted_assembly_are_in_the_methods(render):
    prediction = gwas()
    bare = prediction.candidates[-1]._replace(note=NO_PROTEIN)
    prediction = replace(
        prediction,
        candidates=[*prediction.candidates[:-1], bare],
        gwas=replace(prediction.gwas, doubt="They are of another assembly."),
    )
    assert "They are of another assembly." in methods_of(prediction)
    opening_and_methods = prose(render(prediction)).count("no protein for 1 annotated gene")
    assert opening_and_methods == 2


def test_a_rate_on_few_negatives_is_headed_by_its_counts():
    calls = CallsOnTest(positives=21, positives_called=2, negatives=18, negatives_called=0)
    assert reliability(own_prediction(test_calls=calls)).headline == "0 of 18 negatives called"


def test_a_red_verdict_heads_the_page_and_stands_in_the_methods(render):
    verdict = Verdict("bad", "Not shown to beat chance", "Its AUROC is 0.52.")
    prediction = own_prediction("root", verdict=verdict)
    text = prose(render(prediction))
    assert text.index(verdict.headline) < text.index("What was ranked")
    assert "Candidate" not in text
    assert f"{verdict} This ranking is therefore no evidence" in methods_of(prediction)


@pytest.mark.parametrize(
    ("prediction", "claim"),
    [
        (own_prediction(), "2 called positive"),
        (own_prediction("nodule"), "2 called nodule-specific"),
        (own_prediction("nodule", is_specific=False), "2 called nodule-associated"),
        (own_prediction("leaf, stem"), "2 called leaf- or stem-specific"),
        (atlas_prediction(model=replace(ATLAS, tissue="leaf", sources=[])), "leaf-specific"),
    ],
)
def test_only_a_model_of_roots_speaks_of_roots(render, prediction, claim):
    text = prose(render(prediction))
    assert claim in text
    assert "root" not in text.lower()


def test_only_names_that_fetch_could_give_are_said_to_be_lacking():
    others = replace(atlas_prediction().relatives, nearest_species=("oat", "rye", "pea"))
    named = [interval(), own_prediction(), atlas_prediction(relatives=others)]
    assert listing.listing_of(atlas_prediction())["lacksNames"]
    assert not any(listing.listing_of(prediction)["lacksNames"] for prediction in named)


def test_a_reference_gene_has_uniprots_names_unless_the_user_gave_any():
    names = dict.fromkeys(["gene1", "gene4"], ReferenceName("UNI1", "a kinase", "Q00001"))
    listed = listing.listing_of(replace(interval(), reference_names=names))
    shown = [
        (row.extras["symbol"], listed["texts"][row.description]) for row in listed["genes"][:4:3]
    ]
    assert shown == [("ZIP9", "zinc transporter"), ("UNI1", "a kinase")]


def test_a_full_page_keeps_every_gene_and_the_reasons_of_each_locus_s_best(monkeypatch):
    monkeypatch.setattr(listing, "MOST_BYTES", 1000)
    listed = listing.listing_of(gwas())
    assert 0 < listed["withEvidence"] < 7
    assert len(listed["genes"]) == 35
    assert sum("nearest" in row.extras for row in listed["genes"]) == listed["withEvidence"]
    best = [listed["genes"][gene] for locus in listed["loci"] for gene in locus["genes"][:3]]
    assert [len(row.extras["reasons"]) for row in best] == [3] * 7


def test_an_accession_gets_its_link_from_python():
    prediction = atlas_prediction()
    first = with_gene(prediction.candidates[0], id="sp|Q9FLC0|PER52_ARATH")
    names = listing.listing_of(replace(prediction, candidates=[first]))["names"]
    assert names[first.id].accession == "Q9FLC0"


def test_the_methods_state_what_was_done_and_cite_the_model():
    text = methods_of(interval())
    assert "We ranked 40 genes" in text
    assert "38 genes from relatives" in text
    assert "own.tsv had no part in any score" in text
    assert "A study of roots (2016)." in methods.sources(interval())
    assert "1 gene was called" in methods_of(atlas_prediction(["relatives"]))


def test_the_methods_of_a_gwas_give_its_threshold_and_window():
    text = methods_of(gwas())
    assert "within 2 loci of roots.assoc.txt and 2 other regions" in text
    assert (
        "Of 25,000 markers, 4 passed a p-value threshold of 2 \N{MULTIPLICATION SIGN} 10⁻⁶ (0.05"
        in text
    )
    assert "100 kb on each side" in text
    assert "1 gene with a root function that is already known was put first" in text
    assert "parents.vcf" in text


def test_a_result_without_scores_still_has_a_page(render):
    model = replace(ATLAS, calls=CallRecord(0.02))
    lost = Candidate("lost", None, None, "ID not found")
    text = prose(render(atlas_prediction(candidates=[lost], relatives=None, model=model)))
    assert "0 genes, none called" in text
    assert "<dt>lost</dt><dd>ID not found</dd>" in text
    assert "Your atlas model" not in text

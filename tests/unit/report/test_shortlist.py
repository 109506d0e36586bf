import json
import re
from dataclasses import replace

import pytest

from rhizoflow.genes.loci.regions import Region
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.prediction.result import CallRecord, Candidate
from rhizoflow.report.shortlist import listing, methods
from rhizoflow.report.shortlist.page import write_shortlist
from rhizoflow.report.shortlist.reliability import reliability
from tests.predictions import ATLAS, MARKUP, atlas_prediction, interval, own_prediction


@pytest.fixture
def render(tmp_path):
    def page_of(prediction):
        write_shortlist(tmp_path / "page.html", prediction)
        return (tmp_path / "page.html").read_text()

    return page_of


def prose(page):
    return page[page.index("<body>") : page.index("<script")]


def test_users_text_survives_as_text(render):
    page = render(interval())
    assert "<img" not in page
    assert "<title>Rhizoflow shortlist" in page[:2000]
    embedded = json.loads(re.search('application/json">(.*?)</script>', page)[1])
    assert embedded["genes"][2]["symbol"] == MARKUP


def test_precision_is_that_of_the_calls_on_the_page_and_carries_its_condition():
    inferred = reliability(atlas_prediction(["relatives", "relatives", "measured"]))
    assert inferred.headline == "About 32%"
    assert inferred.sentences == [
        "In species left out of training, 32% of calls inferred from relatives were right, "
        "against 3.5% for such genes picked at random."
    ]
    mixed = reliability(atlas_prediction(["measured", "relatives"]))
    assert mixed.headline == "About 61% if measured"
    assert mixed.sentences[0].startswith("Checked against a second experiment, 61%")
    assert len(mixed.sentences) == 2


def test_a_basis_that_was_never_tested_borrows_no_figure():
    assert reliability(atlas_prediction(["composition"])) == (
        "Not measured",
        ["No held-out genes could test the calls of genes without relatives."],
    )


def test_without_a_precision_the_page_gives_the_calls_expected_by_chance():
    headline, sentences = reliability(own_prediction())
    assert headline == "Not measured"
    assert "10% of negatives were called" in sentences[0]
    assert "about 2 of 20 genes" in sentences[1]


@pytest.mark.parametrize(
    ("prediction", "claim"),
    [
        (own_prediction(), "2 called positive"),
        (own_prediction("nodule"), "2 called nodule-specific"),
        (atlas_prediction(model=replace(ATLAS, tissue="leaf", sources=[])), "leaf-specific"),
    ],
)
def test_only_a_model_of_roots_speaks_of_roots(render, prediction, claim):
    text = prose(render(prediction))
    assert claim in text
    assert "root" not in text.lower()


def test_only_missing_reference_names_bring_a_line_on_fetch(render):
    assert "rhizoflow fetch" in prose(render(atlas_prediction()))
    assert "rhizoflow fetch" not in prose(render(interval()))
    assert "rhizoflow fetch" not in prose(render(own_prediction()))
    others = replace(atlas_prediction().relatives, nearest_species=("oat", "rye", "pea"))
    assert "rhizoflow fetch" not in prose(render(atlas_prediction(relatives=others)))


def test_a_reference_gene_has_uniprots_names_unless_the_user_gave_any():
    names = dict.fromkeys(["gene1", "gene4"], ReferenceName("UNI1", "a kinase", "Q00001"))
    genes = listing.listing_of(replace(interval(), reference_names=names))["genes"]
    assert (genes[0]["symbol"], genes[0]["description"]) == ("ZIP9", "zinc transporter")
    assert (genes[3]["symbol"], genes[3]["description"]) == ("UNI1", "a kinase")


def test_a_long_ranking_is_cut_to_size_and_says_so(render, monkeypatch):
    monkeypatch.setattr(listing, "MOST_BYTES", 5000)
    prediction = atlas_prediction(["relatives"] * 30, description="long " * 1000)
    genes = listing.listing_of(prediction)["genes"]
    assert 4000 < len(listing.script_json(genes)) <= 5000
    assert [gene["rank"] for gene in genes] == list(range(1, len(genes) + 1))
    assert f"This page lists the best {len(genes)};" in render(prediction)


def test_regions_hold_their_own_genes_and_the_best_comes_first():
    regions = [Region("Chr1", 89_970, 89_980), Region("2", 1, 10**6), Region("1", 89_995, 89_999)]
    drawn = listing.listing_of(atlas_prediction(regions=regions))["regions"]
    assert [(region["name"], region["genes"]) for region in drawn] == [
        ("Chr1:89,995-89,999", [0]),
        ("Chr1:89,970-89,980", [1, 2]),
    ]


def test_the_methods_state_what_was_done_and_cite_the_model():
    text = methods.paragraph(interval())
    assert "We ranked 40 genes" in text
    assert "38 genes from relatives" in text
    assert "own.tsv had no part in the score" in text
    assert "A study of roots (2016)." in methods.sources(interval())
    assert "1 gene was called" in methods.paragraph(atlas_prediction(["relatives"]))


def test_a_result_without_scores_still_has_a_page(render):
    model = replace(ATLAS, calls=CallRecord(0.02))
    lost = Candidate("lost", None, None, "ID not found")
    text = prose(render(atlas_prediction(candidates=[lost], relatives=None, model=model)))
    assert "0 genes, none called" in text
    assert "<dt>lost</dt><dd>ID not found</dd>" in text
    assert "Your atlas model" not in text

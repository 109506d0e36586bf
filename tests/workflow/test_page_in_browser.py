"""The page of `predict --report`, in Chromium."""

import shutil
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from rhizoflow.report.shortlist import listing
from rhizoflow.report.shortlist.page import write_shortlist
from tests.predictions import MARKUP, gwas, interval, own_prediction

CHROMIUM = shutil.which("chromium")
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def show(browser, tmp_path):
    """No page may raise an error or ask for anything but itself."""
    page, errors, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    path = tmp_path / "page.html"

    def shown(prediction, width=1280):
        write_shortlist(path, prediction)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(path.as_uri())
        return page

    yield shown
    page.close()
    assert (errors, requests) == ([], [path.as_uri()])


def names(page):
    return page.locator(".opener b").all_inner_texts()


def searched(page, query):
    """The names of the rows, and what the page says of each part."""
    page.fill("#search", query)
    return names(page), page.locator("#answers li").all_inner_texts()


def test_sorting_reaches_genes_that_are_not_on_show(show):
    page = show(interval())
    assert names(page)[:2] == ["ZIP9", "ABC1"]
    assert "gene40" not in names(page)
    page.click("th.position button")
    assert names(page)[:2] == ["gene40", "gene39"]
    page.click("th.position button")
    expect(page.locator("th.position")).to_have_attribute("aria-sort", "descending")
    assert names(page)[0] == "ZIP9"
    page.click("th.expression button")
    assert names(page)[0] == "ABC1"
    page.get_by_label("Known root gene or relative").check()
    assert names(page) == ["ZIP9"]


def test_each_kind_of_search(show):
    page = show(gwas())
    finds = {
        "FLC": ["FLC"],  # and not the accession Q9FLC0
        "scr": ["SCR"],  # and neither "transcription" nor "scramblase"
        "CPC": ["CPC"],
        "scra": ["AT2G04940"],
        "ranscription": [],
        "factor TRANSCR": ["SCR", "FLC"],
        "AT1G66470.1": ["RHD6"],
        "PHT1;1": ["PHT1-1"],
        "PHT1;9": [],
        "AT1G66470 AT5G10140": ["RHD6", "FLC"],
        "RHD6; gene33\tbare": ["RHD6", "bare", "gene33"],
        "stop gained": ["FLC"],
        "S2_1450000": ["gene31", "gene32", "gene33", "gene34"],
        "Chr2:1,350,000-1,550,000": ["gene31", "gene32", "gene33", "gene34"],
        "(": [],
    }
    assert {query: searched(page, query)[0] for query in finds} == finds

    assert searched(page, "RHD6, CPC, GL2, desert") == (
        ["RHD6", "CPC"],
        [
            "RHD6 is AT1G66470.",
            "CPC is AT2G46410.",
            "GL2 was not found.",
            "desert is a locus with no gene. Show it",
        ],
    )
    assert searched(page, "FLC AT9G99999")[1][1] == "AT9G99999 was not found."
    assert searched(page, "DRO1")[1] == ["DRO1 is no gene here, but a relative of 34 genes."]
    # One gene is a peroxidase, and 27 without a description show their relative's.
    assert "description of 28 genes" in searched(page, "peroxidase")[1][0]

    page.get_by_label("Called root-specific").check()
    rows, [answer] = searched(page, "FLC")
    assert rows == []
    assert answer.startswith("FLC is AT5G10140. The filters hide it.")
    page.get_by_role("button", name="Clear the filters").click()
    assert names(page) == ["FLC"]


def test_a_full_page_without_names_finds_every_gene_and_says_what_it_lacks(show, monkeypatch):
    monkeypatch.setattr(listing, "MOST_BYTES", 1000)
    page = show(replace(gwas(), reference_names={}, partners=interval().partners))
    assert searched(page, "gene20")[0] == ["gene20"]
    page.click(".opener")
    expect(page.locator(".evidence")).to_contain_text("To keep this page small")
    expect(page.locator(".evidence")).to_contain_text("Partners were sought for the best 2 genes")
    assert "names were not fetched" in searched(page, "DRO1")[1][1]


@pytest.mark.parametrize("width", [1280, 390])
def test_every_dot_of_a_crowded_locus_opens_its_own_gene(show, width):
    page = show(gwas(), width)
    dots = page.locator("#locus-0 .pick:has(circle)")
    genes = dots.evaluate_all("marks => marks.map(mark => mark.dataset.gene)")
    assert len(genes) == 30
    centre = """gene => {
        const dot = document.querySelector(`#locus-0 [data-gene="${gene}"] circle`);
        dot.scrollIntoView({block: "center"});
        const {x, y, width, height} = dot.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    }"""
    for gene in genes:
        page.mouse.click(*page.evaluate(centre, gene))
        assert (
            gene in page.evaluate("document.activeElement.closest('.row.open').innerText").split()
        )
        page.keyboard.press("Escape")


def test_a_gwas_leads_from_its_plot_to_a_locus_and_its_genes(show):
    page = show(gwas())
    first = page.locator("#locus-0")
    assert first.locator(".who b").all_inner_texts() == ["SCR", "RHD6", "FLC"]
    assert "p = 2.5 × 10⁻⁹" in first.inner_text()  # noqa: RUF001
    known, second, third = first.locator("li").all_inner_texts()
    assert "★ known root gene" in known
    assert "holds the marker" in second
    assert "stop gained" in third
    assert "relative AT1G00010 is a known root gene. Its family is conserved." in third
    expect(page.locator("#locus-1 h3")).to_have_text(MARKUP)
    expect(page.locator("#locus-2")).to_contain_text("No annotated gene")

    page.locator("[data-locus=S2_1450000] circle").click()
    expect(page.locator("#locus-3 figure")).to_be_in_viewport()
    page.get_by_role("button", name="List its 4 genes").click()
    assert names(page) == ["gene31", "gene32", "gene33", "gene34"]
    page.get_by_label("Locus", exact=True).select_option(index=2)
    assert (names(page), page.inner_text("td.rank")) == (["gene30"], "1")  # 30th in its other locus
    page.get_by_label("Locus", exact=True).select_option("All loci")
    page.get_by_label("Variant", exact=True).select_option("Variant that changes the protein")
    assert names(page) == ["FLC", "gene31"]
    page.locator(".opener").first.click()
    assert page.locator(".reasons li").count() == 3
    expect(page.locator(".evidence")).to_contain_text("stop gained at 1,001,900 (p.Trp12*)")


def test_a_phone_and_a_print_hold_every_locus(show):
    page = show(gwas(), width=390)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#cards figure").count() == 2
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})  # A4 within its margins
    assert (page.locator("#cards figure").count(), len(names(page))) == (3, 35)
    assert page.evaluate("document.documentElement.scrollWidth") == 703


def test_numbers_are_rounded_once_and_a_missing_value_is_no_zero(show):
    prediction = interval()
    first, *rest = prediction.candidates
    first = first._replace(sequence_score=first.sequence_score._replace(probability=0.874996))
    values = np.array([[np.nan, np.nan], [0.0123, 1713.2]])
    expression = replace(prediction.expression, values=values)
    page = show(replace(prediction, candidates=[first, *rest], expression=expression))
    assert page.inner_text("td.probability .number") == "0.87"
    assert page.locator("td.expression").all_inner_texts()[:2] == ["not measured", "1,713"]


def test_the_keyboard_opens_a_gene_with_its_evidence_and_links(show):
    page = show(interval())
    for key in ["/", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    evidence = page.locator(".evidence")
    expect(evidence.locator(".why")).to_have_text(
        "Inferred from relatives. Its family has a root-specific member in 1 of the 2 species with "
        "data: Arabidopsis. Its closest measured relative, REF1 (AT1G00010), is in the top 2% of "
        "Arabidopsis genes for root preference."
    )
    expect(evidence.locator(".known").first).to_contain_text("no part in the score")
    expect(evidence.locator(".level.specific")).to_have_text("root tip12.5")
    expect(evidence.locator("td.grounds").first).to_have_text(
        f"3 known interactions between their families; "
        f"like REF1 (close match) and {MARKUP} (weak match)"
    )
    assert {link.get_attribute("href") for link in evidence.locator("a").all()} == {
        "https://www.arabidopsis.org/locus?name=AT1G00010",
        "https://rapdb.dna.naro.go.jp/locus/?name=Os01g0000100",
        "https://www.maizegdb.org/gene_center/gene/Zm00001eb000010",
        "https://www.uniprot.org/uniprotkb/Q00001/entry",
        "https://www.uniprot.org/uniprotkb?query=Os01g0000100",
        "https://www.uniprot.org/uniprotkb?query=Zm00001eb000010",
    }
    page.keyboard.press("Escape")
    expect(evidence).to_have_count(0)


def test_the_figures_open_genes_and_can_be_saved(show):
    page = show(interval())
    page.fill("#search", "zinc")
    page.locator("#cards figure").get_by_role("button", name="ABC1").press("Enter")
    page.locator("#network .node", has_text="gene30").click()
    assert page.locator(".row.open b").all_inner_texts() == ["ABC1", "gene30"]
    boxes = [node.bounding_box() for node in page.locator("#network figure > svg rect").all()]
    assert len(boxes) == 3
    for first, second in combinations(boxes, 2):
        assert first["y"] != second["y"] or abs(first["x"] - second["x"]) > first["width"]
    with page.expect_download() as saving:
        page.click("#cards .save")
    assert "ZIP9" in ElementTree.parse(saving.value.path()).getroot().itertext()


def test_a_phone_shows_every_kind_of_gene_whole_and_markup_as_text(show):
    page = show(interval(), width=390)
    for opener in page.locator(".opener").all()[:3]:
        opener.click()
    leads = page.locator(".why b").all_text_contents()
    assert leads == [
        "Inferred from relatives. ",
        "Measured in Arabidopsis. ",
        "No close relative was found. ",
    ]
    assert names(page)[2] == MARKUP
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_own_model_maps_residues_with_positions_and_never_says_root(show):
    page = show(own_prediction())
    page.locator(".opener").first.click()
    assert page.locator(".sequence small").all_inner_texts() == ["1", "11", "21"]
    expect(page.get_by_title("M1", exact=True)).to_contain_class("lowered")
    expect(page.get_by_title("E24")).to_contain_class("raised")
    expect(page.locator(".evidence")).to_contain_text("P12345")
    assert "root" not in page.inner_text("body").lower()

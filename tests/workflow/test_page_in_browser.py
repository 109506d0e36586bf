"""The page of `predict --report`, in Chromium."""

import shutil
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

from rhizoflow.report.shortlist.page import write_shortlist
from tests.predictions import MARKUP, interval, own_prediction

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


def test_sorting_and_search_reach_genes_that_are_not_on_show(show):
    page = show(interval())
    assert names(page)[:2] == ["ZIP9", "ABC1"]
    assert "gene40" not in names(page)
    page.click("th.position button")
    assert names(page)[:2] == ["gene40", "gene39"]
    page.click("th.position button")
    expect(page.locator("th.position")).to_have_attribute("aria-sort", "descending")
    assert names(page)[0] == "ZIP9"
    page.click("th.expression button")
    assert names(page)[:2] == ["ABC1", "ZIP9"]

    page.fill("#search", "PEROXIDASE wall")
    assert names(page) == ["ABC1"]
    page.fill("#search", "gene37, zip9")
    assert names(page) == ["ZIP9", "gene37"]
    page.fill("#search", "ref1")
    expect(page.locator("#count")).to_have_text("15 of 40 with a matching relative")
    page.fill("#search", "no such gene")
    expect(page.locator("#nothing")).to_be_visible()
    page.fill("#search", "")
    page.get_by_label("Known root gene or relative").check()
    assert names(page) == ["ZIP9"]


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
    expect(evidence.locator(".known")).to_contain_text("no part in the score")
    expect(evidence.locator(".level.specific")).to_have_text("root tip12.5")
    expect(evidence.locator("td.grounds").first).to_have_text(
        f"3 known interactions between their families; like REF1 and {MARKUP}"
    )
    assert {link.get_attribute("href") for link in evidence.locator("a").all()} == {
        "https://www.arabidopsis.org/locus?name=AT1G00010",
        "https://rapdb.dna.naro.go.jp/locus/?name=Os01g0000100",
        "https://www.maizegdb.org/gene_center/gene/GRMZM2G000010",
        "https://www.uniprot.org/uniprotkb/Q00001/entry",
        "https://www.uniprot.org/uniprotkb?query=Os01g0000100",
        "https://www.uniprot.org/uniprotkb?query=GRMZM2G000010",
    }
    page.keyboard.press("Escape")
    expect(evidence).to_have_count(0)


def test_the_figures_open_genes_and_can_be_saved(show):
    page = show(interval())
    page.fill("#search", "zinc")
    page.locator("#regions").get_by_role("button", name="ABC1").press("Enter")
    page.locator("#network .node", has_text="gene30").click()
    assert page.locator(".row.open b").all_inner_texts() == ["ABC1", "gene30"]
    boxes = [node.bounding_box() for node in page.locator("#network figure > svg rect").all()]
    assert len(boxes) == 3
    for first, second in combinations(boxes, 2):
        assert first["y"] != second["y"] or abs(first["x"] - second["x"]) > first["width"]
    with page.expect_download() as saving:
        page.click("#regions .save")
    assert "ZIP9" in ElementTree.parse(saving.value.path()).getroot().itertext()


def test_a_phone_shows_every_kind_of_gene_whole_and_markup_as_text(show):
    page = show(interval(), width=390)
    for opener in page.locator(".opener").all()[:3]:
        opener.click()
    leads = page.locator(".why b").all_text_contents()
    assert leads == ["Inferred from relatives. ", "Measured. ", "No relative was found. "]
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

"""The training, atlas and interaction reports lose nothing on a phone or on paper."""

import re
import shutil
import subprocess
from collections import Counter

import pytest

from rhizoflow.report.atlas_page import write_atlas_report
from rhizoflow.report.pairs_page import write_pair_report
from rhizoflow.report.run_page import write_report
from tests.saved_results import atlas_results, pair_results, training_results
from tests.workflow.test_page_in_browser import CHROMIUM, browser  # noqa: F401

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

REPORTS = {
    "training": (training_results, write_report),
    "pairs": (pair_results, write_pair_report),
    "atlas": (atlas_results, write_atlas_report),
}
FIGURE_TEXT = 12  # pixels, in a figure at its natural size
OUT_OF_SIGHT = """() => [...document.querySelectorAll("main *:not(thead, thead *)")]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 1
        || (each.clientWidth && each.scrollWidth > each.clientWidth + 1))
    .map(each => each.outerHTML.slice(0, 80))"""
WITHOUT_HEADING = """() => [...document.querySelectorAll("td:not(:empty)")]
    .filter(cell => cell.closest("table").tHead.offsetHeight < 5
        && !getComputedStyle(cell, "::before").content.includes(cell.dataset.heading)).length"""


@pytest.fixture(scope="module", params=REPORTS)
def page(request, browser, tmp_path_factory):  # noqa: F811
    make, write = REPORTS[request.param]
    results = make(tmp_path_factory.mktemp(request.param))
    write(results)
    page = browser.new_page()
    page.goto((results / "report.html").as_uri())
    yield page
    page.close()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not on PATH")
def test_every_figure_of_every_table_is_printed_on_a4(page, tmp_path):
    page.pdf(path=tmp_path / "report.pdf", format="A4", prefer_css_page_size=True)
    printed = subprocess.check_output(
        ["pdftotext", "-raw", tmp_path / "report.pdf", "-"], text=True
    )
    figure = re.compile(r"\d+\.\d+|\d+%")
    shown = figure.findall(" ".join(page.locator("td").all_inner_texts()))
    assert len(shown) > 50
    assert not Counter(shown) - Counter(figure.findall(printed))
    assert "f" * 64 in printed  # a checksum, which the screen folds away


@pytest.mark.parametrize("width", [390, 1000])
def test_nothing_lies_beyond_the_edge_and_figures_can_be_read(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.evaluate(WITHOUT_HEADING) == 0
    scales = page.locator("img").evaluate_all("all => all.map(img => img.width / img.naturalWidth)")
    assert min(scales) * FIGURE_TEXT >= 11

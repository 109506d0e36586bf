"""Renew docs/shortlist.png from the tutorial's simulated GWAS. It needs chromium on PATH.

python tools/make_picture.py
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import rhizoflow
from rhizoflow.locations import EXAMPLE_PROTEINS, WORKFLOW

EXAMPLE = EXAMPLE_PROTEINS.parent
# The picture has room for only one map, and a few rows.
SHORTENED = """
.row:nth-child(n + 5), #more, #count { display: none; }
#ranking > .aside, #partners, #methods, footer { display: none; }
body { padding-bottom: 1.5rem; }
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        report = Path(scratch) / "shortlist.html"
        rhizoflow.predict(
            EXAMPLE_PROTEINS,
            gff=EXAMPLE / "simulated_genes.gff3",
            gwas=EXAMPLE / "simulated_gwas.csv",
            variants=EXAMPLE / "simulated_variants.vcf",
            report=report,
        )
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page = browser.new_page(viewport={"width": 1240, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        for _ in range(page.locator("article").count() - 1):
            page.get_by_role("button", name="Hide the map").last.dispatch_event("click")
        page.locator(".opener").first.dispatch_event("click")
        page.evaluate("document.activeElement.blur()")
        page.add_style_tag(content=SHORTENED)
        picture = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    small = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(WORKFLOW / "docs/shortlist.png", optimize=True)


if __name__ == "__main__":
    main()

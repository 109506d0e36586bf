"""Renew docs/shortlist.png from the README's first prediction. It needs chromium on PATH.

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

OPENED = "FIT"
# The picture has room for only a few rows.
SHORTENED = """
.row:nth-child(n + 7), #more, #count, #ranking > .aside, #methods, footer { display: none; }
body { padding-bottom: 1.5rem; }
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        report = Path(scratch) / "shortlist.html"
        rhizoflow.predict(EXAMPLE_PROTEINS, partners=5, report=report)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page = browser.new_page(viewport={"width": 1140, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        page.get_by_role("button", name=f"{OPENED} AT").dispatch_event("click")
        page.add_style_tag(content=SHORTENED)
        picture = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    picture.quantize(dither=Image.Dither.NONE).save(WORKFLOW / "docs/shortlist.png", optimize=True)


if __name__ == "__main__":
    main()

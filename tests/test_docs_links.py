"""Every link into the manual leads to a file that exists, and to a heading that it has."""

import re
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
DOCS = REPOSITORY / "docs"
PAGES = sorted(
    page
    for pattern in ("*.md", "docs/*.md", "packages/*/*.md", "resources/**/*.md", "tests/**/*.md")
    for page in REPOSITORY.glob(pattern)
)
SOURCES = sorted(
    file
    for folder in ("src", "rules", "scripts", "resources", "profiles", "tools", "benchmarks")
    for file in (REPOSITORY / folder).rglob("*")
    if file.suffix in {".py", ".smk", ".yaml", ".html", ".js", ".sh"}
)


def prose(page):
    """A page without its blocks of code, whose comments would pass for headings."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("## 4. Read `predict`'s plan\n```\n# comment\n```\n")
    links = ["page.md", "#4-read-predicts-plan", "other.md", "page.md#plan", "#comment"]
    assert [link for link in links if leads_somewhere(link, page)] == links[:2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(REPOSITORY).as_posix())
def test_the_relative_links_of_a_page(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_pages_that_code_configs_and_templates_name():
    """The config's docstrings link as docs/configuration.md, which is made from them."""
    mentions = [
        (file.relative_to(REPOSITORY).as_posix(), link)
        for file in SOURCES
        for link in re.findall(
            r"(?:\bdocs/|\]\()([\w-]+\.md(?:#[\w-]+)?)", file.read_text(encoding="utf-8")
        )
    ]
    assert mentions
    page = DOCS / "configuration.md"
    assert [(file, link) for file, link in mentions if not leads_somewhere(link, page)] == []

"""The headline figures of the shipped model's page are those that its evaluation stored."""

import json
import re

import rhizoflow
from rhizoflow.locations import EXAMPLE_PROTEINS, SHIPPED_MODEL


def test_arabidopsis_genes_get_the_figures_that_were_measured_in_arabidopsis(tmp_path):
    rhizoflow.predict(EXAMPLE_PROTEINS, report=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    head = re.search("<header>.*</header>", page, re.DOTALL)[0]
    facts = json.loads((SHIPPED_MODEL / "model.json").read_text(encoding="utf-8"))["facts"]

    known_genes, _, best_5, control = facts["function_by_species"]["arabidopsis"]
    assert f"Of {known_genes:,} held-out known root genes of Arabidopsis" in head
    assert f"{best_5:.0%} came in the best 5" in head
    assert f"well-studied genes {control:.0%}." in head
    calls = facts["other_table_by_species"]["arabidopsis"]
    assert f"second experiment in Arabidopsis, {calls['precision']:.0%} of calls" in head
    assert f"against {calls['prevalence']:.1%} for" in head

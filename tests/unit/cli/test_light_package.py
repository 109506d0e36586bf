"""packages/predict has the same source, and fewer libraries. CI also installs it for real."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import rhizoflow
from rhizoflow.errors import UserError
from rhizoflow.locations import EXAMPLE_PROTEINS

REPOSITORY = Path(__file__).parents[3]
PREDICT = """
import sys
from importlib.metadata import packages_distributions
from rhizoflow.cli.app import app

for command in (
    "example",
    "predict example.fasta.gz --gff simulated_genes.gff3 --gwas simulated_gwas.csv"
    " --variants simulated_variants.vcf --partners 1 -o a.xlsx --report a.html",
    "predict-pairs --shortlist a.xlsx --proteins example.fasta.gz -o b.tsv",
):
    assert not app(command.split(), standalone_mode=False)
makers = packages_distributions()
print(*{maker.lower() for module in list(sys.modules) for maker in makers.get(module, ())})
"""


def test_predicting_imports_no_library_of_the_workflow(tmp_path):
    settings = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))
    heavy = {re.split("[<>=]", line)[0] for line in settings["dependency-groups"]["workflow"]}
    used = subprocess.check_output([sys.executable, "-c", PREDICT], cwd=tmp_path, text=True)
    assert "numpy" in used.split()
    assert not heavy & set(used.replace("_", "-").split())


def test_python_names_the_package_that_a_model_needs(monkeypatch):
    def lack_torch(*_, **__):
        raise ModuleNotFoundError(name="torch")

    monkeypatch.setattr("rhizoflow.errors.IS_COMPLETE", False)
    monkeypatch.setattr("rhizoflow.api.Pipeline", lack_torch)
    with pytest.raises(UserError, match=r"uses torch.*pip install \."):
        rhizoflow.predict(EXAMPLE_PROTEINS)

"""The tutorial's commands, taken from its page, do what it says."""

import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
from typer.testing import CliRunner

from rhizoflow.cli.app import app

REPOSITORY = Path(__file__).parents[3]
PAGE = (REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8")
DOWNLOADS = {
    "Oryza_sativa.IRGSP-1.0.pep.all.fa.gz": "example.fasta.gz",
    "Oryza_sativa.IRGSP-1.0.62.gff3.gz": "simulated_genes.gff3",
    "roots.assoc.txt": "simulated_gwas.csv",
}


def lines_of(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)).splitlines()


def test_the_tutorial_leads_to_a_shortlist(tmp_path, monkeypatch, server, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    installing, *commands = map(shlex.split, lines_of("sh"))
    assert (REPOSITORY / installing[-1] / "pyproject.toml").exists()  # tools/try-package.sh runs it
    for program, *arguments in commands:
        for name in DOWNLOADS.keys() & set(arguments):
            shutil.copy(DOWNLOADS[name], name)
        if arguments == ["fetch"]:
            arguments += ["--uniprot-api", server.url]
        result = CliRunner().invoke(app, arguments)
        assert (program, result.exit_code) == ("rhizoflow", 0), result.output

    for line in lines_of("text"):
        assert line in caplog.text
    candidates = pd.read_excel("candidates.xlsx").set_index("symbol")
    assert candidates.loc[["RHD6", "SCR", "RBOHC"], "locus"].nunique() == 3
    assert candidates.loc["SCR", "call"] == 0
    assert candidates.loc[["RHD6", "NRT3.1"], "locus_rank"].tolist() == [1, 1]
    assert candidates.loc["RHD6", "is_known_gene"]
    assert candidates.loc["RBOHC", "distance"] < candidates.loc["NRT3.1", "distance"]
    assert candidates.loc["RHD6", "p_value"] == candidates["p_value"].min()
    assert candidates["variant_effect"].notna().any()
    assert "RHD2" in pd.read_excel("named.xlsx")["symbol"].tolist()
    assert "RHD6" in Path("rice.html").read_text(encoding="utf-8")

"""Use an installed rhizoflow-predict as a newcomer would. It writes only to a scratch folder."""

import os
import subprocess
import sys
import tempfile
from importlib.metadata import files
from pathlib import Path

import rhizoflow

STORED_MODEL = Path(__file__).resolve().parents[1] / "tests/formats/1/model"  # it needs torch


def run(*arguments: str, status: int = 0) -> str:
    command = [sys.executable, "-m", "rhizoflow", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert result.returncode == status, result.stderr
    return result.stderr


def check() -> None:
    assert "site-packages" in rhizoflow.__file__, rhizoflow.__file__
    assert {"LICENSE", "NOTICE.md"} <= {file.name for file in files("rhizoflow-predict") or ()}
    proteins = "example.fasta.gz"
    run("example")
    print(run("predict", proteins, "--partners", "5", "-o", "a.xlsx", "--report", "a.html"))
    run("predict-pairs", "--shortlist", "a.xlsx", "--proteins", proteins, "-o", "edges.tsv")
    assert rhizoflow.predict(proteins)["probability"].notna().all()
    assert rhizoflow.predict_partners("a.xlsx", proteins)["probability"].notna().any()

    with_torch = ["predict", proteins, "-o", "b.tsv", "--model", str(STORED_MODEL)]
    for arguments in (["run"], ["init", "project"], with_torch):
        (line,) = run(*arguments, status=2).splitlines()
        assert "pip install ." in line or "needs Linux, macOS or WSL" in line, line
    print("The light package works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="données de l'essai ") as folder:
        os.chdir(folder)
        try:
            check()
        finally:
            os.chdir(Path.home())  # Windows cannot remove the working folder

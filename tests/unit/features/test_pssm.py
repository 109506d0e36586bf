import subprocess
from dataclasses import replace

import numpy as np
import pytest

from rhizoflow.features.blosum import blosum62
from rhizoflow.features.pssm.ascii import read_pssm
from rhizoflow.features.pssm.database import build_index, database_identity
from rhizoflow.features.pssm.prefilter import find_candidates
from rhizoflow.features.pssm.search import compute_pssms
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.store.shelves import Store
from tests.support import EXAMPLE, example

SEQUENCES = [sequence for _, sequence in example("positives", 14)]
ORPHAN = "WCWCHHWMCWXHCMWWHC"


def index_of(source, folder, clustered=False):
    return build_index(Store(folder), source, database_identity(source), clustered, threads=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pssm") / "a folder's name"


@pytest.fixture(scope="module")
def exact(folder):
    return list(
        compute_pssms(SEQUENCES, index_of(EXAMPLE / "homologues.fasta.gz", folder), threads=2)
    )


def test_blosum62_rows():
    rows = blosum62("AWX")
    assert (rows[0, :4].tolist(), rows[1, 17], rows[2].any()) == ([4, -1, -2, -2], 11, False)


def test_the_matrix_is_that_of_three_plain_iterations(exact, tmp_path):
    def run(command):
        return subprocess.run(
            command.split(), cwd=tmp_path, capture_output=True, text=True, check=True
        )

    write_fasta(tmp_path / "db", example("homologues"))
    run("makeblastdb -in db -dbtype prot")
    rounds = set()
    for sequence, ours in zip(SEQUENCES, exact, strict=True):
        write_fasta(tmp_path / "query", [("query", sequence)])
        report = run(
            "psiblast -query query -db db -num_iterations 3 -evalue 0.001 -out_ascii_pssm out"
        )
        rounds.add(report.stdout.count("Results from round"))
        assert np.array_equal(read_pssm(tmp_path / "out")[1], ours.scores)
    assert rounds == {2, 3}  # some converged early, and some did not


def test_a_ready_made_blast_database_serves_too(exact, tmp_path):
    write_fasta(tmp_path / "in", example("homologues"))
    command = ["makeblastdb", "-in", "in", "-dbtype", "prot", "-out", "ready"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    (ours,) = compute_pssms(SEQUENCES[:1], index_of(tmp_path / "ready", tmp_path / "store"))
    assert np.array_equal(ours.scores, exact[0].scores)


def test_a_protein_without_hits_gets_its_blosum_rows_and_a_flag(folder):
    (pssm,) = compute_pssms([ORPHAN], index_of(EXAMPLE / "homologues.fasta.gz", folder))
    assert not pssm.has_hits
    assert np.array_equal(pssm.scores, blosum62(ORPHAN))


def test_the_fast_engine_agrees_with_the_exact_one(exact, folder):
    index = index_of(EXAMPLE / "homologues.fasta.gz", folder, clustered=True)
    *fast, orphan = compute_pssms([*SEQUENCES, ORPHAN], index, threads=2)
    pairs = zip(exact, fast, strict=True)
    assert min(np.corrcoef(a.scores.ravel(), b.scores.ravel())[0, 1] for a, b in pairs) > 0.97
    assert not orphan.has_hits


def test_the_fast_engine_finds_the_same_without_its_stored_kmers(folder):
    index = index_of(EXAMPLE / "homologues.fasta.gz", folder, clustered=True)
    assert index.kmers
    stored, listed_anew = (
        [found.tolist() for found in find_candidates(SEQUENCES[:3], one, threads=1)]
        for one in (index, replace(index, kmers=None))
    )
    assert stored == listed_anew


def test_scores_that_old_versions_run_together(tmp_path):
    (tmp_path / "old").write_text("\nheader\n   A  R\n    1 U   -9-10-11" + "  1" * 17 + "  0" * 20)
    sequence, scores = read_pssm(tmp_path / "old")
    assert (sequence, scores[0].tolist()) == ("X", [-9, -10, -11] + [1] * 17)

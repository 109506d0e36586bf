"""The real limits, on small files that inflate past them, under a cap on memory."""

import gzip
import os
import subprocess
import sys

import pytest

from rhizoflow.io.fasta import read_fasta
from tests.support import example

READ = """
import resource, sys
from pathlib import Path
from rhizoflow.errors import exit_on_mistake
from rhizoflow.expression import numbers as expression
from rhizoflow.io import fasta
from rhizoflow.genes import lists as gene_lists
from rhizoflow.interactions.files import pairs

resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
with exit_on_mistake():
    list({reader}(Path(sys.argv[1])))
"""


@pytest.mark.parametrize(
    ("reader", "start", "line", "megabytes", "limit"),
    [
        ("fasta.read_fasta", "", ">x\n" + "M" * 996 + "\n", 2000, "500 MB"),
        ("fasta.read_fasta", ">x\n", "M", 450, "record x is past the limit"),
        ("fasta.read_fasta", ">chr1\n", "ACGT" * 15 + "\n", 450, "chr1 is past the limit"),
        ("gene_lists.read_ids", "", "AT1G01010\n", 60, "5,000,000 lines"),
        ("pairs.read_pairs", "", "A1\tB2\n", 40, "5,000,000 lines"),
        ("expression.read_numbers", "", "G1" + "\t2.5" * 99 + "\n", 100, "20,000,000 cells"),
    ],
    ids=["size", "line", "record", "list", "pairs", "cells"],
)
@pytest.mark.posix
def test_a_gzip_bomb_is_refused_in_little_memory(tmp_path, reader, start, line, megabytes, limit):
    megabyte = gzip.compress((line * (10**6 // len(line))).encode())
    (bomb := tmp_path / "bomb.gz").write_bytes(gzip.compress(start.encode()) + megabyte * megabytes)
    result = subprocess.run(
        [sys.executable, "-c", READ.format(reader=reader), bomb],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # its buffers grow with the number of cores
        timeout=60,
    )
    assert result.returncode == 2, result.stderr
    assert limit in result.stderr


def test_a_protein_as_long_as_titin_is_within_the_limits(tmp_path):
    sequence = ("".join(own for _, own in example("positives")) * 9)[:36_000]
    (tmp_path / "titin.fasta").write_text(f">titin\n{sequence}\n")
    (record,) = read_fasta(tmp_path / "titin.fasta")
    assert (len(record.sequence), record.problem) == (36_000, "")

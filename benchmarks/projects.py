"""Projects whose features and fits are cheap, for timing the workflow around them."""

import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
import yaml
from transformers import EsmConfig, EsmModel

from benchmarks.common import SMALL_ESM, THREADS
from rhizoflow.features.language.weights import find_weights
from rhizoflow.io.fasta import write_fasta

TINY_NETWORK = {"layers": [8], "attention": 4, "hidden": 4}


def make_tiny_esm(folder: Path) -> None:
    real = find_weights(SMALL_ESM).folder
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    torch.manual_seed(0)
    EsmModel(EsmConfig.from_pretrained(real, num_hidden_layers=1, **sizes)).save_pretrained(folder)
    shutil.copyfile(real / "vocab.txt", folder / "vocab.txt")


def make_project(
    folder: Path, positives: Sequence[str], negatives: Sequence[str], config: Mapping[str, object]
) -> None:
    """In place of any that is there."""
    shutil.rmtree(folder, ignore_errors=True)
    make_tiny_esm(folder / "tiny-esm")
    for name, sequences in (("positives", positives), ("negatives", negatives)):
        records = ((f"{name}-{number}", one) for number, one in enumerate(sequences))
        write_fasta(folder / f"{name}.fasta", records)
    (folder / "config.yaml").write_text(yaml.safe_dump(dict(config)))


def run_workflow(folder: Path, environment: Mapping[str, str] | None = None) -> str:
    """What it printed."""
    command = [sys.executable, "-m", "rhizoflow", "run", "--cores", str(THREADS)]
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, capture_output=True, text=True
    ).stderr

"""A run with nothing to do, in a finished project of 100,000 proteins.

To be quick to make, the proteins are short pieces of real ones and the language model is tiny.
"""

import shutil
import subprocess
import sys

import yaml
from transformers import EsmConfig, EsmModel

from benchmarks.common import SCRATCH, SMALL_ESM, THREADS, Result, timed
from rhizoflow.features.language.weights import find_weights
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.locations import RESOURCES

PROTEINS = 100_000
POSITIVES = 200
PIECE = 20
CONFIG = {
    "dataset": {"positives": "positives.fasta", "negatives": "negatives.fasta", "homology": "none"},
    "model": {"features": ["blosum62", "embedding"], "layers": [8], "attention": 4, "hidden": 4},
    "embedding": {"model": "tiny-esm"},
    "protocol": {"resamples": 1},
    "shard_size": {"embedding": 50_000},
}


def run(proteins: int = PROTEINS) -> Result:
    project = SCRATCH / f"no-op-{proteins}"
    if not (project / "config.yaml").exists():
        real = find_weights(SMALL_ESM).folder
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
        config = EsmConfig.from_pretrained(real, num_hidden_layers=1, **sizes)
        EsmModel(config).save_pretrained(project / "tiny-esm")
        shutil.copyfile(real / "vocab.txt", project / "tiny-esm/vocab.txt")
        pieces = {
            record.sequence[start : start + PIECE]: None
            for record in read_fasta(RESOURCES / "example/homologues.fasta.gz")
            for start in range(0, len(record.sequence) - PIECE, 3)
        }
        named = list(enumerate(pieces))[:proteins]
        assert len(named) == proteins
        write_fasta(project / "positives.fasta", named[:POSITIVES])
        write_fasta(project / "negatives.fasta", named[POSITIVES:])
        (project / "config.yaml").write_text(yaml.safe_dump(CONFIG))

    def run_workflow() -> str:
        command = [sys.executable, "-m", "rhizoflow", "run", "--cores", str(THREADS)]
        return subprocess.run(
            command, cwd=project, check=True, capture_output=True, text=True
        ).stderr

    first_seconds, _ = timed(run_workflow)
    seconds, messages = timed(run_workflow)
    assert "is up to date" in messages
    files = sum(path.is_file() for path in (project / "store").rglob("*"))
    return Result(None, seconds, None, {"files in the store": files, "first run": first_seconds})

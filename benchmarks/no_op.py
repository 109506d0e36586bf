"""A run with nothing to do, in a finished project of 100,000 proteins.

To be quick to make, the proteins are short pieces of real ones and the language model is tiny.
"""

import yaml

from benchmarks.common import SCRATCH, Result, timed
from benchmarks.projects import TINY_NETWORK, make_tiny_esm, run_workflow
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.locations import RESOURCES

PROTEINS = 100_000
POSITIVES = 200
PIECE = 20
CONFIG = {
    "dataset": {"positives": "positives.fasta", "negatives": "negatives.fasta", "homology": "none"},
    "model": {"features": ["blosum62", "embedding"], **TINY_NETWORK},
    "embedding": {"model": "tiny-esm"},
    # Every protein is drawn, since only those that are used get features.
    "protocol": {"resamples": 1, "folds": 2, "negatives_per_positive": PROTEINS / POSITIVES},
    "training": {"max_epochs": 1, "batch_size": 1000},
    "shard_size": {"embedding": 50_000},
}


def run(proteins: int = PROTEINS) -> Result:
    project = SCRATCH / f"no-op-{proteins}"
    if not (project / "config.yaml").exists():
        make_tiny_esm(project / "tiny-esm")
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

    first_seconds, _ = timed(lambda: run_workflow(project))
    seconds, messages = timed(lambda: run_workflow(project))
    assert "is up to date" in messages
    files = sum(path.is_file() for path in (project / "store").rglob("*"))
    return Result(None, seconds, None, {"files in the store": files, "first run": first_seconds})

"""python -m benchmarks [NAME...]: run these benchmarks, or all, and update their rows."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import pandas as pd

from rhizoflow.io.files.atomic import read_json, write_json
from rhizoflow.io.tables.results import write_table

NAMES = (
    "embed-contacts",
    "pssm",
    "train",
    "bfloat16-embed",
    "bfloat16-train",
    "overhead",
    "no-op",
    "predict",
    "wheat",
    "gwas",
    "atlas-build",
    "rotation-forest",
    "partners",
    "paper-size",
    "prott5",
)
TABLE = Path("results/benchmarks.tsv")
DETAILS = TABLE.with_suffix(".json")


def main(names: Sequence[str]) -> None:
    for name in names:
        result = import_module(f"benchmarks.{name.replace('-', '_')}").run()
        print(name, result, flush=True)
        known = (read_json(DETAILS, dict[str, dict[str, object]]) if DETAILS.exists() else {}) | {
            name: result._asdict()
        }
        write_json(DETAILS, known)
        table = pd.DataFrame([{"name": row_name} | row for row_name, row in known.items()]).drop(
            columns="details"
        )
        table.insert(3, "speedup", table["baseline_seconds"].astype(float) / table["seconds"])
        write_table(TABLE, table)


if __name__ == "__main__":
    main(sys.argv[1:] or NAMES)

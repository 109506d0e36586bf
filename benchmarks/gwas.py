"""Ten million markers from a file to loci, against pandas reading the three columns needed."""

import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import SCRATCH, Result, in_fresh_process
from rhizoflow.genes.loci.gwas import read_gwas
from rhizoflow.genes.loci.regions import DEFAULT_WINDOW

CHROMOSOMES = 10
MARKERS_A_CHROMOSOME = 1_000_000
SPACING = 200
PEAK = slice(500_000, 502_000)  # each chromosome has one
COLUMNS = ["chr", "ps", "p_wald"]
# The fewer columns a table has, the less of pandas' time goes to those that neither reads.
LAYOUTS = {
    "GEMMA": (
        "chr rs ps n_miss allele1 allele0 af beta se logl_H1 l_remle p_wald",
        "{0} S{0}_{1} {1} 0 A G 0.325 9.922665e-03 7.275826e-03 1.852824e+02 1.057610e+00 {2:.6e}",
    ),
    "four columns": ("rs chr ps p_wald", "S{0}_{1} {0} {1} {2:.6e}"),
}


def _write(path: Path, headings: str, row: str) -> None:
    random = np.random.default_rng(1)
    positions = range(SPACING, SPACING * MARKERS_A_CHROMOSOME + 1, SPACING)
    line = row.replace(" ", "\t") + "\n"
    with path.open("w") as file:
        file.write(headings.replace(" ", "\t") + "\n")
        for chromosome in range(1, CHROMOSOMES + 1):
            p_values = random.random(MARKERS_A_CHROMOSOME)
            p_values[PEAK] **= 20
            markers = zip(positions, p_values.tolist(), strict=True)
            file.writelines(line.format(chromosome, *marker) for marker in markers)


def _with_pandas(path: Path) -> tuple[float, int]:
    """The seconds of CPU, and the number of significant markers."""
    started = time.process_time()
    table = pd.read_csv(path, sep="\t", usecols=COLUMNS)
    return time.process_time() - started, int((table["p_wald"] <= 0.05 / len(table)).sum())


def _with_rhizoflow(path: Path) -> tuple[float, int]:
    started = time.process_time()
    _, loci = read_gwas(path, None, DEFAULT_WINDOW)
    return time.process_time() - started, sum(locus.significant_markers for locus in loci)


def run() -> Result:
    """The row is of GEMMA's layout, in seconds of CPU."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    details: dict[str, object] = {"markers": CHROMOSOMES * MARKERS_A_CHROMOSOME}
    results = {}
    for name, layout in LAYOUTS.items():
        path = SCRATCH / f"{name}.assoc.txt"
        if not path.exists():
            _write(path, *layout)
        (baseline, expected), baseline_megabytes = in_fresh_process(_with_pandas, path)
        (seconds, found), megabytes = in_fresh_process(_with_rhizoflow, path)
        results[name] = baseline, seconds, min(found, expected) / max(found, expected)
        details[name] = {
            "seconds": seconds,
            "baseline seconds": baseline,
            "peak MB": megabytes,
            "baseline peak MB": baseline_megabytes,
        }
    return Result(*results["GEMMA"], details)

"""aeon's Rotation Forest against ours, at the same settings, on DST descriptors of real pairs.

The profiles are BLOSUM62 rows, which need no search and have the shape of a PSSM.
"""

import subprocess
import venv
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold

from benchmarks.common import SCRATCH, THREADS, Result, data_folder, timed
from rhizoflow.config.loading import resolve_config
from rhizoflow.features.blosum import blosum62
from rhizoflow.interactions.dataset.collect import collect_pairs
from rhizoflow.interactions.models.profiles.descriptors import low_frequencies
from rhizoflow.interactions.models.profiles.rotation_forest import RotationForest
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.sequences import proteins_in
from rhizoflow.locations import RESOURCES

AEON = "aeon==1.6.0"
TREES, SUBSETS, SIZE = 35, 20, 80  # 160 features, so that aeon's groups are all of 8
FOLDS_RUN = 2


def descriptors() -> tuple[np.ndarray, np.ndarray]:
    data = data_folder()
    folder, suffix = (data / "ppi/yeast", ".gz") if data else (RESOURCES / "pair-example", "")
    files = {"pairs": f"{folder}/pairs.tsv{suffix}", "proteins": f"{folder}/proteins.fasta{suffix}"}
    config = resolve_config({"ppi": {"datasets": {"pairs": files}}})
    pairs = collect_pairs(config, Downloads(SCRATCH), False).by_name["pairs"]
    described = {
        key: low_frequencies(blosum62(protein.sequence), "dst", SIZE)
        for key, protein in pairs.in_use.items()
    }
    kept = pairs.kept("own")
    rows = [np.concatenate([described[end] for end in proteins_in(pair.key)]) for pair in kept]
    return np.stack(rows), np.array([pair.label for pair in kept])


def aeon_python() -> Path:
    """aeon gets an environment of its own, since its pins conflict with ours."""
    folder = SCRATCH / AEON
    if not (folder / "installed").exists():
        venv.create(folder, with_pip=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", AEON], check=True)
        (folder / "installed").touch()
    return folder / "bin/python"


def run() -> Result:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    values, labels = descriptors()
    folds = list(StratifiedKFold(5, shuffle=True, random_state=1).split(values, labels))
    ours, theirs = [], []
    for train, test in folds[:FOLDS_RUN]:
        arrays = values[train], labels[train], values[test], labels[test]
        np.savez(SCRATCH / "fold.npz", *arrays)
        settings = (TREES, values.shape[1] // SUBSETS, THREADS)
        command = [aeon_python(), Path(__file__).with_name("aeon_forest.py"), SCRATCH / "fold.npz"]
        output = subprocess.check_output([*command, *map(str, settings)])
        theirs.append([float(word) for word in output.split()])
        forest = RotationForest(TREES, SUBSETS, n_jobs=THREADS, random_state=1)
        ours.append(timed(lambda f=forest, a=arrays: f.fit(*a[:2]).score(*a[2:])))
    (seconds, accuracy), (baseline_seconds, their_accuracy) = np.mean([ours, theirs], 1).tolist()
    details = {"ours": accuracy, "theirs": their_accuracy, "pairs": len(labels)}
    return Result(baseline_seconds, seconds, accuracy - their_accuracy, details)

"""Nothing under results/ may look current when it is not, and nothing is deleted for that.

A file gets a marker beside it when a run sets out to rebuild it, or when what it was made from
changes. The job that rebuilds it removes the marker. A failed run leaves the earlier files in
place with their markers, and a successful one moves those that are still marked to `outdated/`.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from rhizoflow.config.project import Config
from rhizoflow.io.files.atomic import file_digest
from rhizoflow.locations import OUT_OF_DATE, model_folder

RESULTS = Path("results")
OUTDATED = RESULTS / "outdated"
PROTEIN_MODEL = RESULTS / "model"
_OWN_MODELS = (PROTEIN_MODEL, RESULTS / "atlas/model")
_LONG_AGO = 86_400  # Snakemake takes a time of 0 for a missing file

_MODEL_FILES = ["model/model.json", "model/weights.safetensors", "model/training.json"]
_EVALUATION = ["predictions.tsv", "metrics.tsv", "provenance.json", *_MODEL_FILES]
_ONLY_OF_ATLAS = ["audit.tsv", "function.tsv", "readings.json"]
_ATLAS_EVALUATION = [f"atlas/{name}" for name in (*_EVALUATION, *_ONLY_OF_ATLAS)]
_PAIR_EVALUATION = [f"ppi/{name}" for name in (*_EVALUATION, "audit.tsv")]
# What is made from each file, as patterns under results/.
_MADE_FROM = {
    "dataset/proteins.tsv": [*_EVALUATION, "audit.tsv", "calls.tsv", "dataset/pssm_hits.tsv"],
    "predictions.tsv": ["report.html", "paper/*.tsv", "paper/*.svg"],
    "provenance.json": ["report.html"],
    "ppi/dataset/pairs.tsv": _PAIR_EVALUATION,
    "ppi/dataset/proteins.tsv": _PAIR_EVALUATION,
    "ppi/predictions.tsv": ["ppi/report.html", "ppi/papers/*.tsv"],
    "ppi/provenance.json": ["ppi/report.html"],
    "atlas/genes/*.tsv": _ATLAS_EVALUATION,
    "atlas/predictions.tsv": ["atlas/report.html"],
    "atlas/provenance.json": ["atlas/report.html"],
}
PREDICTION = ["predict/scores.tsv", "predict/shortlist.html"]


def own_model(config: Config) -> Path | None:
    """The folder of `predict.model`, if the project itself builds it."""
    named = model_folder(config.predict.model).resolve()
    return next((folder for folder in _OWN_MODELS if folder.resolve() == named), None)


def mark_outdated(paths: Iterable[Path | str]) -> None:
    for path in map(Path, paths):
        if path.is_relative_to(RESULTS) and path.is_file():
            _marker(path).write_text(
                f"{path.name} is from an earlier run. Run again to renew it.\n"
            )


def of_dropped_species(config: Config) -> list[Path]:
    """No rule renews these tables, and they would pass for part of today's atlas."""
    tables = RESULTS.glob("atlas/genes/*.tsv") if config.atlas.species else ()
    return [path for path in tables if path.stem not in config.atlas.species]


@contextmanager
def renewing(outputs: Iterable[str], config: Config) -> Iterator[None]:
    """Around a job. Afterwards its outputs are current, and what followed from them may not be."""
    made_from = dict(_MADE_FROM)
    if folder := own_model(config):
        made_from[_name(folder / "model.json")] = PREDICTION
    results = [path for path in map(Path, outputs) if path.is_relative_to(RESULTS)]
    sources = [
        (path, pattern)
        for path in results
        for pattern in made_from
        if path.match(f"{RESULTS}/{pattern}")
    ]
    before = {path: _content(path) for path, _ in sources}
    yield
    for path, pattern in sources:
        if _content(path) != before[path]:
            mark_outdated(_followers(pattern, made_from))
    for path in results:
        _marker(path).unlink(missing_ok=True)
        _drop_earlier_copy(path)


def backdate_marked() -> None:
    """Snakemake restores a failed job's outputs with today's date, and would then trust them."""
    for path in _marked():
        with suppress(OSError):
            os.utime(path, (_LONG_AGO, _LONG_AGO))


def set_aside_marked(current: Iterable[str]) -> list[Path]:
    """After a successful run, which vouches for the outputs of all the jobs in its graph."""
    vouched_for, moved = set(map(Path, current)), []
    for path in _marked():
        if path not in vouched_for and path.exists():
            (OUTDATED / _name(path)).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, OUTDATED / _name(path))
            moved.append(path)
        _marker(path).unlink()
        _remove_empty_folders(path.parent)
    return moved


def _followers(name: str, made_from: Mapping[str, Sequence[str]]) -> Iterator[Path]:
    for pattern in made_from.get(name, ()):
        yield from RESULTS.glob(pattern)
        yield from _followers(pattern, made_from)


def _drop_earlier_copy(path: Path) -> None:
    """The new file would have replaced it, had it not been set aside."""
    copy = OUTDATED / _name(path)
    if copy.is_file():
        copy.unlink()
        _remove_empty_folders(copy.parent)


def _remove_empty_folders(folder: Path) -> None:
    with suppress(OSError):  # raised at the first that is not empty
        os.removedirs(folder)


def _marked() -> list[Path]:
    return [marker.with_suffix("") for marker in RESULTS.rglob(f"*{OUT_OF_DATE}")]


def _marker(path: Path) -> Path:
    return path.with_name(path.name + OUT_OF_DATE)


def _name(path: Path) -> str:
    return path.relative_to(RESULTS).as_posix()


def _content(path: Path) -> str | None:
    return file_digest(path) if path.is_file() else None

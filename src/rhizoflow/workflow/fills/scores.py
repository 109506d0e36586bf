"""A shard of an exported model's scores."""

from pathlib import Path
from typing import Any

from rhizoflow.compute import choose_compute
from rhizoflow.io.store import Recipe, Store
from rhizoflow.models.folder import ExportedModel
from rhizoflow.prediction.queries import Window
from rhizoflow.prediction.scorer import Scorer
from rhizoflow.prediction.supplies import Supplies
from rhizoflow.progress import track
from rhizoflow.workflow.stages import Grant


def fill(work: dict[str, Any], store: Store, _: Path, grant: Grant) -> None:
    recipe, model = Recipe(**work["recipe"]), ExportedModel.load(Path(work["model"]))
    precision, supplies = recipe.settings["precision"], Supplies()
    compute = choose_compute(grant.threads, precision, grant.gpu, grant.allow_cpu_fallback)
    scorer = Scorer(model, supplies, supplies.weights(model.extraction, download=False), compute)
    done = store.shelf(recipe)
    windows = [window for window in map(Window._make, work["windows"]) if window.key not in done]
    with store.writer(recipe, compute.describe()) as writer:
        for key, entry in track(scorer.score(windows), len(windows), "Scoring"):
            writer.add(key, entry)

"""How a run differs from the Hypergraph-Root paper."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from rhizoflow.config import schema
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.papers.published import published


def departures(
    provenance: Mapping[str, Any], proteins: pd.DataFrame
) -> Iterator[tuple[str, str, str]]:
    """The subject, what the paper did, and what this run did."""
    config = provenance["config"]
    imports, language_model = config["imports"], config["embedding"]["model"]
    kept = proteins.loc[proteins["status"] == KEPT, "label"].value_counts()
    counts = published()["dataset", "all"]
    if (kept[1], kept[0]) != (counts["positives"], counts["negatives"]):
        yield (
            "Proteins",
            f"{counts['positives']:,.0f} positives and {counts['negatives']:,.0f} negatives",
            f"{kept[1]:,} positives and {kept[0]:,} negatives",
        )
    if config["dataset"]["homology"] == "families":
        yield "Related proteins", "reduced by CD-HIT", "kept, with each family on one side"
    if "embedding" in imports:
        yield "Language model", "ProtT5", "imported embeddings"
    elif "prot_t5" not in language_model:
        yield "Language model", "ProtT5", language_model
    if "contacts" not in imports or imports["compute_missing"]:
        yield (
            "Contact predictor",
            "SPOT-Contact-LM",
            config["contacts"].get("model", language_model),
        )
    database = "imported matrices" if "pssm" in imports else config["pssm"]["database"]
    yield "Database", "Swiss-Prot, of an unstated release", database
    if config["pssm"]["engine"] == "fast":
        yield "PSI-BLAST", "on the whole database", "on candidates from MMseqs2"

    # For these keys, the schema's defaults are the paper's settings.
    settings = {
        "protocol": ("resamples", "folds", "negatives_per_positive"),
        "model": ("features", "graph", "neighbours", "layers", "attention", "hidden"),
        "pssm": ("iterations", "evalue"),
        "paper": ("neighbours", "attention", "layers", "hidden"),
    }
    for section, keys in settings.items():
        for key in keys:
            theirs = schema()["properties"][section]["properties"][key]["default"]
            if config[section][key] != theirs:
                yield f"{section}.{key}", str(theirs), str(config[section][key])
    if "resamples" in config["paper"]:
        yield "Resamples of the comparisons", "all", str(config["paper"]["resamples"])
    for branch in ("network", "domains"):
        count = provenance["supplied"].get(branch)
        ours = "left out" if count is None else f"known for {count:,} proteins"
        yield f"Graph-Root's {branch}", "used", ours
    yield "Choice of epoch", "on the scored proteins, in their code", "on a validation split"
    yield "Training", "one protein at a time, raw inputs", "shuffled batches, standardised inputs"

"""How a run differs from the Hypergraph-Root paper."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.papers.published import published

# For these keys, the defaults are the paper's settings.
_PAPERS_KEYS = {
    "protocol": ("resamples", "folds", "negatives_per_positive"),
    "model": ("features", "graph", "neighbours", "layers", "attention", "hidden"),
    "pssm": ("iterations", "evalue"),
    "paper": ("neighbours", "attention", "layers", "hidden"),
}


class Departure(NamedTuple):
    subject: str
    paper: str
    this_run: str


def departures(
    config: Config, proteins: pd.DataFrame, annotated: Mapping[str, int]
) -> list[Departure]:
    """`annotated` has, for each feature from the user's files, how many proteins it covers."""
    return [
        *_in_the_data(config, proteins),
        *_in_the_features(config),
        *_in_the_settings(config),
        *_in_graph_root(annotated),
        Departure(
            "Choice of epoch", "on the scored proteins, in their code", "on a validation split"
        ),
        Departure(
            "Training", "one protein at a time, raw inputs", "shuffled batches, standardised inputs"
        ),
    ]


def _in_the_data(config: Config, proteins: pd.DataFrame) -> Iterator[Departure]:
    kept = proteins.loc[proteins["status"] == KEPT, "label"].value_counts()
    counts = published()["dataset", "all"]
    if (kept[1], kept[0]) != (counts["positives"], counts["negatives"]):
        yield Departure(
            "Proteins",
            f"{counts['positives']:,.0f} positives and {counts['negatives']:,.0f} negatives",
            f"{kept[1]:,} positives and {kept[0]:,} negatives",
        )
    if config.dataset.homology == "families":
        yield Departure(
            "Related proteins", "reduced by CD-HIT", "kept, with each family on one side"
        )


def _in_the_features(config: Config) -> Iterator[Departure]:
    imports, language_model = config.imports, config.embedding.model
    if imports.embedding:
        yield Departure("Language model", "ProtT5", "imported embeddings")
    elif "prot_t5" not in language_model:
        yield Departure("Language model", "ProtT5", language_model)
    if not imports.contacts or imports.compute_missing:
        yield Departure(
            "Contact predictor", "SPOT-Contact-LM", config.contacts.model or language_model
        )
    database = "imported matrices" if imports.pssm else config.pssm.database
    yield Departure("Database", "Swiss-Prot, of an unstated release", database)
    if config.pssm.engine == "fast":
        yield Departure("PSI-BLAST", "on the whole database", "on candidates from MMseqs2")


def _in_the_settings(config: Config) -> Iterator[Departure]:
    theirs, ours = Config().model_dump(), config.model_dump()
    for section, keys in _PAPERS_KEYS.items():
        for key in keys:
            if ours[section][key] != theirs[section][key]:
                yield Departure(
                    f"{section}.{key}", str(theirs[section][key]), str(ours[section][key])
                )
    if config.paper.resamples:
        yield Departure("Resamples of the comparisons", "all", str(config.paper.resamples))


def _in_graph_root(annotated: Mapping[str, int]) -> Iterator[Departure]:
    for branch in ("network", "domains"):
        ours = f"known for {annotated[branch]:,} proteins" if branch in annotated else "left out"
        yield Departure(f"Graph-Root's {branch}", "used", ours)

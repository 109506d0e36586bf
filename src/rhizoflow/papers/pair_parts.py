"""Each table of the two interaction papers as a list of experiments."""

from dataclasses import replace

from rhizoflow.config.project import Config
from rhizoflow.evaluation.experiments import DEGREE_ONLY
from rhizoflow.evaluation.pairs.experiments import PairExperiment, pair_protocol
from rhizoflow.models.spec import ModelSpec
from rhizoflow.papers import dht_svd_dnn, dst_rof

PAIR_PARTS = dst_rof.PARTS | dht_svd_dnn.PARTS
PAPERS_DEGREE_ONLY = "degree-only, papers' negatives"


def is_headline(part: str) -> bool:
    return part in (dst_rof.METHOD, dht_svd_dnn.METHOD)


def part_experiments(part: str, dataset: str, config: Config) -> list[PairExperiment]:
    """A paper's own method is also tested on new proteins. Its comparisons are not."""
    if part in dst_rof.PARTS:
        models = dst_rof.part_models(part, config.ppi.datasets[dataset].compare_with)
    else:
        models = dht_svd_dnn.part_models(part)
    if is_headline(part):
        models[PAPERS_DEGREE_ONLY] = ModelSpec(DEGREE_ONLY)
    protocol = replace(pair_protocol(config), negatives="papers")
    return [
        PairExperiment(name, spec, protocol, tested=is_headline(part), dataset=dataset)
        for name, spec in models.items()
    ]

"""What the due jobs would ask of a cluster."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from snakemake.resources import Resource

from rhizoflow.workflow import estimates
from rhizoflow.workflow.costs import Cost

_RULES_FOR_A_GPU = ("fill_embedding", "fill_neural", "fill_scores")  # as in rules/store.smk


class JobRequest(NamedTuple):
    """Of one rule's jobs, on their first attempt. Where they differ, it is the largest."""

    partition: str
    rule: str
    jobs: int
    threads: int
    gpus: int
    memory_mb: int
    minutes: int
    # Expected of all its jobs together. The request has a margin on top.
    core_seconds: float
    gpu_seconds: float


def requests(jobs: Iterable[tuple[str, Cost]], options: Namespace) -> Iterator[JobRequest]:
    """From each job's rule and cost, and Snakemake's options with the profile's among them."""
    by_rule = defaultdict(list)
    for rule, cost in jobs:
        by_rule[rule].append(cost)
    for rule, costs in by_rule.items():
        given = _plain(options.set_resources.get(rule, {}))
        site = _plain(options.default_resources or {}) | given
        threads = 1 if rule == "fill_supplied" else max(map(estimates.threads, costs))
        threads = int(_plain(options.set_threads).get(rule, threads))
        threads = min(threads, options.max_threads or threads)
        gpus = int(site.get("gpu") or "gpu" in str(site.get("gres")))
        minutes = estimates.gpu_minutes if rule in _RULES_FOR_A_GPU else estimates.minutes
        on_gpu = sum(cost.gpu_seconds for cost in costs)
        yield JobRequest(
            partition=str(site.get("slurm_partition", "default")),
            rule=rule,
            jobs=len(costs),
            threads=threads,
            gpus=gpus,
            memory_mb=_number(given.get("mem_mb")) or max(map(estimates.memory, costs)),
            minutes=_number(given.get("runtime")) or max(map(minutes, costs)),
            core_seconds=threads * on_gpu if gpus else sum(cost.core_seconds for cost in costs),
            gpu_seconds=gpus * on_gpu,
        )


def _plain(resources: Mapping[str, Resource]) -> dict[str, str | int]:
    """Snakemake takes each text for an expression, to be evaluated for a job."""
    values = {name: one.raw if one.is_evaluable() else one.value for name, one in resources.items()}
    return {name: value for name, value in values.items() if value is not None}


def _number(value: str | int | None) -> int:
    return value if isinstance(value, int) else 0

import sys
import threading
from pathlib import Path

from rhizoflow.hardware import collect_garbage_rarely
from rhizoflow.locations import WORKFLOW
from rhizoflow.papers.hypergraph_root.experiments import PARTS
from rhizoflow.papers.pair_parts import PAIR_PARTS
from rhizoflow.workflow import costs, estimates, events, freshness, job_server, slurm, stages
from rhizoflow.workflow.declarations import LIGHT_MODULES, Declarations
from rhizoflow.workflow.estimates import MANY_THREADS

collect_garbage_rarely()
slurm.keep_slurm_conf()
declared = Declarations(config, lambda: workflow.dag_settings.targets)

PROGRAMS = WORKFLOW / "envs/programs.yaml"
MODULES = declared.config.modules
FIGURES = [part for part in PARTS if part.startswith("figure")]


wildcard_constraints:
    stage="external|pssm|embedding|fits|atlas|scores",
    stamp="[0-9a-f]+",
    number="[0-9]+",


def receipts(names):
    return expand(rules.ready.output.receipt, stage=names)


def of_species(pattern):
    return expand(pattern, species=declared.config.atlas.species)


def model_to_build(wildcards):
    folder = freshness.own_model(declared.config)
    return {"model": folder / "model.json"} if folder else {}


def plan_inputs(wildcards):
    if wildcards.stage == "scores":
        return model_to_build(wildcards)
    if wildcards.stage == "atlas":
        return {"species": of_species(rules.collect_species.output.species)}
    inputs = {
        "tools": rules.resolve_tools.output.tools,
        "receipts": receipts(declared.stages_before(wildcards.stage)),
    }
    if declared.project.protein_experiments:
        inputs["dataset"] = rules.split_dataset.output.dataset
    if declared.project.pair_experiments:
        inputs["pairs"] = rules.group_pairs.output.pairs
    return inputs


def fitted_receipts(wildcards):
    return receipts([*declared.feature_stages, "fits"])


def of_configured(for_proteins, for_pairs, for_atlas):
    """A project has single proteins, pairs, an atlas, or several of them."""
    project = declared.project
    sides = [
        (for_proteins, project.protein_experiments),
        (for_pairs, project.pair_experiments),
        (for_atlas, project.config.atlas.species),
    ]
    return [path for paths, configured in sides if configured for path in paths]


# A target names every result. Snakemake would not miss one that only its report is made from.
def protein_results():
    made = [*rules.split_dataset.output, *rules.evaluate.output, *rules.report.output]
    return made + part_files(declared.project.paper_parts)


def pair_results():
    made = [*rules.group_pairs.output, *rules.evaluate_pairs.output, *rules.report_pairs.output]
    return made + pair_part_files(declared.project.pair_parts)


def atlas_results():
    made = [*rules.evaluate_atlas.output, *rules.report_atlas.output]
    return made + of_species(rules.collect_species.output.genes)


def gains_from_job_server():
    """Not in a user's own Snakefile, where it would also take the commands of their rules."""
    is_bundled = Path(workflow.basedir).resolve() == WORKFLOW
    has_fits = "work/fits/receipt.json" in outputs_of(workflow.dag.needrun_jobs())
    return has_fits and is_bundled and workflow.local_exec and sys.platform == "linux"


def cancel_scheduler_timers():
    """After its last job, Snakemake would wait a second for them."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def outputs_of(jobs):
    return [path for job in jobs for path in job.output]


def stamp(wildcards):
    paths = rules.plan.output.plan, rules.ready.output.receipt
    return stages.current_stamp(*(path.format(**wildcards) for path in paths))


def markers(wildcards):
    return stages.planned_markers(checkpoints.plan.get(**wildcards).output.plan)


def index_marker(wildcards):
    """The plan has an index job only when the store lacks the database's index."""
    shards = Path(rules.plan.output.plan.format(stage="pssm")).glob("index-*.json")
    return [f"work/pssm/done/{wildcards.stamp}/{shard.stem}" for shard in shards]


def part_files(parts):
    tables = expand("results/paper/{part}.tsv", part=parts)
    figures = [part for part in parts if part in FIGURES]
    return tables + expand("results/paper/{part}.svg", part=figures)


def pair_part_files(parts):
    return expand("results/ppi/papers/{part}.tsv", part=parts)


def grouping_memory(wildcards, input, attempt):
    return estimates.memory(grouping_cost(input)) * attempt


def grouping_minutes(wildcards, input, attempt):
    return estimates.minutes(grouping_cost(input)) * attempt


def grouping_cost(input):
    is_of_pairs = input.records == rules.collect_pairs.output.records
    method = "families" if is_of_pairs else declared.config.dataset.homology
    return estimates.of_grouping_records(method, Path(input.records))

# Rhizoflow's workflow. Rules declare, scripts adapt, and src/rhizoflow does the work.

from snakemake.utils import min_version

min_version("9.27")


configfile: "config.yaml"


report: "resources/captions/workflow.rst"


include: "rules/common.smk"
include: "rules/dataset.smk"
include: "rules/store.smk"
include: "rules/results.smk"
include: "rules/paper.smk"
include: "rules/pairs.smk"
include: "rules/atlas.smk"
include: "rules/predict.smk"


if workflow.is_main_process:
    freshness.backdate_marked()
    events.forward_messages(logger)


onstart:
    slurm.choose_status_command(workflow.executor_settings)
    events.announce_jobs()
    freshness.mark_outdated(outputs_of(workflow.dag.needrun_jobs()))
    freshness.mark_outdated(freshness.of_dropped_species(declared.config))
    if gains_from_job_server():
        shell.prefix(job_server.shell_prefix(LIGHT_MODULES, declared.heavy_modules))


onsuccess:
    if moved := freshness.set_aside_marked(current=outputs_of(workflow.dag.jobs)):
        logger.warning(
            f"{len(moved)} earlier results no longer match: see {freshness.OUTDATED}."
        )
    cancel_scheduler_timers()


rule all:
    default_target: True
    input:
        lambda wildcards: of_configured(protein_results(), pair_results(), atlas_results()),
        lambda wildcards: rules.predict.output if declared.has_scores_to_keep_current else [],


rule dataset:
    input:
        lambda wildcards: of_configured(
            rules.split_dataset.output,
            rules.group_pairs.output,
            of_species(rules.collect_species.output.genes),
        ),

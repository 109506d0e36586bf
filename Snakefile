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
include: "rules/predict.smk"


rule all:
    default_target: True
    input:
        lambda wildcards: of_configured(rules.report.output, rules.report_pairs.output),


rule dataset:
    input:
        lambda wildcards: of_configured(rules.split_dataset.output, rules.group_pairs.output),

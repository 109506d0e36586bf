rule paper_table:
    """One part of the paper, beside its published figures."""
    input:
        predictions=rules.evaluate.output.predictions,
    output:
        table=update("results/paper/{part}.tsv"),
    log:
        "logs/paper_table/{part}.log",
    wildcard_constraints:
        part="|".join(part for part in PARTS if part != "table7"),
    localrule: True
    conda:
        PROGRAMS
    script:
        "../scripts/paper_table.py"


rule paper_figure:
    input:
        table=rules.paper_table.output.table,
    output:
        figure=update("results/paper/{part}.svg"),
    log:
        "logs/paper_figure/{part}.log",
    localrule: True
    conda:
        PROGRAMS
    script:
        "../scripts/paper_figure.py"


rule case_study:
    """Table 7. It runs InterProScan if that is on PATH and the config names no annotations."""
    input:
        predictions=rules.evaluate.output.predictions,
        dataset=rules.split_dataset.output.dataset,
    output:
        table=update("results/paper/table7.tsv"),
    log:
        "logs/case_study.log",
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    threads: 4
    resources:
        mem_mb=lambda wildcards, attempt: estimates.memory(costs.CASE_STUDY) * attempt,
        runtime=lambda wildcards, attempt: estimates.minutes(costs.CASE_STUDY) * attempt,
    script:
        "../scripts/case_study.py"


rule paper:
    input:
        part_files(PARTS),
        lambda wildcards: protein_results(),


for part in PARTS:

    rule:
        name:
            part
        input:
            part_files([part]),
            lambda wildcards: protein_results(),

rule collect_pairs:
    """Read every pair dataset, find its proteins, and sample its negatives."""
    input:
        lambda wildcards: declared.local_files("ppi"),
    output:
        records="work/pair_records.json",
    log:
        "logs/collect_pairs.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        settings=declared.pair_settings,
    script:
        "../scripts/collect_pairs.py"


rule group_pairs:
    """Find the protein families that the folds keep whole."""
    input:
        records=rules.collect_pairs.output.records,
    output:
        pairs="work/pairs.json",
        pair_table=update("results/ppi/dataset/pairs.tsv"),
        protein_table=update("results/ppi/dataset/proteins.tsv"),
    log:
        "logs/group_pairs.log",
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    threads: MANY_THREADS
    resources:
        mem_mb=grouping_memory,
        runtime=grouping_minutes,
    script:
        "../scripts/group_pairs.py"


rule evaluate_pairs:
    """Gather the held-out predictions, score them, and export the pair model."""
    input:
        pairs=rules.group_pairs.output.pairs,
        tools=rules.resolve_tools.output.tools,
        receipts=fitted_receipts,
    output:
        predictions=update("results/ppi/predictions.tsv"),
        metrics=update(
            report(
                "results/ppi/metrics.tsv",
                caption="../resources/captions/metrics.rst",
                category="Interactions",
            )
        ),
        audit=update("results/ppi/audit.tsv"),
        provenance=update("results/ppi/provenance.json"),
        model=update("results/ppi/model/model.json"),
        weights=update("results/ppi/model/weights.safetensors"),
        training=update("results/ppi/model/training.json"),
    log:
        "logs/evaluate_pairs.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        parts=declared.parts,
    script:
        "../scripts/evaluate_pairs.py"


rule report_pairs:
    input:
        lambda wildcards: pair_part_files(declared.project.pair_parts),
        **dict(rules.evaluate_pairs.output.items()),
        pairs=rules.group_pairs.output.pair_table,
    output:
        page=update(
            report(
                "results/ppi/report.html",
                caption="../resources/captions/report.rst",
                category="Interactions",
            )
        ),
    log:
        "logs/report_pairs.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        parts=declared.parts,
    script:
        "../scripts/report_pairs.py"


rule pair_paper_table:
    """One part of the interaction papers, beside its published figures."""
    input:
        metrics=rules.evaluate_pairs.output.metrics,
    output:
        table=update("results/ppi/papers/{part}.tsv"),
    log:
        "logs/pair_paper_table/{part}.log",
    wildcard_constraints:
        part="|".join(PAIR_PARTS),
    localrule: True
    conda:
        PROGRAMS
    script:
        "../scripts/pair_paper_table.py"


for target in ["ppi-papers", *PAIR_PARTS]:

    rule:
        name:
            target
        input:
            lambda wildcards: pair_results(),

# `update` keeps the earlier file until its successor is whole, and after a failure.


rule evaluate:
    """Gather the held-out predictions, score them, and export the model."""
    input:
        dataset=rules.split_dataset.output.dataset,
        tools=rules.resolve_tools.output.tools,
        receipts=fitted_receipts,
    output:
        predictions=update("results/predictions.tsv"),
        metrics=update(
            report(
                "results/metrics.tsv",
                caption="../resources/captions/metrics.rst",
                category="Results",
            )
        ),
        audit=update("results/audit.tsv"),
        calls=update("results/calls.tsv"),
        pssm_hits=update("results/dataset/pssm_hits.tsv"),
        provenance=update("results/provenance.json"),
        model=update("results/model/model.json"),
        weights=update("results/model/weights.safetensors"),
        training=update("results/model/training.json"),
    log:
        "logs/evaluate.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        parts=declared.parts,
    script:
        "../scripts/evaluate.py"


rule report:
    input:
        lambda wildcards: part_files(declared.project.paper_parts),
        **dict(rules.evaluate.output.items()),
        proteins=rules.split_dataset.output.table,
    output:
        page=update(
            report(
                "results/report.html",
                caption="../resources/captions/report.rst",
                category="Results",
            )
        ),
    log:
        "logs/report.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        parts=declared.parts,
    script:
        "../scripts/report.py"

rule predict:
    """Score predict.proteins in shards, which a cluster runs side by side."""
    input:
        receipts=receipts(["scores"]),
    output:
        table=update("results/predict/scores.tsv"),
    log:
        "logs/predict.log",
    localrule: True
    conda:
        PROGRAMS
    script:
        "../scripts/predict.py"

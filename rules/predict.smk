rule predict:
    """Score predict.proteins in shards, which a cluster runs side by side."""
    input:
        unpack(model_to_build),  # its calibration is in no receipt
        receipts=receipts(["scores"]),
    output:
        table=update("results/predict/scores.tsv"),
        page=update("results/predict/shortlist.html"),
    log:
        "logs/predict.log",
    localrule: True
    conda:
        PROGRAMS
    threads: 2
    params:
        settings=declared.predict_settings,
    script:
        "../scripts/predict.py"

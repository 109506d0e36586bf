rule collect_species:
    """Read one species' proteome, tables and families."""
    input:
        declared.species_files,
    output:
        species="work/atlas/species/{species}.safetensors",
        sources="work/atlas/species/{species}.json",
        genes=update("results/atlas/genes/{species}.tsv"),
    log:
        "logs/collect_species/{species}.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        settings=declared.species_settings,
    script:
        "../scripts/collect_species.py"


rule evaluate_atlas:
    """Gather the left-out species' scores, judge them, and export the atlas."""
    input:
        species=of_species(rules.collect_species.output.species),
        sources=of_species(rules.collect_species.output.sources),
        receipts=receipts(["atlas"]),
    output:
        predictions=update("results/atlas/predictions.tsv"),
        metrics=update(
            report(
                "results/atlas/metrics.tsv",
                caption="../resources/captions/metrics.rst",
                category="Atlas",
            )
        ),
        audit=update("results/atlas/audit.tsv"),
        function=update("results/atlas/function.tsv"),
        readings=update("results/atlas/readings.json"),
        provenance=update("results/atlas/provenance.json"),
        model=update("results/atlas/model/model.json"),
        weights=update("results/atlas/model/weights.safetensors"),
    log:
        "logs/evaluate_atlas.log",
    localrule: True
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    script:
        "../scripts/evaluate_atlas.py"


rule report_atlas:
    input:
        of_species(rules.collect_species.output.genes),
        **dict(rules.evaluate_atlas.output.items()),
    output:
        page=update(
            report(
                "results/atlas/report.html",
                caption="../resources/captions/report.rst",
                category="Atlas",
            )
        ),
    log:
        "logs/report_atlas.log",
    localrule: True
    conda:
        PROGRAMS
    script:
        "../scripts/report_atlas.py"

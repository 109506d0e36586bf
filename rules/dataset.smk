rule collect_records:
    """Read and download every source, map gene IDs, and draw negatives and decoys."""
    input:
        lambda wildcards: declared.local_files("dataset", "uniprot"),
    output:
        records="work/records.json",
    log:
        "logs/collect_records.log",
    localrule: True
    conda:
        PROGRAMS
    params:
        settings=declared.dataset_settings,
    script:
        "../scripts/collect_records.py"


rule resolve_tools:
    """Check the programs, and download and identify the language models and the database."""
    output:
        tools="work/tools.json",
    log:
        "logs/resolve_tools.log",
    priority: 1
    localrule: True
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    params:
        settings=declared.tool_settings,
        parts=declared.parts,
    script:
        "../scripts/resolve_tools.py"


rule split_dataset:
    """Group related proteins and hold out the test split."""
    input:
        records=rules.collect_records.output.records,
    output:
        dataset="work/dataset.json",
        table=update(
            report(
                "results/dataset/proteins.tsv",
                caption="../resources/captions/proteins.rst",
                category="Dataset",
            )
        ),
    log:
        "logs/split_dataset.log",
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    threads: MANY_THREADS
    resources:
        mem_mb=grouping_memory,
        runtime=grouping_minutes,
    script:
        "../scripts/split_dataset.py"

# Each stage of the store is planned, filled shard by shard, and then declared ready.
# docs/architecture.md explains the stamp.


checkpoint plan:
    """List the store once, and freeze what it lacks into shards."""
    input:
        unpack(plan_inputs),
    output:
        plan=directory("work/{stage}/plan"),
    log:
        "logs/plan/{stage}.log",
    localrule: True
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    params:
        settings=declared.plan_settings,
        parts=declared.parts,
        stamp=stamp,
    script:
        "../scripts/plan.py"


rule ready:
    """Check that the store holds all that the plan wanted."""
    input:
        markers,
        plan=rules.plan.output.plan,
    output:
        receipt="work/{stage}/receipt.json",
    log:
        "logs/ready/{stage}.log",
    localrule: True
    conda:
        PROGRAMS
    script:
        "../scripts/ready.py"


rule fill_supplied:
    """Compute one shard into the store. The other fill rules differ only in their shard."""
    input:
        shard="work/external/plan/supplied-{number}.json",
    output:
        temp(touch("work/external/done/{stamp}/supplied-{number}")),
    log:
        "logs/fill_supplied/{stamp}-{number}.log",
    conda:
        PROGRAMS
    envmodules:
        *MODULES,
    resources:
        mem_mb=estimates.shard_memory,
        runtime=estimates.shard_minutes,
    script:
        "../scripts/fill.py"


use rule fill_supplied as fill_index with:
    input:
        shard="work/pssm/plan/index-{number}.json",
    output:
        temp(touch("work/pssm/done/{stamp}/index-{number}")),
    log:
        "logs/fill_index/{stamp}-{number}.log",
    threads: estimates.shard_threads


use rule fill_supplied as fill_pssm with:
    input:
        shard="work/pssm/plan/pssm-{number}.json",
        index_ready=index_marker,
    output:
        temp(touch("work/pssm/done/{stamp}/pssm-{number}")),
    log:
        "logs/fill_pssm/{stamp}-{number}.log",
    threads: estimates.shard_threads


use rule fill_supplied as fill_embedding with:
    input:
        shard="work/embedding/plan/embedding-{number}.json",
    output:
        temp(touch("work/embedding/done/{stamp}/embedding-{number}")),
    log:
        "logs/fill_embedding/{stamp}-{number}.log",
    threads: estimates.shard_threads
    resources:
        mem_mb=estimates.shard_memory,
        runtime=estimates.gpu_shard_minutes,


use rule fill_supplied as fill_neural with:
    input:
        shard="work/fits/plan/neural-{number}.json",
    output:
        temp(touch("work/fits/done/{stamp}/neural-{number}")),
    log:
        "logs/fill_neural/{stamp}-{number}.log",
    threads: estimates.shard_threads
    resources:
        mem_mb=estimates.shard_memory,
        runtime=estimates.gpu_shard_minutes,


use rule fill_supplied as fill_classical with:
    input:
        shard="work/fits/plan/classical-{number}.json",
    output:
        temp(touch("work/fits/done/{stamp}/classical-{number}")),
    log:
        "logs/fill_classical/{stamp}-{number}.log",
    threads: estimates.shard_threads


use rule fill_supplied as fill_atlas with:
    input:
        shard="work/atlas/plan/atlas-{number}.json",
    output:
        temp(touch("work/atlas/done/{stamp}/atlas-{number}")),
    log:
        "logs/fill_atlas/{stamp}-{number}.log",
    threads: estimates.shard_threads


use rule fill_supplied as fill_scores with:
    input:
        shard="work/scores/plan/scores-{number}.json",
    output:
        temp(touch("work/scores/done/{stamp}/scores-{number}")),
    log:
        "logs/fill_scores/{stamp}-{number}.log",
    threads: estimates.shard_threads
    resources:
        mem_mb=estimates.shard_memory,
        runtime=estimates.gpu_shard_minutes,

from pathlib import Path

from rhizoflow.interactions.dataset.collect import group_pair_proteins
from rhizoflow.interactions.dataset.records import PairSets
from rhizoflow.interactions.dataset.table import pair_table, partner_table
from rhizoflow.io.files.atomic import read_json, write_json
from rhizoflow.io.tables.results import write_table
from rhizoflow.workflow.job import job

with job(snakemake) as project:
    sets = read_json(Path(snakemake.input.records), PairSets)
    group_pair_proteins(sets, project.config, project.store, snakemake.threads)
    write_json(Path(snakemake.output.pairs), sets, indent=None)
    write_table(Path(snakemake.output.pair_table), pair_table(sets))
    write_table(Path(snakemake.output.protein_table), partner_table(sets))

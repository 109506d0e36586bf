"""The atlas side of a project: its species' files and its results."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
from safetensors.numpy import save

from rhizoflow.atlas.fitting.collect import collect_species
from rhizoflow.atlas.folder import AtlasFacts, save_atlas
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import read_species
from rhizoflow.evaluation.atlas.function import function_records, function_table
from rhizoflow.evaluation.atlas.tables import (
    ATLAS,
    LEFT_OUT,
    OTHER_TABLE,
    atlas_audit,
    facts_by_species,
    held_out_facts,
    metrics_table,
    species_predictions,
)
from rhizoflow.evaluation.predictions import read_evaluation_table
from rhizoflow.evaluation.verdict import judge
from rhizoflow.io.files.atomic import read_json, replacing, write_json
from rhizoflow.io.store.arrays import part
from rhizoflow.io.tables.results import write_table
from rhizoflow.models.verdict import Verdict
from rhizoflow.workflow.plans.atlas import FITS, SCORES, SpeciesSources, atlas_shard
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.provenance import provenance_with
from rhizoflow.workflow.records import Tools

_SIMULATED = Verdict("bad", "Made from simulated data", "This model predicts nothing real.")


def write_species(project: Project, name: str, paths: Mapping[str, Path]) -> None:
    species, fates, readings = collect_species(name, project.config.atlas, project.downloads)
    with replacing(paths["species"]) as scratch:
        scratch.write_bytes(save(species.to_arrays()))
    write_table(paths["genes"], fates)
    write_json(paths["sources"], SpeciesSources(project.downloads.used, readings))


def write_atlas_results(
    project: Project, sources: Sequence[Path], paths: Mapping[str, Path]
) -> None:
    config, store = project.config, project.store
    of_species = {path.stem: read_json(path, SpeciesSources) for path in sorted(sources)}
    readings = {name: each.readings for name, each in of_species.items()}
    write_json(paths["readings"], readings)
    reference = sorted(map(read_species, project.inputs.species), key=lambda each: each.name)
    shard = atlas_shard(project)
    held_out = store.shelf(SCORES).entry(shard.key)
    tables: list[pd.DataFrame] = []
    for species in reference:
        if scores := part(f"scores/{species.name}", held_out):
            others = [other for other in reference if other is not species]
            placeable = {each.families.get(gene, "") for each in others for gene in each.sequences}
            controls = part(f"controls/{species.name}", held_out)
            tables += species_predictions(species, scores, controls, placeable)
    write_table(paths["predictions"], pd.concat(tables))

    predictions = read_evaluation_table(paths["predictions"])  # all else derives from the file
    metrics = metrics_table(predictions)
    write_table(paths["metrics"], metrics)
    audit = atlas_audit(predictions, config.seed)
    write_table(paths["audit"], audit)
    function = function_table(reference, held_out, config.seed)
    write_table(paths["function"], function)
    atlas = config.atlas
    facts = AtlasFacts(
        tissue=atlas.tissue,
        species=sorted(atlas.species),
        sources=atlas.sources,
        held_out=held_out_facts(metrics),
        tissues=atlas.tissue_words,
        left_out_by_species=facts_by_species(metrics, LEFT_OUT),
        other_table_by_species=facts_by_species(metrics, OTHER_TABLE),
        function_by_species=function_records(function),
        verdict=_SIMULATED if atlas.simulated else judge(audit, ATLAS, atlas.tissue, LEFT_OUT),
    )
    save_atlas(paths["model"].parent, AtlasModel(store.shelf(FITS).entry(shard.key)), facts)

    inputs = {file: used for each in of_species.values() for file, used in each.inputs.items()}
    programs = {} if shard.clustering is None else {"mmseqs": shard.clustering.mmseqs}
    write_json(
        paths["provenance"], provenance_with(project, Tools(programs=programs, inputs=inputs))
    )

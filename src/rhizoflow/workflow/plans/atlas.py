"""An atlas is one job, since all its fits and controls share the same indexes."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from rhizoflow.atlas import ATLAS_VERSION
from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.expression.labels import require_every_word
from rhizoflow.expression.reading import Reading
from rhizoflow.io import programs
from rhizoflow.io.files.atomic import digest, file_digest, read_json
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.workflow import costs
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted

FITS = Recipe("atlas", {"version": ATLAS_VERSION}, "atlas models")
SCORES = Recipe("atlas-scores", {"version": ATLAS_VERSION}, "scores of left-out species")


@dataclass(frozen=True)
class SpeciesSources:
    inputs: dict[str, dict[str, str]]  # the downloads' record of each file
    readings: list[Reading]


class Clustering(BaseModel):
    identity: float
    mmseqs: str  # its version


class AtlasShard(Shard):
    kind: str = "atlas"
    species: list[Path]
    clustering: Clustering | None
    seed: int
    key: str  # of all that the species hold, and of the settings above


def atlas_shard(project: Project) -> AtlasShard:
    config, files = project.config, sorted(project.inputs.species, key=lambda path: path.stem)
    clustering = None
    if not config.atlas.orthogroups:
        version = programs.version("mmseqs")
        clustering = Clustering(identity=config.atlas.family_identity, mmseqs=version)
    method = clustering.model_dump() if clustering else None
    megabytes = sum(path.stat().st_size for path in files) / 1e6  # about one for a million residues
    return AtlasShard(
        cost=costs.of_atlas_fit(megabytes, is_clustered=bool(clustering)),
        species=files,
        clustering=clustering,
        seed=config.seed,
        key=digest([list(map(file_digest, files)), method, config.seed]),
    )


def _check_tissue_words(project: Project) -> None:
    """A table needs only one of the atlas's words, so a misspelt one shows only over all tables."""
    atlas, tables, names = project.config.atlas, [], []
    for path in project.inputs.species:
        if not atlas.species[path.stem].tissues:
            tables += atlas.species[path.stem].expression
            readings = read_json(path.with_suffix(".json"), SpeciesSources).readings
            names += [tissue.name for reading in readings for tissue in reading.tissues]
    require_every_word(SpeciesConfig(expression=tables, tissues=atlas.tissues), names)


def plan(project: Project) -> Plan:
    _check_tissue_words(project)
    shard = atlas_shard(project)
    result = Plan(wanted=[Wanted(FITS, [shard.key]), Wanted(SCORES, [shard.key])])
    if any(project.store.shelf(recipe).to_compute(keys) for recipe, keys in result.wanted):
        result.shards.append(shard)
    return result

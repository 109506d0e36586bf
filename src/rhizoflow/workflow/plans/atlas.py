"""An atlas's fits: one of all species, and one without each species that can be judged."""

from pathlib import Path

from pydantic import BaseModel

from rhizoflow.atlas import ATLAS_VERSION
from rhizoflow.io import programs
from rhizoflow.io.files.atomic import digest, file_digest
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.workflow import costs
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted

FITS = Recipe("atlas", {"version": ATLAS_VERSION}, "atlas models")
SCORES = Recipe("atlas-scores", {"version": ATLAS_VERSION}, "scores of left-out species")
CONTROLS = Recipe("atlas-controls", {"version": ATLAS_VERSION}, "controls on left-out species")


class Clustering(BaseModel):
    identity: float
    mmseqs: str  # its version


class AtlasShard(Shard):
    kind: str = "atlas"
    training: list[Path]
    left_out: Path | None
    clustering: Clustering | None
    seed: int
    # A fit is keyed by all that its training species hold, labels included, and by nothing else.
    # So an atlas serves as the left-out fit of a species that is added later.
    fit_key: str
    scores_key: str
    controls_key: str

    @property
    def wanted(self) -> list[Wanted]:
        if self.left_out is None:
            return [Wanted(FITS, [self.fit_key])]
        return [Wanted(SCORES, [self.scores_key]), Wanted(CONTROLS, [self.controls_key])]


def atlas_shards(project: Project) -> list[AtlasShard]:
    """The fit of all species comes first."""
    config, files = project.config, sorted(project.inputs.species, key=lambda path: path.stem)
    contents = {path: file_digest(path) for path in files}
    clustering = _clustering(project)
    shards = []
    for left_out in [None, *(path for path in files if path.stem in config.atlas.judged_species)]:
        training = [path for path in files if path != left_out]
        method = clustering.model_dump() if clustering else None
        fit_key = digest([[contents[path] for path in training], method])
        scores_key = digest([fit_key, contents[left_out] if left_out else None])
        megabytes = sum(path.stat().st_size for path in training) / 1e6
        shards.append(
            AtlasShard(
                cost=costs.of_atlas_fit(megabytes, is_clustered=bool(clustering)),
                training=training,
                left_out=left_out,
                clustering=clustering,
                seed=config.seed,
                fit_key=fit_key,
                scores_key=scores_key,
                controls_key=digest([scores_key, config.seed]),
            )
        )
    return shards


def _clustering(project: Project) -> Clustering | None:
    atlas = project.config.atlas
    if atlas.orthogroups:
        return None
    return Clustering(identity=atlas.family_identity, mmseqs=programs.version("mmseqs"))


def plan(project: Project) -> Plan:
    result = Plan()
    for shard in atlas_shards(project):
        result.wanted += shard.wanted
        if any(project.store.shelf(recipe).to_compute(keys) for recipe, keys in shard.wanted):
            result.shards.append(shard)
    return result

"""What the Snakefile asks while it builds the graph of jobs. All of it has to be quick."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol

from rhizoflow import __version__
from rhizoflow.atlas import ATLAS_VERSION
from rhizoflow.config.fields import files_named_in
from rhizoflow.config.loading import resolve_config
from rhizoflow.config.project import Config
from rhizoflow.dataset.groups import GROUPING_VERSION
from rhizoflow.errors import UserError, exit_on_mistake, some_of
from rhizoflow.features.pssm.database import database_files
from rhizoflow.features.recipes import VERSIONS
from rhizoflow.io.downloads.addresses import Address
from rhizoflow.io.files.atomic import signature
from rhizoflow.locations import model_folder
from rhizoflow.models.registry import MODELS
from rhizoflow.papers.hypergraph_root.experiments import PARTS
from rhizoflow.papers.pair_parts import PAIR_PARTS
from rhizoflow.workflow.freshness import OUTDATED, PREDICTION, RESULTS, own_model
from rhizoflow.workflow.project import Project

Params = dict[str, object]  # Snakemake runs a rule again when they change
# What the jobs before the first features import.
LIGHT_MODULES = (
    "snakemake.iocontainers",
    "rhizoflow.workflow.job",
    "rhizoflow.workflow.stages",
    "rhizoflow.dataset.collect",
)
_RGPDB_LISTS = ("maize_genes.txt", "sorghum_genes.txt", "soybean_genes.txt")  # in its preset
_RGPDB_STEPS = (
    " RGPDB has no download address: open it from https://doi.org/10.1093/database/baaa038, list "
    "that species' genes, and save their IDs in this file, one a line. The preset `paper` "
    "downloads the authors' own lists instead."
)


class StageWildcards(Protocol):
    stage: str


class SpeciesWildcards(Protocol):
    species: str


def _versions() -> dict[str, int]:
    return VERSIONS | {name: model.version for name, model in MODELS.items()}


def _local_files(settings: object) -> list[Path]:
    named = files_named_in(settings)
    paths = list(filter(None, (Address.parse(address).local_path for address in named)))
    with exit_on_mistake():
        for path in paths:
            if not path.exists():
                advice = _RGPDB_STEPS if path.name in _RGPDB_LISTS else ""
                raise UserError(f"config.yaml names {path}, which does not exist.{advice}")
    return paths


class Declarations:
    def __init__(
        self, config: Mapping[str, object], targets: Callable[[], Collection[str]]
    ) -> None:
        """`targets` is called later: Snakemake does not know them while it reads the Snakefile."""
        with exit_on_mistake():
            self.config = resolve_config(config)
        self._targets = targets

    @cached_property
    def project(self) -> Project:
        """With the papers' parts that the command or the config names."""
        asked = {Path(target).stem for target in self._targets()}
        asked.update(self.config.parts)
        parts = [part for part in PARTS if asked & {part, "paper"}]
        parts += [part for part in PAIR_PARTS if asked & {part, "ppi-papers"}]
        project = Project(self.config, parts)
        with exit_on_mistake():
            if unknown := set(self.config.parts) - {*PARTS, *PAIR_PARTS, "paper", "ppi-papers"}:
                raise UserError(
                    f"config.yaml: parts has {some_of(sorted(unknown))}, which is no part of a "
                    "paper. `rhizoflow run --help` lists them."
                )
            _ = project.experiments  # listing them finds the config's remaining mistakes
        return project

    @property
    def has_scores_to_keep_current(self) -> bool:
        files = (folder / name for folder in (RESULTS, OUTDATED) for name in PREDICTION)
        return bool(self.config.predict.proteins) and any(file.exists() for file in files)

    @property
    def heavy_modules(self) -> list[str]:
        """What the jobs of a project with fits import besides."""
        modules = ["workflow.plans.fits", "workflow.fills.fits"]
        modules += ["workflow.results", "report.run_page"]
        if self.project.language_models:
            modules.append("workflow.fills.embedding")
        return [f"rhizoflow.{name}" for name in modules]

    def parts(self, _: object) -> list[str]:
        return list(self.project.parts)

    def local_files(self, *sections: str) -> list[Path]:
        """The files and folders that these sections of the config name."""
        return _local_files([getattr(self.config, section) for section in sections])

    def settings(self, *sections: str) -> Params:
        """A rule's params: these sections, and a signature of each file that they name.

        Unlike Snakemake's own test, a signature also notices a file swapped for an older one.
        """
        files = [signature(path) for path in self.local_files(*sections)]
        return self.config.model_dump(mode="json", include=set(sections)) | {
            "files": files,
            "rhizoflow": __version__,
        }

    def dataset_settings(self, _: object) -> Params:
        return self.settings("dataset", "uniprot", "seed") | {"grouping": GROUPING_VERSION}

    def pair_settings(self, _: object) -> Params:
        grouping = self.config.dataset.family_identity, GROUPING_VERSION
        return self.settings("ppi", "seed") | {
            "order": list(self.config.ppi.datasets),
            "grouping": grouping,
            "for_papers": bool(self.project.pair_parts),
        }

    def species_files(self, wildcards: SpeciesWildcards) -> list[Path]:
        atlas = self.config.atlas
        return _local_files(
            atlas.model_copy(update={"species": {"": atlas.species[wildcards.species]}})
        )

    def species_settings(self, wildcards: SpeciesWildcards) -> Params:
        """Nothing of the other species, so that adding one reads no other again."""
        atlas = self.config.atlas
        return atlas.model_dump(mode="json", exclude={"species", "sources", "family_identity"}) | {
            "species": atlas.species[wildcards.species].model_dump(mode="json"),
            "files": [signature(path) for path in self.species_files(wildcards)],
            "rhizoflow": __version__,
        }

    def tool_settings(self, _: object) -> Params:
        project = self.project
        computed = project.computed_features
        paths = [
            path for name in project.language_models if (path := Path(name).expanduser()).is_dir()
        ]
        database = Address.parse(self.config.pssm.database).local_path
        if database and "pssm" in self.feature_stages:
            with exit_on_mistake():
                paths += database_files(database)
        return self.settings("pssm", "paper", "precision", "store") | {
            "features": [feature.name for feature in computed],
            "tools": [signature(path) for path in paths],
            "versions": VERSIONS,
            "folder": str(Path.cwd()),  # a moved project has to find its files again
        }

    def predict_settings(self, _: object) -> Params:
        model = model_folder(self.config.predict.model)
        is_other = model.is_dir() and own_model(self.config) is None
        settings = self.settings("predict", "store", "precision", "shard_size")
        region_files = [Path(name) for name in self.config.predict.regions if Path(name).is_file()]
        settings["regions"] = [signature(path) for path in region_files]
        return settings | {"model": is_other and signature(model), "versions": _versions()}

    def plan_settings(self, wildcards: StageWildcards) -> Params:
        """Nearly the whole config. Planning again is cheap, and finds what really changed."""
        if wildcards.stage == "scores":
            return self.predict_settings(wildcards)
        if wildcards.stage == "atlas":
            return self.settings("atlas", "seed", "store") | {"version": ATLAS_VERSION}
        ignored = {"dataset", "uniprot", "atlas", "predict"}
        ignored |= {"modules", "allow_cpu_fallback", "downloads"}
        settings = self.settings(*(key for key in Config.model_fields if key not in ignored))
        return settings | {"versions": _versions()}

    @property
    def feature_stages(self) -> list[str]:
        project = self.project
        computed = project.computed_features
        is_needed = {
            "external": any(map(project.is_external, project.features)),
            "pssm": any(feature.kind == "pssm" for feature in computed),
            "embedding": any(feature.model for feature in computed),
        }
        return [stage for stage, needed in is_needed.items() if needed]

    def stages_before(self, stage: str) -> list[str]:
        """The user's files come first, so that a mistake in them stops the run early."""
        if stage == "fits":
            return self.feature_stages
        return ["external"] if stage != "external" and "external" in self.feature_stages else []

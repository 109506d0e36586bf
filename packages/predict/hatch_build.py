"""Builds both packages from the repository's one source and one list of dependencies."""

import re
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

# The light package's source distribution carries what it needs of the repository in this folder.
_CARRIED = Path(__file__).resolve().parent / "repository"
_REPOSITORY = _CARRIED if _CARRIED.is_dir() else _CARRIED.parents[2]
_RESOURCES = [
    f"resources/{name}" for name in ("model", "pair-model", "prediction-example", "pair-example")
]
_NOTICES = ["LICENSE", "NOTICE.md"]


class Metadata(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        settings = tomllib.loads((_REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))
        groups = settings["dependency-groups"]
        metadata["dependencies"] = [
            requirement for name in self.config["groups"] for requirement in groups[name]
        ]
        metadata["requires-python"] = settings["project"]["requires-python"]
        source = (_REPOSITORY / "src/rhizoflow/__init__.py").read_text(encoding="utf-8")
        metadata["version"] = re.findall(r'__version__ = "(.+)"', source)[0]


class LightFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            names = ["pyproject.toml", "src/rhizoflow", *_RESOURCES, *_NOTICES]
            places = {name: f"{_CARRIED.name}/{name}" for name in names}
        else:
            licences = f"rhizoflow_predict-{self.metadata.version}.dist-info/licenses"
            places = {"src/rhizoflow": "rhizoflow"}
            places |= {name: f"rhizoflow/bundled/{name}" for name in _RESOURCES}
            places |= {name: f"{licences}/{name}" for name in _NOTICES}
        for name, place in places.items():
            build_data["force_include"][str(_REPOSITORY / name)] = place

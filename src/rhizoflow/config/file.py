"""Reading config.yaml. It needs none of the sections, which are slow to import."""

from collections.abc import Hashable
from pathlib import Path

import yaml

from rhizoflow.errors import UserError


class _Loader(yaml.SafeLoader):
    def construct_mapping(
        self, node: yaml.MappingNode, deep: bool = False
    ) -> dict[Hashable, object]:
        """YAML would silently keep the last of two equal keys."""
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value} is given twice", key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_config(path: Path) -> dict[str, object]:
    """The file's own keys, unchecked."""
    try:
        values = yaml.load(path.read_bytes(), _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f", line {mark.line + 1}" if mark else ""
        raise UserError(f"{path}{where}: {getattr(error, 'problem', error)}.") from error
    if not isinstance(values, dict):
        raise UserError(f"{path}: expected keys and values, starting with `dataset:`.")
    return values

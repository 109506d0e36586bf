"""config.yaml: checked against the schema, and completed with the defaults stated there."""

import copy
import difflib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from rhizoflow.errors import UserError
from rhizoflow.locations import RESOURCES

Config = dict[str, Any]


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML would silently keep the last of two equal keys."""
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value} is given twice", key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


@cache
def schema() -> dict[str, Any]:
    return dict(yaml.safe_load((RESOURCES / "config.schema.yaml").read_bytes()))


def read_config(path: Path) -> Config:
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


def resolve_config(values: Mapping[str, Any]) -> Config:
    config: Config = _complete(copy.deepcopy(dict(values)), schema())
    errors = Draft202012Validator(schema()).iter_errors(config)
    # A misspelt key also leaves a required one missing, and is the better thing to report.
    for error in sorted(errors, key=lambda error: error.validator != "additionalProperties"):
        raise UserError(f"config.yaml: {_explain(error)}")
    return config


def values_with_format(values: Any, formats: set[str]) -> Iterator[str]:
    """The strings of a config, or of some of its sections, that the schema marks as such."""

    def walk(value: Any, rules: Mapping[str, Any]) -> Iterator[str]:
        if rules.get("$ref") == "#/$defs/sources":
            rules = schema()["$defs"]["sources"]
        if isinstance(value, dict):
            for key, item in value.items():
                yield from walk(item, _rules_for(key, rules))
        elif isinstance(value, list):
            for item in value:
                yield from walk(item, rules.get("items", {}))
        elif rules.get("format") in formats:
            yield value

    return walk(values, schema())


def species_sections(config: Config) -> list[dict[str, Any]]:
    """Every place where a species' files can be named."""
    return [config["dataset"], *config["dataset"]["species"].values()]


def as_list(value: Any) -> list[Any]:
    """For keys that take one value, several, or none."""
    return [] if value is None else value if isinstance(value, list) else [value]


def _rules_for(key: str, rules: Mapping[str, Any]) -> Mapping[str, Any]:
    return rules.get("properties", {}).get(key) or rules.get("additionalProperties") or {}


def _complete(value: Any, rules: Mapping[str, Any]) -> Any:
    # YAML 1.1 reads 1e-3 as text, and Snakemake passes nested --config values as text.
    if isinstance(value, str) and rules.get("type") in ("number", "integer", "boolean"):
        with suppress(ValueError):
            return json.loads(value.lower())
    if not isinstance(value, dict):
        return value
    known = rules.get("properties", {})
    # A key whose lines are all commented out is null.
    given = {str(key): item for key, item in value.items() if item is not None or key not in known}
    defaults = {key: own["default"] for key, own in known.items() if "default" in own}
    merged = copy.deepcopy(defaults) | given
    return {key: _complete(item, _rules_for(key, rules)) for key, item in merged.items()}


def _all_keys(rules: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, own in rules.get("properties", {}).items():
        yield prefix + key
        yield from _all_keys(own, f"{prefix}{key}.")


def _explain(error: ValidationError) -> str:
    place = "".join(f"{part}." for part in error.absolute_path)
    if error.validator != "additionalProperties":
        return f"{place.rstrip('.')}: {error.message}.".lstrip(": ")
    assert isinstance(error.schema, dict)
    assert isinstance(error.instance, dict)
    known = error.schema["properties"]
    unknown = next(str(key) for key in error.instance if key not in known)
    misplaced = [key for key in _all_keys(schema()) if unknown in (key, key.rpartition(".")[2])]
    similar = [place + key for key in difflib.get_close_matches(unknown.lower(), known, n=1)]
    if suggestions := misplaced or similar:
        return f"unknown key {place}{unknown}. Did you mean {' or '.join(suggestions)}?"
    return f"unknown key {place}{unknown}. The keys here are {', '.join(known)}."

"""Checking the config, and saying what is wrong with it."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rhizoflow.config.fields import Section
from rhizoflow.config.project import Config
from rhizoflow.errors import UserError

_UNKNOWN_KEY = ("extra_forbidden", "invalid_key")


def resolve_config(values: Mapping[str, object]) -> Config:
    """Checked, and completed with the defaults."""
    try:
        return Config.model_validate(dict(values))
    except ValidationError as failure:
        # A misspelt key also leaves a required one missing, and is the better thing to report.
        error = min(failure.errors(), key=lambda error: error["type"] not in _UNKNOWN_KEY)
        raise UserError(f"config.yaml: {_explain(error)}") from None


def section_inside(annotation: object) -> type[Section] | None:
    """The section that a key holds, alone, in a list or by name."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        return annotation
    return next(filter(None, map(section_inside, get_args(annotation))), None)


def _explain(error: ErrorDetails) -> str:
    if error["type"] in _UNKNOWN_KEY:
        return _explain_unknown_key([str(part) for part in error["loc"]])
    place = ".".join(map(str, error["loc"]))
    if error["type"] == "missing":
        return f"{place} is missing."
    if error["type"] == "value_error":
        return f"{place}: {error['ctx']['error']}.".lstrip(": ")
    if error["type"] in ("model_type", "dict_type"):
        return f"{place}: expected keys and values, not {error['input']!r}."
    return f"{place}: {error['msg'].replace('Input', repr(error['input']), 1)}."


def _explain_unknown_key(path: Sequence[str]) -> str:
    *parents, unknown = path
    section: type[Section] = Config
    for parent in parents:
        if parent in section.model_fields:  # else a position in a list, or a section's name
            section = section_inside(section.model_fields[parent].annotation) or section
    place = "".join(f"{parent}." for parent in parents)
    known = list(section.model_fields)
    misplaced = [key for key in _all_keys(Config) if unknown in (key, key.rpartition(".")[2])]
    similar = [place + key for key in difflib.get_close_matches(unknown.lower(), known, n=1)]
    if suggestions := misplaced or similar:
        return f"unknown key {place}{unknown}. Did you mean {' or '.join(suggestions)}?"
    return f"unknown key {place}{unknown}. The keys here are {', '.join(known)}."


def _all_keys(section: type[Section], prefix: str = "") -> Iterator[str]:
    for key, field in section.model_fields.items():
        yield prefix + key
        if isinstance(field.default, Section):
            yield from _all_keys(type(field.default), f"{prefix}{key}.")

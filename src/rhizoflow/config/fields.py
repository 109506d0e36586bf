"""What the sections of the config are made of."""

from collections.abc import Iterator
from typing import Annotated, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

T = TypeVar("T")


class Section(BaseModel):
    """A key's docstring is its description in the manual."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _skip_empty_keys(cls, values: object) -> object:
        """A key whose lines are all commented out is null, and takes its default."""
        if not isinstance(values, dict):
            return values
        return {
            key: value
            for key, value in values.items()
            if value is not None or key not in cls.model_fields
        }

    def given_keys(self) -> dict[str, JsonValue]:
        return self.model_dump(exclude_unset=True)

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class FileSection(Section):
    """It has the key `file`, and a file's name alone is short for it."""

    @model_validator(mode="before")
    @classmethod
    def _from_file_name(cls, value: object) -> object:
        return {"file": value} if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _as_written(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """1 must not become 1.0: the store's keys are hashes of numbers as they were written."""
    number = validate(value)
    return value if type(value) is int else number


def without_repeats(values: list[T]) -> list[T]:
    if len(set(values)) < len(values):
        raise ValueError("a value is given twice")
    return values


class FileName(str):
    """A value that names a file, by its path or its URL."""


ONE_OR_MORE = BeforeValidator(
    _as_list, json_schema_input_type=str | list[object] | dict[str, object]
)
AS_WRITTEN = WrapValidator(_as_written)

File = Annotated[str, WrapValidator(lambda value, validate: FileName(validate(value)))]
Files = Annotated[list[File], ONE_OR_MORE]
PositiveNumber = Annotated[float, Field(gt=0), AS_WRITTEN]


def files_named_in(value: object) -> Iterator[str]:
    """Every file that a section of the config names, at any depth."""
    if isinstance(value, FileName):
        yield str(value)
    elif isinstance(value, Section):
        yield from files_named_in(dict(value))
    elif isinstance(value, dict):
        yield from files_named_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from files_named_in(item)

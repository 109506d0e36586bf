"""An expression table, and what settles how it is read."""

from typing import Annotated, Literal

from pydantic import model_validator

from rhizoflow.config.fields import ONE_OR_MORE, File, Section

Unit = Literal["tpm", "log2", "log10", "ln", "counts"]
Numbered = Literal["replicates", "tissues"]


class ExpressionTable(Section):
    """A file's name alone is short for `{file: NAME}`."""

    file: File
    unit: Unit | None = None
    """`tpm` takes the values as they are, and also stands for FPKM and CPM."""
    numbered: Numbered | None = None
    """What columns such as `leaf 1` and `leaf 2` are."""
    keep: Annotated[list[str], ONE_OR_MORE] = []
    """Headings of columns that are tissues, whatever they look like."""
    ignore: Annotated[list[str], ONE_OR_MORE] = []
    """Headings of columns of numbers that are left out."""

    @model_validator(mode="before")
    @classmethod
    def _from_file_name(cls, value: object) -> object:
        return {"file": value} if isinstance(value, str) else value

"""An expression table, and what settles how it is read."""

from typing import Annotated, Literal

from rhizoflow.config.fields import ONE_OR_MORE, File, FileSection

Unit = Literal["tpm", "tpm+1", "log2", "log10", "ln", "counts", "log2-counts"]
Numbered = Literal["replicates", "tissues"]


class ExpressionTable(FileSection):
    """A file's name alone is short for `{file: NAME}`."""

    file: File
    samples: File | None = None
    """A sample sheet, with the columns `sample` and `tissue`."""
    unit: Unit | None = None
    """`tpm` takes the values as they are, and also stands for FPKM and CPM."""
    numbered: Numbered | None = None
    """What columns such as `leaf 1` and `leaf 2` are."""
    keep: Annotated[list[str], ONE_OR_MORE] = []
    """Headings of columns that are tissues, whatever they look like."""
    ignore: Annotated[list[str], ONE_OR_MORE] = []
    """Headings of columns of numbers that are left out."""

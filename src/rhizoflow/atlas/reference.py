"""What an atlas is built from."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file

from rhizoflow.io.store.arrays import (
    Arrays,
    nested,
    pack_names,
    pack_record,
    part,
    unpack_names,
    unpack_record,
)

SPECIFIC, ELSEWHERE, BETWEEN = 1, 0, -1
LEAST_IN_A_CLASS = 10  # genes or families: fewer teach nothing, and may all be in one fold


@dataclass(frozen=True)
class MeasuredTable:
    """Genes by tissues, in a unit near to transcripts per million. NaN is not measured."""

    genes: Sequence[str]
    target: np.ndarray  # the columns of the tissue that the atlas predicts
    other: np.ndarray
    labels: np.ndarray  # by this table alone: SPECIFIC, ELSEWHERE or BETWEEN


@dataclass
class Knowledge:
    """All else that is known of a species' genes. No expression score reads it."""

    studied_genes: list[str] = field(default_factory=list)  # known only for another function
    go_terms: dict[str, str] = field(default_factory=dict)  # parted by spaces
    interactions: list[tuple[str, str]] = field(default_factory=list)
    places: dict[str, tuple[str, int, int]] = field(default_factory=dict)
    family_sizes: dict[str, list[int]] = field(default_factory=dict)  # by family, in many species
    new_ids: dict[str, str] = field(default_factory=dict)
    # These two only judge a score.
    subsets: dict[str, list[str]] = field(default_factory=dict)  # of the known genes, by name
    compared_scores: dict[str, dict[str, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class ReferenceSpecies:
    """It may have sequences alone, or expression alone. All its parts name genes alike."""

    name: str
    sequences: Mapping[str, str] = field(default_factory=dict)
    families: Mapping[str, str] = field(default_factory=dict)
    tables: Sequence[MeasuredTable] = ()
    labels: Mapping[str, int] = field(default_factory=dict)  # of every gene in the tables
    known_genes: Collection[str] = ()  # with a function in the tissue
    knowledge: Knowledge = field(default_factory=Knowledge)

    @property
    def is_complete(self) -> bool:
        """With both sequences and expression, it can be scored and judged."""
        return bool(self.sequences and self.tables)

    @cached_property
    def teaches_function(self) -> bool:
        return self._family_count(self.known_genes) >= LEAST_IN_A_CLASS

    @cached_property
    def lists_studied_genes(self) -> bool:
        return self._family_count(self.knowledge.studied_genes) >= LEAST_IN_A_CLASS

    def _family_count(self, genes: Collection[str]) -> int:
        return len({self.families.get(gene, gene) for gene in genes})

    def groups(self) -> list[str]:
        """For each sequence in sorted order, its family, or the gene itself if it has none."""
        return [self.families.get(gene, gene) for gene in sorted(self.sequences)]

    def to_arrays(self) -> Arrays:
        """The same content gives the same arrays, in whatever order it was read."""
        arrays = {
            "name": pack_names([self.name]),
            "known_genes": pack_names(sorted(self.known_genes)),
            "knowledge": pack_record(self.knowledge),
            "labels": np.array([self.labels[gene] for gene in sorted(self.labels)], np.int8),
            "labelled_genes": pack_names(sorted(self.labels)),
            **nested("sequences", _pack_mapping(self.sequences)),
            **nested("families", _pack_mapping(self.families)),
        }
        for number, table in enumerate(self.tables):
            order = sorted(range(len(table.genes)), key=table.genes.__getitem__)
            columns = {"target": table.target, "other": table.other, "labels": table.labels}
            rows = {name: np.ascontiguousarray(values[order]) for name, values in columns.items()}
            arrays |= nested(f"table{number}", rows | {"genes": pack_names(sorted(table.genes))})
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        tables: list[MeasuredTable] = []
        while table := part(f"table{len(tables)}", arrays):
            genes = unpack_names(table["genes"])
            tables.append(MeasuredTable(genes, table["target"], table["other"], table["labels"]))
        labelled_genes = unpack_names(arrays["labelled_genes"])
        return cls(
            name=unpack_names(arrays["name"])[0],
            sequences=_unpack_mapping(part("sequences", arrays)),
            families=_unpack_mapping(part("families", arrays)),
            tables=tables,
            labels=dict(zip(labelled_genes, arrays["labels"].tolist(), strict=True)),
            known_genes=unpack_names(arrays["known_genes"]),
            knowledge=unpack_record(arrays["knowledge"], Knowledge),
        )


def read_species(path: Path) -> ReferenceSpecies:
    return ReferenceSpecies.from_arrays(load_file(path))


def _pack_mapping(mapping: Mapping[str, str]) -> Arrays:
    keys = sorted(mapping)
    return {
        "keys": pack_names(keys),
        "values": pack_names([mapping[key] for key in keys], zlib.Z_BEST_SPEED),
    }


def _unpack_mapping(arrays: Arrays) -> dict[str, str]:
    return dict(zip(unpack_names(arrays["keys"]), unpack_names(arrays["values"]), strict=True))

"""A fitted atlas. Scoring needs numpy and scipy.sparse alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from rhizoflow.atlas.evidence import EvidenceConstants, expression_evidence
from rhizoflow.atlas.function.model import FunctionModel
from rhizoflow.atlas.reference import BETWEEN, SPECIFIC
from rhizoflow.atlas.result import AtlasScores, Basis, FunctionInputs
from rhizoflow.features.composition import composition
from rhizoflow.homology.index import Relatives, RelativesIndex
from rhizoflow.homology.kmers import chunks
from rhizoflow.homology.nearest import Nearest
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import Arrays, joined_rows, linear, part, unpack_names, unpack_record
from rhizoflow.parallel import map_in_threads

SHOWN_NEIGHBOURS = 3
_BASES = np.array([Basis.COMPOSITION.value, Basis.RELATIVES.value, Basis.MEASURED.value], object)


class AtlasModel:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self.index = RelativesIndex(part("index", arrays))
        self.constants = unpack_record(arrays["constants"], EvidenceConstants)
        self.species = tuple(unpack_names(arrays["species"]))  # those with expression
        self.prevalence = float(arrays["prevalence"][0])  # of specific genes, as scores assume it
        self.threshold = float(arrays["threshold"][0])  # the log-odds above which it calls
        self._family_names = np.array(unpack_names(arrays["families/names"]), dtype=object)
        of_function = part("function", arrays)
        self.function = FunctionModel(of_function, self.index.genes) if of_function else None

    @cached_property
    def gene_names(self) -> dict[str, np.ndarray]:
        """By species, as they are shown: by their IDs in a newer annotation, if it was given."""
        renamed = part("new_ids", self.arrays)
        return {
            name: np.array(unpack_names(renamed[name]), object) if name in renamed else index.genes
            for name, index in self.index.genes.items()
        }

    @cached_property
    def earlier_ids(self) -> dict[str, str]:
        """Of the genes that are shown by a newer ID."""
        renamed = [
            (self.gene_names[name], self.index.genes[name].genes)
            for name in part("new_ids", self.arrays)
        ]
        return {new: old for names in renamed for new, old in zip(*names, strict=True)}

    def score(self, sequences: Sequence[str], threads: int = 1) -> AtlasScores:
        """Of cleaned sequences. A protein's result does not depend on the others."""

        def of_chunk(chunk: slice) -> AtlasScores:
            batch = sequences[chunk]
            return self.score_relatives(self.index.find(batch), composition(batch))

        return joined_rows(list(map_in_threads(of_chunk, chunks(sequences), threads)))

    def score_relatives(self, relatives: Relatives, composition: np.ndarray) -> AtlasScores:
        evidence = expression_evidence(relatives, composition, self.arrays, self.constants)
        family = relatives.placement.best
        nearest = self.index.without_chance(relatives).nearest
        # Each of these is proteins by species by neighbours.
        strength = np.stack([found.strength for found in nearest.values()], axis=1)
        names = [picked(self.gene_names[species], nearest[species].gene, "") for species in nearest]
        name = np.stack(names, axis=1)

        def values(kind: str, missing: float) -> np.ndarray:
            columns = [
                picked(self.arrays[f"values/{species}/{kind}"], found.gene, missing)
                for species, found in nearest.items()
            ]
            return np.stack(columns, axis=1)

        # The closer the nearest measured gene, the more its own measurements count.
        own_log_odds, label = values("log_odds", np.nan).astype(float), values("label", BETWEEN)
        measured = strength * ~np.isnan(own_log_odds)
        closest = measured.max(axis=(1, 2))
        share = np.minimum(closest / self.constants.same_gene, 1) ** 2
        inferred = linear(evidence, self.arrays["regression"])
        log_odds = share * _of_strongest(own_log_odds, measured, 0) + (1 - share) * inferred

        is_measured = closest >= self.constants.same_gene
        has_relative = (family >= 0) | strength.any(axis=(1, 2))
        same_gene = measured * is_measured[:, None, None]
        is_near = strength >= self.constants.near_paralogue * strength[:, :, :1]
        return AtlasScores(
            log_odds=log_odds,
            probability=np.exp(-np.logaddexp(0, -log_odds)),
            call=log_odds > self.threshold,
            basis=_BASES[has_relative.astype(int) + is_measured],
            measured_gene=_of_strongest(name, same_gene, ""),
            measured_label=_of_strongest(label, same_gene, BETWEEN),
            known_gene=_of_strongest(name, strength * (values("known", False) & is_near), ""),
            family=picked(self._family_names, family, ""),
            species=self.species,
            members_measured=picked(self.arrays["families/measured"], family, 0),
            members_specific=picked(self.arrays["families/specific"], family, 0),
            members_percentile=picked(self.arrays["families/percentile"], family, np.nan),
            nearest_species=tuple(nearest),
            nearest_gene=name[:, :, :SHOWN_NEIGHBOURS].copy(),
            nearest_strength=strength[:, :, :SHOWN_NEIGHBOURS].copy(),
            nearest_percentile=values("percentile", np.nan)[:, :, :SHOWN_NEIGHBOURS].copy(),
            nearest_specific=label[:, :, :SHOWN_NEIGHBOURS] == SPECIFIC,
            function_inputs=self._function_inputs(relatives, composition, nearest),
        )

    def _function_inputs(
        self, relatives: Relatives, composition: np.ndarray, nearest: Mapping[str, Nearest]
    ) -> FunctionInputs | None:
        if self.function is None:
            return None
        traits = {species: self.arrays[f"values/{species}/traits"] for species in nearest}
        strength = np.array([found.strength[:, 0] for found in nearest.values()])
        closest, is_same = strength.argmax(axis=0), strength.max(axis=0) >= self.constants.same_gene
        gene = np.choose(closest, [found.gene[:, 0] for found in nearest.values()])
        family = np.choose(
            closest, [self.index.family_of(name, nearest[name].gene[:, 0]) for name in nearest]
        )
        return FunctionInputs(
            family=np.where(is_same, family, relatives.placement.best),
            codes=self.function.describe(relatives, composition, traits, self.constants),
            same_species=np.where(is_same, np.array(list(nearest), object)[closest], ""),
            same_gene=np.where(is_same, gene, -1),
            is_identical=strength.max(axis=0) == 1,
        )


def _of_strongest(values: np.ndarray, strength: np.ndarray, missing: float | str) -> np.ndarray:
    """For each protein, the value of its strongest neighbour in any species."""
    proteins, species, neighbours = values.shape
    strength = strength.reshape(proteins, species * neighbours)
    positions = np.arange(proteins) * strength.shape[1] + strength.argmax(axis=1)
    return picked(values.ravel(), np.where(strength.any(axis=1), positions, -1), missing)

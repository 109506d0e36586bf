"""An atlas at work. It scores a proteome in seconds, so it keeps nothing in a store."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rhizoflow.atlas.folder import EVERY_BASIS, Atlas, HeldOut
from rhizoflow.atlas.function.features import OWN_TRAITS
from rhizoflow.atlas.reasons import Explainer
from rhizoflow.atlas.result import AtlasScores
from rhizoflow.genes.gene import Isoform
from rhizoflow.prediction.predictor import Predictor, SequenceScores
from rhizoflow.prediction.result import CallRecord, GeneScore, ModelFacts, SequenceScore
from rhizoflow.wording import species_name

if TYPE_CHECKING:  # slow to import
    from rhizoflow.expression.table import Expression

_TRAINED_AS = {1: "positive", 0: "negative"}


class AtlasPredictor(Predictor):
    def __init__(self, folder: Path, threads: int) -> None:
        atlas = Atlas.load(folder)
        self._model, self._threads, facts = atlas.model, threads, atlas.facts
        calls = _calls(facts.held_out)
        self.facts = ModelFacts(
            kind="atlas",
            tissue=facts.tissue,
            tissue_words=facts.tissues,
            prevalence=atlas.model.prevalence,
            calls=calls.pop(EVERY_BASIS),
            calls_by_basis=calls,
            calls_by_species=_calls(facts.left_out_by_species),
            measured_calls_by_species=_calls(facts.other_table_by_species),
            function_by_species=facts.function_by_species,
            species=facts.species,
            sources=facts.sources,
            verdict=facts.verdict,
        )

    def score_sequences(self, proteins: Sequence[Isoform], explained: int = 0) -> SequenceScores:
        if not proteins:
            return SequenceScores({})
        scores = self._model.score([protein.sequence for protein in proteins], self._threads)
        sequence_scores = map(
            SequenceScore,
            scores.log_odds.tolist(),
            scores.probability.tolist(),
            scores.call.tolist(),
            self._notes(proteins, scores),
            [_TRAINED_AS.get(label, "") for label in scores.measured_label.tolist()],
            scores.basis.tolist(),
            range(len(proteins)),
        )
        keys = [protein.key for protein in proteins]
        return SequenceScores(dict(zip(keys, sequence_scores, strict=True)), scores)

    def _notes(self, proteins: Sequence[Isoform], scores: AtlasScores) -> list[str]:
        """Whose measurements scored a protein, unless they are its own gene's."""
        earlier_ids = self._model.earlier_ids
        notes = []
        measured = zip(proteins, scores.measured_gene, scores.measured_in, strict=True)
        for protein, gene, species in measured:
            is_own = protein.gene.upper() in (gene.upper(), earlier_ids.get(gene, "").upper())
            whose = f"the {species_name(species)} gene {gene}" if gene and not is_own else ""
            notes.append(whose and f"scored by the measurements of {whose}")
        return notes

    def score_genes(
        self, proteins: Sequence[Isoform], scores: SequenceScores, expression: "Expression | None"
    ) -> dict[str, GeneScore]:
        function = self._model.function
        if function is None or scores.relatives is None:
            return {}
        genes = [protein.gene for protein in proteins]
        rows = [scores.by_key[protein.key].relatives_row or 0 for protein in proteins]
        own_traits, tissue = _own_traits(genes, expression), self.facts.tissue
        explainer = Explainer(
            self._model, scores.relatives, np.array(rows, int), own_traits, tissue
        )
        gene_scores = map(
            GeneScore,
            function.percentiles(explainer.inputs, own_traits).tolist(),
            function.is_known(explainer.inputs).tolist(),
            (partial(explainer.reasons, row) for row in range(len(genes))),
            (~np.isnan(own_traits[:, -1])).tolist(),
        )
        return dict(zip(genes, gene_scores, strict=True))


def _calls(held_out: Mapping[str, HeldOut]) -> dict[str, CallRecord]:
    return {
        name: CallRecord(figures.negatives_called, figures.precision, figures.prevalence)
        for name, figures in held_out.items()
        if figures.negatives_called is not None
    }


def _own_traits(genes: Sequence[str], expression: "Expression | None") -> np.ndarray:
    """Genes by `OWN_TRAITS`. They rank a gene in the whole table, whatever else is scored."""
    if expression is None or expression.why_only_shown:
        return np.full((len(genes), len(OWN_TRAITS)), np.nan, np.float32)
    from rhizoflow.expression.traits import traits_of

    traits = traits_of(expression.genes, expression.target_values, expression.other_values)
    is_measured = ~np.isnan(expression.preference)
    return np.asarray(traits.loc[is_measured, OWN_TRAITS].reindex(genes), dtype=np.float32)

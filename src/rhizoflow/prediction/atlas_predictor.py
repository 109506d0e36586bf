"""An atlas at work. It scores a proteome in seconds, so it keeps nothing in a store."""

from collections.abc import Sequence
from pathlib import Path

from rhizoflow.atlas.folder import EVERY_BASIS, Atlas
from rhizoflow.genes.gene import Isoform
from rhizoflow.prediction.predictor import Predictor, SequenceScores
from rhizoflow.prediction.result import CallRecord, ModelFacts, SequenceScore

_TRAINED_AS = {1: "positive", 0: "negative"}


class AtlasPredictor(Predictor):
    def __init__(self, folder: Path, threads: int) -> None:
        atlas = Atlas.load(folder)
        self._model, self._threads = atlas.model, threads
        calls = {
            basis: CallRecord(figures.negatives_called, figures.precision, figures.prevalence)
            for basis, figures in atlas.facts.held_out.items()
            if figures.negatives_called is not None
        }
        self.facts = ModelFacts(
            kind="atlas",
            tissue=atlas.facts.tissue,
            prevalence=atlas.model.prevalence,
            calls=calls.pop(EVERY_BASIS),
            calls_by_basis=calls,
            species=atlas.facts.species,
            sources=atlas.facts.sources,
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
            map(_note, proteins, scores.measured_gene),
            [_TRAINED_AS.get(label, "") for label in scores.measured_label.tolist()],
            scores.basis.tolist(),
            range(len(proteins)),
        )
        keys = [protein.key for protein in proteins]
        return SequenceScores(dict(zip(keys, sequence_scores, strict=True)), scores)


def _note(protein: Isoform, measured_gene: str) -> str:
    is_other_gene = measured_gene and measured_gene.upper() != protein.gene.upper()
    return f"scored by the measurements of {measured_gene}" if is_other_gene else ""

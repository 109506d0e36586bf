"""Ranking each candidate's partners in a proteome, without ever holding all the pairs."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.scoring.result import Partner, PartnerList
from rhizoflow.interactions.scoring.scorer import NO_RELATIVE, PairScorer
from rhizoflow.progress import track
from rhizoflow.wording import counted

log = logging.getLogger(__name__)

MAX_EDGES = 5_000_000
_CANDIDATES_AT_ONCE = 250  # their scores against a whole proteome are held together


def find_partners(
    scorer: PairScorer, proteome: Proteome, sources: Sequence[Isoform], top: int
) -> list[PartnerList]:
    """The `top` likeliest partner genes of each source, never its own. A gene is one protein."""
    if not sources:
        return []
    targets = _searchable(proteome)
    if len(sources) * min(top, len(targets)) > MAX_EDGES:
        raise UserError(f"That is past the limit of {MAX_EDGES:,} edges. Ask for fewer partners.")
    log.info(f"Ranking {len(targets):,} genes as partners of {counted(len(sources), 'candidate')}")
    with threadpool_limits(scorer.threads):
        search = _Search(scorer, targets, sources)
        if left_out := len(targets) - len(search.columns):
            log.info(f"Left out, with {NO_RELATIVE}: {left_out:,} of those genes")
        return list(search.partner_lists(top))


def _searchable(proteome: Proteome) -> list[Isoform]:
    """In order of ID, so that the order of the file never settles a tie."""
    proteins = [gene.protein for _, gene in sorted(proteome.genes.items())]
    if unusable := [protein.id for protein in proteins if protein.problem]:
        log.warning(f"Not searched, for lack of a usable sequence: {some_of(unusable)}")
    return [protein for protein in proteins if not protein.problem]


class _Search:
    def __init__(
        self, scorer: PairScorer, targets: Sequence[Isoform], sources: Sequence[Isoform]
    ) -> None:
        self._scorer, self._proteins = scorer, [*targets, *sources]
        self._panel = scorer.panel(self._proteins)
        self._sources = np.arange(len(targets), len(self._proteins))
        self.columns = np.flatnonzero(self._panel.can_score[: len(targets)])

    def partner_lists(self, top: int) -> Iterator[PartnerList]:
        starts = range(0, len(self._sources), _CANDIDATES_AT_ONCE)
        shown = track(starts, len(starts), "Batches of candidates") if len(starts) > 1 else starts
        for start in shown:
            batch = self._sources[start : start + _CANDIDATES_AT_ONCE]
            scores = self._panel.against_all(batch)[:, self.columns]
            for position, row in zip(batch, scores, strict=True):
                yield self._partner_list(position, row, top)

    def _partner_list(self, position: int, scores: np.ndarray, top: int) -> PartnerList:
        source = self._proteins[position]
        if not self._panel.can_score[position]:
            return PartnerList(source, (), NO_RELATIVE)
        best = [
            place
            for place in _highest(scores, top + 1)
            if self._proteins[self.columns[place]].gene != source.gene
        ][:top]
        if not best:
            return PartnerList(source, (), "the proteome has no other gene that can be scored")
        columns = self.columns[best]
        calibration = self._scorer.exported.calibration
        probabilities = calibration.probability(scores[best].astype(np.float64)).tolist()
        evidences = self._panel.evidence(np.column_stack([np.full(len(best), position), columns]))
        partners = []
        for column, probability, evidence in zip(columns, probabilities, evidences, strict=True):
            target = self._proteins[column]
            note, seen_in_training = self._scorer.familiarity(source, target)
            partners.append(Partner(target, probability, note, seen_in_training, evidence))
        return PartnerList(source, tuple(partners))


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, best first. Of equal ones, the earliest."""
    contenders = np.arange(len(scores))
    if count < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return np.asarray(contenders[np.argsort(-scores[contenders], kind="stable")[:count]])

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
_NO_OTHER_GENE = "the proteome has no other gene that can be scored"
_SCORES_AT_ONCE = 4_000_000  # of candidates against a whole proteome, which bounds the memory
_QUIET_CANDIDATES = 1000  # so few take only seconds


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
        size = max(1, _SCORES_AT_ONCE // len(self._proteins))
        batches = np.split(self._sources, range(size, len(self._sources), size))
        lists = (found for batch in batches for found in self._lists_of(batch, top))
        is_quick = len(self._sources) <= _QUIET_CANDIDATES
        return lists if is_quick else track(lists, len(self._sources), "Candidates")

    def _lists_of(self, batch: np.ndarray, top: int) -> Iterator[PartnerList]:
        scores = self._panel.against_all(batch)
        best = [self._best(position, row, top) for position, row in zip(batch, scores, strict=True)]
        pairs = np.column_stack([np.repeat(batch, list(map(len, best))), np.concatenate(best)])
        evidences = iter(self._panel.evidence(pairs))
        calibration = self._scorer.exported.calibration
        for position, row, columns in zip(batch, scores, best, strict=True):
            source, partners = self._proteins[position], []
            probabilities = calibration.probability(row[columns].astype(np.float64)).tolist()
            for column, probability in zip(columns, probabilities, strict=True):
                target = self._proteins[column]
                note, seen_in_training = self._scorer.familiarity(source, target)
                partners.append(
                    Partner(target, probability, note, seen_in_training, next(evidences))
                )
            why_none = _NO_OTHER_GENE if self._panel.can_score[position] else NO_RELATIVE
            yield PartnerList(source, tuple(partners), "" if partners else why_none)

    def _best(self, position: int, scores: np.ndarray, top: int) -> np.ndarray:
        """The positions of a source's best partners."""
        if not self._panel.can_score[position]:
            return self.columns[:0]
        highest = self.columns[_highest(scores[self.columns], top + 1)]
        own_gene = self._proteins[position].gene
        others = [column for column in highest if self._proteins[column].gene != own_gene]
        return np.array(others[:top], dtype=np.intp)


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, best first. Of equal ones, the earliest."""
    contenders = np.arange(len(scores))
    if count < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return np.asarray(contenders[np.argsort(-scores[contenders], kind="stable")[:count]])

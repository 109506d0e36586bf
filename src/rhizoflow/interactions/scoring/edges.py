"""A shortlist's partners as a table of edges, under the headings that Cytoscape recognises."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.lists import read_shortlist
from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.scoring.partners import find_partners
from rhizoflow.interactions.scoring.result import PartnerList
from rhizoflow.interactions.scoring.scorer import PairScorer


class Edge(NamedTuple):
    """A candidate without partners has one row, with a note."""

    source: str
    target: str = ""
    interaction: str = ""
    probability: float = np.nan
    rank: int | None = None
    note: str = ""
    seen_in_training: int | None = None
    evidence: str = ""
    source_gene: str = ""
    source_symbol: str = ""
    source_description: str = ""
    target_gene: str = ""
    target_symbol: str = ""
    target_description: str = ""


def rank_partners(
    scorer: PairScorer, proteome: Proteome, shortlist: Path, count: int | None, top: int
) -> pd.DataFrame:
    usable: dict[str, Isoform] = {}
    problems: dict[str, str] = {}
    for name in read_shortlist(shortlist, count, proteome.gene_named):
        isoform, problem = proteome.find_any([name])
        if isoform and not isoform.problem:
            usable[isoform.id] = isoform
        else:
            problems[name] = isoform.problem if isoform else problem
    if not usable:
        raise UserError(
            f"{shortlist}: none of its IDs ({some_of(problems, 3)}) is a usable protein of the "
            f"proteome ({some_of(proteome.by_id, 3)})."
        )
    lists = find_partners(scorer, proteome, list(usable.values()), top)
    edges = [edge for found in lists for edge in _edges(found, proteome)]
    edges += [Edge(name, note=problem) for name, problem in problems.items()]
    return pd.DataFrame(edges).astype({"rank": "Int64", "seen_in_training": "Int64"})


def _edges(found: PartnerList, proteome: Proteome) -> Iterator[Edge]:
    source = proteome.genes[found.source.gene]
    from_source = Edge(
        found.source.id,
        note=found.note,
        source_gene=source.id,
        source_symbol=source.symbol,
        source_description=source.description,
    )
    if not found.partners:
        yield from_source
    for rank, partner in enumerate(found.partners, start=1):
        target = proteome.genes[partner.protein.gene]
        yield from_source._replace(
            target=partner.protein.id,
            interaction="predicted",
            probability=partner.probability,
            rank=rank,
            note=partner.note,
            seen_in_training=partner.seen_in_training,
            evidence=str(partner.evidence or ""),
            target_gene=target.id,
            target_symbol=target.symbol,
            target_description=target.description,
        )

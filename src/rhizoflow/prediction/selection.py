"""What is to be scored: each record of a proteome, or each gene of a list."""

import logging
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import Proteome
from rhizoflow.io.gene_lists import read_ids

log = logging.getLogger(__name__)


class Query(NamedTuple):
    id: str  # as the user wrote it
    isoform: Isoform | None  # none if the ID was not found
    problem: str  # why it cannot be scored


def every_record(proteome: Proteome) -> list[Query]:
    return [Query(isoform.id, isoform, isoform.problem) for isoform in proteome.isoforms]


def listed_genes(proteome: Proteome, gene_list: Path) -> list[Query]:
    queries = []
    for name in dict.fromkeys(read_ids(gene_list, proteome.gene_named)):
        isoform, problem = proteome.find(name)
        queries.append(Query(name, isoform, isoform.problem if isoform else problem))
    not_found = [query.id for query in queries if not query.isoform]
    if len(not_found) == len(queries):
        raise UserError(
            f"{gene_list}: none of its IDs ({some_of(not_found, 3)}) is in the proteome "
            f"({some_of(proteome.by_id, 3)}). Are both of the same annotation version?"
        )
    if not_found:
        log.warning(f"Not in the proteome: {some_of(not_found, 50)}")
    return queries

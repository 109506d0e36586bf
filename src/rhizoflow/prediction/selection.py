"""What is to be scored: each record of a proteome, or each gene of a list or of some regions."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.gene import Gene, Isoform
from rhizoflow.genes.lists import read_gene_list
from rhizoflow.genes.loci.genome import genes_in
from rhizoflow.genes.loci.regions import Region
from rhizoflow.genes.proteome import Proteome
from rhizoflow.prediction.result import Candidate

log = logging.getLogger(__name__)


def select(
    proteome: Proteome, gene_list: Path | None, regions: Sequence[Region]
) -> list[Candidate]:
    """Not yet scored. One that has a note cannot be."""
    if gene_list:
        listed = _listed(proteome, gene_list)
        return _within(listed, genes_in(proteome, regions), gene_list) if regions else listed
    if regions:
        return [_candidate(gene.id, gene, gene.protein) for gene in genes_in(proteome, regions)]
    genes = proteome.genes
    return [_candidate(record.id, genes[record.gene], record) for record in proteome.isoforms]


def _candidate(name: str, gene: Gene, isoform: Isoform) -> Candidate:
    return Candidate(name, gene, isoform, note=isoform.problem)


def _listed(proteome: Proteome, gene_list: Path) -> list[Candidate]:
    by_name: dict[str, Candidate] = {}
    for name, _, symbol, description in read_gene_list(gene_list, proteome.gene_named):
        isoform, problem = proteome.find(name)
        if isoform is None:
            by_name.setdefault(name, Candidate(name, None, None, problem))
            continue
        gene = proteome.genes[isoform.gene]
        gene = replace(
            gene, symbol=gene.symbol or symbol, description=gene.description or description
        )
        by_name.setdefault(name, _candidate(name, gene, isoform))
    not_found = [name for name, candidate in by_name.items() if not candidate.gene]
    if len(not_found) == len(by_name):
        raise UserError(
            f"{gene_list}: none of its IDs ({some_of(not_found, 3)}) is one gene of the proteome. "
            f"{why_not_found(proteome, not_found)}"
        )
    if not_found:
        cause = why_not_found(proteome, not_found) if 2 * len(not_found) > len(by_name) else ""
        log.warning(
            f"No one gene of the proteome is named {some_of(not_found, 50)}. {cause}".strip()
        )
    return list(by_name.values())


def _within(listed: list[Candidate], genes: Sequence[Gene], gene_list: Path) -> list[Candidate]:
    """A listed gene that lies elsewhere keeps its row."""
    inside = {gene.id for gene in genes}
    if not any(candidate.gene.id in inside for candidate in listed if candidate.gene):
        raise UserError(f"{gene_list}: none of its genes lies in the regions.")
    candidates = []
    for candidate in listed:
        is_outside = candidate.gene and candidate.gene.id not in inside
        candidates.append(
            candidate._replace(note="outside the regions") if is_outside else candidate
        )
    return candidates

"""What is to be scored: each record of a proteome, or each gene of a list or of some loci."""

import logging
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.gene import Gene, Isoform
from rhizoflow.genes.lists import read_gene_list
from rhizoflow.genes.loci.genome import Genome
from rhizoflow.genes.loci.gwas import Gwas, read_gwas, with_the_right_option
from rhizoflow.genes.loci.region_tables import read_regions, with_distinct_names
from rhizoflow.genes.loci.regions import DEFAULT_WINDOW, Interval, parse_window
from rhizoflow.genes.proteome import NO_PROTEIN, Proteome
from rhizoflow.prediction.request import Request
from rhizoflow.prediction.result import Candidate

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Places:
    """The loci of --gwas and --region. They are read first, since a proteome takes longer."""

    intervals: Sequence[Interval] = ()
    gwas: Gwas | None = None
    window: int | None = None  # none if no position got one
    # Once they are placed on a genome.
    genes: Sequence[list[Gene]] = ()  # of each interval
    chromosome_lengths: dict[str, int] = field(default_factory=dict)

    @classmethod
    def read(cls, request: Request) -> "Places":
        window = DEFAULT_WINDOW if request.window is None else parse_window(request.window)
        intervals, gwas = read_regions(request.region, window), None
        if request.gwas:
            gwas, peaks = read_gwas(request.gwas, request.p_value, window)
            intervals = with_distinct_names([*peaks, *intervals])
        has_windows = any(interval.lead for interval in intervals)
        if request.window is not None and not has_windows:
            log.warning("--window widens only markers and single positions, and there is none.")
        return cls(intervals, gwas, window if has_windows else None)

    def placed_in(self, proteome: Proteome) -> "Places":
        """With their genes, and with the annotation's names for the chromosomes."""
        if not self.intervals:
            return self
        genome = Genome(proteome)
        gwas = genome.checked(self.gwas) if self.gwas else None
        intervals = [genome.as_annotated(interval) for interval in self.intervals]
        lengths = genome.lengths(gwas.last_markers if gwas else {})
        return Places(intervals, gwas, self.window, genome.genes_of(intervals), lengths)


def select(proteome: Proteome, gene_list: Path | None, places: Places) -> list[Candidate]:
    """Not yet scored. One that has a note cannot be."""
    inside = {gene.id: gene for genes in places.genes for gene in genes}
    if gene_list:
        listed = _listed(proteome, gene_list)
        return _within(listed, inside, gene_list) if inside else listed
    if inside:
        return [
            _candidate(name, gene, gene.protein)
            if gene.isoforms
            else Candidate(name, gene, None, NO_PROTEIN)
            for name, gene in inside.items()
        ]
    genes = proteome.genes
    return [_candidate(record.id, genes[record.gene], record) for record in proteome.isoforms]


def _candidate(name: str, gene: Gene, isoform: Isoform) -> Candidate:
    return Candidate(name, gene, isoform, note=isoform.problem)


def _listed(proteome: Proteome, gene_list: Path) -> list[Candidate]:
    try:
        return _read_list(proteome, gene_list)
    except UserError as mistake:
        raise with_the_right_option(gene_list, mistake) from None


def _read_list(proteome: Proteome, gene_list: Path) -> list[Candidate]:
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


def _within(listed: list[Candidate], inside: Container[str], gene_list: Path) -> list[Candidate]:
    """A listed gene that lies elsewhere keeps its row."""
    if not any(candidate.gene.id in inside for candidate in listed if candidate.gene):
        raise UserError(f"{gene_list}: none of its genes lies in the regions.")
    candidates = []
    for candidate in listed:
        is_outside = candidate.gene and candidate.gene.id not in inside
        candidates.append(
            candidate._replace(note="outside the regions") if is_outside else candidate
        )
    return candidates

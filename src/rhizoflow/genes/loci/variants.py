"""Each gene's gravest effect, from a VCF that SnpEff, VEP or bcftools csq has annotated."""

import logging
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.proteome import Proteome
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import check_is_data, open_text
from rhizoflow.wording import counted

log = logging.getLogger(__name__)


class Impact(StrEnum):
    """The gravest first."""

    HIGH = auto()
    MODERATE = auto()
    LOW = auto()
    MODIFIER = auto()


class Effect(NamedTuple):
    term: str  # of the Sequence Ontology, such as stop_gained
    impact: Impact
    change: str  # of the protein, as the annotator wrote it, or empty
    position: int


# Terms of the Sequence Ontology, the gravest first, in the classes that the annotators give them.
_TERMS = {
    Impact.HIGH: "transcript_ablation exon_loss_variant stop_gained frameshift_variant "
    "splice_acceptor_variant splice_donor_variant start_lost stop_lost",
    Impact.MODERATE: "disruptive_inframe_deletion disruptive_inframe_insertion inframe_deletion "
    "inframe_insertion conservative_inframe_deletion conservative_inframe_insertion "
    "missense_variant protein_altering_variant",
    Impact.LOW: "splice_region_variant 5_prime_UTR_premature_start_codon_gain_variant "
    "start_retained_variant stop_retained_variant synonymous_variant",
    Impact.MODIFIER: "coding_sequence_variant 5_prime_UTR_variant 3_prime_UTR_variant "
    "intron_variant upstream_gene_variant downstream_gene_variant",
}
_IMPACT_OF = {term: impact for impact, terms in _TERMS.items() for term in terms.split()}
_ORDER = list(_IMPACT_OF)
# bcftools shortens them.
_TERM_OF = {term.lower().removesuffix("_variant"): term for term in _IMPACT_OF}
_TERM_OF["inframe_altering"] = "protein_altering_variant"
_OF_NO_GENE = re.compile(r"intergenic|@")  # bcftools points with @ to an earlier record

_INFO = 7  # the column
_ANNOTATION = re.compile(r"(?:^|;)(ANN|CSQ|BCSQ)=([^;\s]+)")
_VEP_FORMAT = re.compile(r'##INFO=<ID=(ANN|CSQ),.*Format: ([^"]+)')


class _Fields(NamedTuple):
    """Where each part stands in one annotation. A part that it lacks stands at -1."""

    terms: int
    impact: int
    gene: int
    transcript: int
    change: int


_FIXED_FIELDS = {"ANN": _Fields(1, 2, 4, 6, 10), "BCSQ": _Fields(0, -1, 1, 2, 5)}
_ABSENT = [""] * 11  # an annotation may end early


class _Finding(NamedTuple):
    gravity: tuple[int, int]  # the lowest is the gravest
    effect: Effect


def read_variants(path: Path, proteome: Proteome) -> dict[str, Effect]:
    """By gene. The annotator's IDs tell the gene, so positions and genotypes have no part in it."""
    by_names = _VcfReader(path).read()
    lacking_protein = {gene.id for gene in proteome.genes_without_protein}
    by_gene: dict[str, _Finding] = {}
    unknown: dict[str, None] = {}
    for names, finding in by_names.items():
        # Ensembl's GFF, which annotators copy from, writes gene:ID and transcript:ID.
        bare = [name.rpartition(":")[2] for name in names if name]
        found = (name if name in lacking_protein else proteome.gene_named(name) for name in bare)
        if gene := next(filter(None, found), ""):
            by_gene[gene] = min(finding, by_gene.get(gene, finding))
        elif bare:
            unknown[bare[-1]] = None
    if not by_gene:
        raise UserError(
            f"{path}: none of its genes ({some_of(unknown, 3)}) is one of the proteome's "
            f"({some_of(proteome.genes, 3)}). Annotate it with the same gene models."
        )
    others = f" {len(unknown):,} more are not in the proteome ({some_of(unknown, 3)})."
    log.info(
        f"{path.name} has variants in {counted(len(by_gene), 'gene')}.{others if unknown else ''}"
    )
    return {gene: finding.effect for gene, finding in by_gene.items()}


class _VcfReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._fields = dict(_FIXED_FIELDS)
        self._failed = 0

    def read(self) -> dict[tuple[str, str], _Finding]:
        """The gravest finding by transcript and gene, as the annotator names them."""
        findings: dict[tuple[str, str], _Finding] = {}
        for position, fields, annotations in self._records():
            for annotation in annotations.split(","):
                parts = annotation.split("|") + _ABSENT
                if not (graded := _graded(parts[fields.terms], parts[fields.impact])):
                    continue
                gravity, term, impact = graded
                names = parts[fields.transcript], parts[fields.gene]
                if names not in findings or gravity < findings[names].gravity:
                    change = unquote(parts[fields.change]).rpartition(":")[2]
                    findings[names] = _Finding(gravity, Effect(term, impact, change, position))
        if self._failed:
            failed = counted(self._failed, "variant")
            log.info(f"{self._path.name}: left out {failed} that failed a FILTER.")
        if not findings:
            which = "that passed its FILTER " if self._failed else ""
            raise UserError(
                f"{self._path}: no variant {which}has an effect on a gene (ANN, CSQ or BCSQ in "
                "INFO). Annotate it with SnpEff, VEP or bcftools csq."
            )
        return findings

    def _records(self) -> Iterator[tuple[int, _Fields, str]]:
        if self._path.suffix == ".bcf":
            raise UserError(f"{self._path}: BCF is not read. `bcftools view` makes a VCF of it.")
        check_is_data(self._path, Content.LARGE_TABLE)
        with open_text(self._path, Content.LARGE_TABLE) as text:
            for number, line in enumerate(text, start=1):
                if line.startswith("#") or line.isspace():
                    if described := _VEP_FORMAT.match(line):
                        self._fields[described[1]] = _vep_fields(described[2].split("|"))
                    continue
                cells = line.split("\t", _INFO + 1)
                if len(cells) <= _INFO or not cells[1].isdigit():
                    raise UserError(f"{self._path}: line {number:,} is not a record of a VCF.")
                if cells[_INFO - 1] not in ("PASS", ".", ""):
                    self._failed += 1
                    continue
                for key, annotations in _ANNOTATION.findall(cells[_INFO].strip('"\n')):
                    if key not in self._fields:
                        raise UserError(f"{self._path}: its header lacks VEP's line on {key}.")
                    yield int(cells[1]), self._fields[key], annotations


def _vep_fields(names: Sequence[str]) -> _Fields:
    def position(*wanted: str) -> int:
        return next((names.index(name) for name in wanted if name in names), -1)

    parts = [
        ("Consequence",),
        ("IMPACT",),
        ("Gene", "SYMBOL"),
        ("Feature",),
        ("HGVSp", "Amino_acids"),
    ]
    return _Fields(*(position(*wanted) for wanted in parts))


@cache
def _graded(terms: str, stated: str) -> tuple[tuple[int, int], str, Impact] | None:
    """The gravest of terms such as `missense_variant&splice_region_variant`."""
    if not terms or _OF_NO_GENE.match(terms):
        return None
    named = (term.lstrip("*") for term in terms.split("&"))
    term = min((_TERM_OF.get(name.lower(), name) for name in named), key=_rank)
    impact = Impact.__members__.get(stated) or _IMPACT_OF.get(term, Impact.MODIFIER)
    return (list(Impact).index(impact), _rank(term)), term, impact


def _rank(term: str) -> int:
    return _ORDER.index(term) if term in _IMPACT_OF else len(_ORDER)

"""Labelled proteins from FASTA files, lists of IDs and UniProt queries."""

from collections.abc import Sequence
from pathlib import Path

from rhizoflow.config.dataset import Source, UniProtConfig
from rhizoflow.dataset.proteins import Protein
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.causes import log_found, lost_patterns, naming_patterns, why_not_found
from rhizoflow.genes.identifiers import accession_in
from rhizoflow.genes.lists import read_ids
from rhizoflow.genes.proteome import NOT_FOUND, Match, Proteome
from rhizoflow.genes.uniprot.sequences import UniProt
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import Record, is_fasta, read_fasta, stream_fasta
from rhizoflow.io.sequences import clean, problem_with
from rhizoflow.io.tables.workbooks import is_workbook


class Sources:
    def __init__(
        self,
        all_species: Sequence[Species],
        uniprot: UniProtConfig,
        downloads: Downloads,
        accept_missing: Sequence[str],
    ) -> None:
        self._all_species, self._settings, self._downloads = all_species, uniprot, downloads
        self._accepted = set(naming_patterns(accept_missing))
        self._uniprot = UniProt(uniprot.api, downloads)

    def read(self, sources: Sequence[Source], label: int) -> list[Protein]:
        """Every record of one class."""
        return [protein for source in sources for protein in self._read(source, label)]

    def _read(self, source: Source, label: int) -> list[Protein]:
        def row(name: str, origin: str) -> Protein:
            return Protein(name, label, source.split or "", species=source.species, source=origin)

        if source.uniprot:
            records = read_fasta(self._uniprot.search(source.uniprot))
            return [row(accession_in(record.id), "UniProt").take(record) for record in records]
        assert source.file is not None
        path = self._downloads.fetch(source.file)
        if not is_workbook(path) and is_fasta(path):
            isoforms = Proteome(read_fasta(path)).isoforms
            return [row(isoform.id, path.name).take(isoform) for isoform in isoforms]

        named = [species for species in self._all_species if species.name == source.species]
        searched = named or self._all_species
        proteomes = [species.proteome for species in searched if species.settings.proteome]

        def gene_named(name: str) -> str:
            return next(filter(None, (proteome.gene_named(name) for proteome in proteomes)), "")

        proteins = [row(name, path.name) for name in read_ids(path, gene_named)]
        self._find_sequences(proteins, searched, path)
        return proteins

    def _find_sequences(
        self, proteins: list[Protein], searched: Sequence[Species], path: Path
    ) -> None:
        names = [protein.id for protein in proteins]
        references = {species.name: species.references(names) for species in searched}
        unplaced = []
        for protein in proteins:
            species, (isoform, problem) = _look_up(protein.id, references, path)
            if isoform:
                protein.note = "" if isoform.id == protein.id else isoform.id
                protein.species = protein.species or species
                protein.take(isoform)
            else:
                unplaced.append((protein, problem))
        self._ask_uniprot([protein for protein, _ in unplaced if accession_in(protein.id)])
        missing = []
        for protein, problem in unplaced:
            if not protein.sequence:
                protein.drop(problem)
                missing.append(protein.id)
        proteomes = [proteome for found in references.values() for proteome in found]
        self._check_losses(path, names, missing, proteomes)

    def _check_losses(
        self, path: Path, names: list[str], missing: list[str], proteomes: Sequence[Proteome]
    ) -> None:
        """A list that loses most of its IDs, or all of one species', gives another dataset."""
        patterns = zip(missing, naming_patterns(missing), strict=True)
        unaccepted = [name for name, pattern in patterns if pattern not in self._accepted]
        found = len(names) - len(missing)
        if len(unaccepted) > found or not found:
            raise UserError(
                f"{path}: {len(missing):,} of {len(names):,} IDs match no protein "
                f"({some_of(missing, 3)}). {_cause(missing, proteomes)}"
            )
        lost = lost_patterns(names, unaccepted)
        if lost:
            kinds = "; ".join(
                f"all {len(ids):,} IDs like {pattern} ({some_of(ids, 2)})"
                for pattern, ids in lost.items()
            )
            raise UserError(
                f"{path}: no protein was found for {kinds}. Give a proteome of their species and "
                "annotation version. To go on without them, write "
                f"`accept_missing: [{', '.join(lost)}]` under `dataset` in config.yaml."
            )
        log_found(path, len(names), missing)

    def _ask_uniprot(self, proteins: list[Protein]) -> None:
        if not proteins:
            return
        accessions = [accession_in(protein.id) for protein in proteins]
        if self._settings.release:
            answers = dict.fromkeys(accessions, ("", ""))
            for record in stream_fasta(self._downloads.fetch(self._settings.release)):
                if (accession := accession_in(record.id)) in answers:
                    answers[accession] = record.sequence, ""
        else:
            answers = dict(self._uniprot.look_up(accessions))
        for protein, accession in zip(proteins, accessions, strict=True):
            raw, protein.note = answers[accession]
            if sequence := clean(raw):
                protein.take(Record(accession, "", sequence, problem_with(sequence)))


def _look_up(name: str, references: dict[str, list[Proteome]], path: Path) -> tuple[str, Match]:
    """The species that knows a name, and what it finds."""
    found, failure = {}, Match(None, NOT_FOUND)
    for species, proteomes in references.items():
        for proteome in proteomes:
            match = proteome.find(name)
            if match.isoform:
                found[species] = match.isoform
                break
            if match.problem != NOT_FOUND:
                failure = match
    if len({isoform.sequence for isoform in found.values()}) > 1:
        raise UserError(
            f"{path}: {name[:60]} is a gene of both {' and '.join(list(found)[:2])}. "
            "Give this source its `species`."
        )
    return next(((species, Match(isoform)) for species, isoform in found.items()), ("", failure))


def _cause(missing: Sequence[str], proteomes: Sequence[Proteome]) -> str:
    if sum(bool(accession_in(name)) for name in missing) > len(missing) / 2:
        return "UniProt, or the release of it that config.yaml names, lacks these accessions."
    if not proteomes:
        return "Gene IDs need dataset.proteome, and FASTA needs '>' headers."
    return why_not_found(proteomes[-1], missing)

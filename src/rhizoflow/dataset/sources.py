"""Labelled proteins from FASTA files, lists of IDs and UniProt queries."""

from collections.abc import Sequence
from pathlib import Path

from rhizoflow.config.dataset import Source, UniProtConfig
from rhizoflow.dataset.proteins import KEPT, Protein
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.proteome import NOT_FOUND
from rhizoflow.io.accessions import accession_in
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.fasta import Record, is_fasta, read_fasta, stream_fasta
from rhizoflow.io.gene_lists import read_ids
from rhizoflow.io.sequences import clean, problem_with
from rhizoflow.io.uniprot import UniProt
from rhizoflow.io.workbooks import is_workbook


class Sources:
    def __init__(
        self, species: Sequence[Species], uniprot: UniProtConfig, downloads: Downloads
    ) -> None:
        self._species, self._settings, self._downloads = species, uniprot, downloads
        self._uniprot = UniProt(uniprot.api, downloads)

    def read(self, sources: Sequence[Source], label: int) -> list[Protein]:
        """Every record of one class."""
        return [protein for source in sources for protein in self._read(source, label)]

    def _read(self, source: Source, label: int) -> list[Protein]:
        def row(name: str) -> Protein:
            return Protein(name, label, source.split or "", species=source.species, source=origin)

        if source.uniprot:
            origin, records = "UniProt", read_fasta(self._uniprot.search(source.uniprot))
            return [row(accession_in(record.id)).take(record) for record in records]
        assert source.file is not None
        path = self._downloads.fetch(source.file)
        origin = path.name
        if not is_workbook(path) and is_fasta(path):
            return [row(record.id).take(record) for record in read_fasta(path)]
        proteins = [row(name) for name in read_ids(path, self._gene_named)]
        self._map(proteins, source.species, path)
        return proteins

    def _gene_named(self, name: str) -> str:
        with_proteome = (species for species in self._species if species.settings.proteome)
        return next(filter(None, (species.gene_named(name) for species in with_proteome)), "")

    def _map(self, proteins: list[Protein], species_name: str, path: Path) -> None:
        problems = {id(protein): NOT_FOUND for protein in proteins}
        pending = proteins
        named = [species for species in self._species if species.name == species_name]
        for species in named or self._species:
            for reference in species.references([p.id for p in pending]) if pending else []:
                for protein in pending:
                    found, problem = reference.find(protein.id)
                    if found:
                        protein.note = "" if found.id == protein.id else found.id
                        protein.species = protein.species or species.name
                        protein.take(found)
                    elif problem != NOT_FOUND:
                        problems[id(protein)] = problem
                pending = [p for p in pending if p.status == KEPT and not p.sequence]
        self._map_accessions([protein for protein in pending if accession_in(protein.id)])
        unmapped = [protein for protein in pending if not protein.sequence]
        for protein in unmapped:
            protein.drop(problems[id(protein)])
        if len(unmapped) > len(proteins) / 2:
            advice = (
                "Are the list and the proteome of the same annotation version?"
                if self._species
                else "Gene IDs need dataset.proteome, and FASTA needs '>' headers."
            )
            raise UserError(
                f"{path}: {len(unmapped):,} of {len(proteins):,} IDs match no protein "
                f"({some_of((protein.id for protein in unmapped), 3)}). {advice}"
            )

    def _map_accessions(self, proteins: list[Protein]) -> None:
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

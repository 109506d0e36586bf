"""A sequence database: its identity, and the search indexes that the store keeps of it."""

import glob
import logging
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import JsonValue

from rhizoflow.errors import UserError
from rhizoflow.io import programs
from rhizoflow.io.downloads.addresses import Address, Downloads
from rhizoflow.io.fasta import stream_fasta, write_fasta
from rhizoflow.io.files.atomic import (
    creating_folder,
    digest,
    file_checksum,
    file_digest,
    keep_if_intact,
    read_json,
    seal_folder,
    write_json,
)
from rhizoflow.io.files.text import open_text
from rhizoflow.io.sequences import LOOKS_LIKE_DNA
from rhizoflow.io.store.shelves import Recipe, Store

log = logging.getLogger(__name__)

INDEX_VERSION = 1
KMER_OPTIONS = "-k 5 --mask 0"
# Stored k-mers take 15 times the space of their sequences. Swiss-Prot's representatives have 57 MB.
_MOST_BYTES_WITH_STORED_KMERS = 300_000_000
_NOT_A_RESIDUE = re.compile("[^A-Z]+")


@dataclass(frozen=True)
class Index:
    """Sequences are numbered from 1, in the BLAST database and among the clusters alike."""

    blast: Path
    clusters: Path | None = None
    kmers: Path | None = None  # of the clusters' representatives; they only save time

    @property
    def lacks_kmers(self) -> bool:
        if not self.clusters or self.kmers:
            return False
        return (self.clusters / "representatives").stat().st_size < _MOST_BYTES_WITH_STORED_KMERS

    @property
    def residues(self) -> int:
        return read_json(self.blast / "size.json", dict[str, int])["residues"]


def database_files(source: Path) -> list[Path]:
    """The FASTA file itself, or the files that hold a BLAST database's sequences."""
    if source.is_file():
        return [source]
    volume = re.compile(re.escape(source.name) + r"(\.\d+)?\.psq")
    candidates = source.parent.glob(glob.escape(source.name) + ".*")
    if volumes := sorted(path for path in candidates if volume.fullmatch(path.name)):
        return volumes
    raise UserError(f"The database {source} is neither a FASTA file nor a BLAST database.")


def locate_database(address: str, downloads: Downloads) -> Path:
    """The FASTA file, downloaded if need be, or the BLAST database's prefix."""
    path = Address.parse(address).local_path
    if path is None or path.is_file():
        return downloads.fetch(address).absolute()
    database_files(path)
    return path.absolute()


def database_identity(source: Path) -> str:
    if source.is_file() and next(stream_fasta(source)).problem == LOOKS_LIKE_DNA:
        raise UserError(f"The database {source} holds DNA or RNA, not proteins.")
    return digest([file_digest(path) for path in database_files(source)])


def find_index(store: Store, identity: str, clustered: bool) -> Index | None:
    blast, clusters = (store.root / recipe.name / "index" for recipe in _recipes(identity))
    if not keep_if_intact(blast) or (clustered and not keep_if_intact(clusters)):
        return None
    if not clustered:
        return Index(blast)
    kmers = store.root / _kmer_recipe(clusters).name / "index"
    return Index(blast, clusters, kmers if keep_if_intact(kmers) else None)


def build_index(store: Store, source: Path, identity: str, clustered: bool, threads: int) -> Index:
    """Build whatever part of the index the store lacks."""
    blast_recipe, cluster_recipe = _recipes(identity, source.name)
    blast = store.folder(blast_recipe) / "index"
    if not keep_if_intact(blast):
        log.info(f"Indexing {source.name} for PSI-BLAST")
        with creating_folder(blast) as folder:
            _make_blast_database(source, folder)
            seal_folder(folder)
    if not clustered:
        return Index(blast)
    clusters = store.folder(cluster_recipe) / "index"
    if not keep_if_intact(clusters):
        log.info(f"Clustering {source.name} for the fast engine")
        with creating_folder(clusters) as folder:
            _cluster(blast / "db", folder, threads)
            seal_folder(folder)
    index = find_index(store, identity, clustered)
    assert index is not None
    if not index.lacks_kmers:
        return index
    kmers = store.folder(_kmer_recipe(clusters, source.name)) / "index"
    with creating_folder(kmers) as folder:
        _list_kmers(clusters, folder, threads)
        seal_folder(folder)
    return Index(blast, clusters, kmers)


def link_representatives(folder: Path, scratch: Path) -> None:
    """As MMseqs2's database `targets`."""
    for file in folder.absolute().glob("representatives*"):
        (scratch / file.name.replace("representatives", "targets")).symlink_to(file)


def _recipes(identity: str, label: str = "") -> tuple[Recipe, Recipe]:
    settings: dict[str, JsonValue] = {"database": identity, "version": INDEX_VERSION}
    return Recipe("database", settings, label), Recipe("database-clusters", settings, label)


def _kmer_recipe(clusters: Path, label: str = "") -> Recipe:
    """The k-mers refer to one file of representatives, and another MMseqs2 may not read them."""
    settings: dict[str, JsonValue] = {
        "representatives": file_checksum(clusters / "representatives.lookup"),
        "clusters": clusters.parent.name,
        "mmseqs": programs.version("mmseqs"),
    }
    return Recipe("database-kmers", settings, label)


def _sequences(source: Path, scratch: Path) -> Iterator[str]:
    """Rare letters stay as they are, so a search sees what plain `makeblastdb` would give it."""
    from Bio.SeqIO.FastaIO import SimpleFastaParser  # slow to import, and every job imports this

    if source.is_file():
        with open_text(source) as text:
            for _, raw in SimpleFastaParser(text):
                if sequence := _NOT_A_RESIDUE.sub("", raw.upper()):
                    yield sequence
        return
    (scratch / "source").symlink_to(source.parent.absolute())
    programs.run(
        "blastdbcmd",
        *("-db", f'"source/{source.name}"', "-entry", "all", "-outfmt", "%s", "-out", "dump"),
        cwd=scratch,
    )
    with (scratch / "dump").open() as dump:
        yield from (line.strip() for line in dump)


def _make_blast_database(source: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        residues = 0
        with (scratch / "db.fasta").open("w") as fasta:
            for number, sequence in enumerate(_sequences(source, scratch), start=1):
                # GI numbers let the fast engine restrict a search with -gilist.
                fasta.write(f">gi|{number}\n{sequence}\n")
                residues += len(sequence)
        (scratch / "index").symlink_to(folder.absolute())
        # Version 5 keeps its IDs in LMDB, which does not work on every cluster's file system.
        programs.run(
            "makeblastdb",
            *("-in", "db.fasta", "-dbtype", "prot", "-parse_seqids", "-blastdb_version", 4),
            *("-out", "index/db"),
            cwd=scratch,
        )
    write_json(folder / "size.json", {"residues": residues})


def _cluster(blast_database: Path, folder: Path, threads: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_fasta(scratch / "all.fasta", enumerate(_sequences(blast_database, scratch), start=1))
        programs.run(
            "mmseqs",
            *("easy-linclust", "all.fasta", "clustered", "tmp"),
            *("--min-seq-id", 0.5, "-c", 0.8, "--threads", threads),
            cwd=scratch,
        )
        (scratch / "index").symlink_to(folder.absolute())
        programs.run(
            "mmseqs", "createdb", "clustered_rep_seq.fasta", "index/representatives", cwd=scratch
        )
        pairs = np.loadtxt(scratch / "clustered_cluster.tsv", dtype=np.int32, ndmin=2)
    # Row 0 holds representatives in ascending order, and row 1 their members.
    np.save(folder / "members.npy", pairs[np.argsort(pairs[:, 0], kind="stable")].T.copy())


def _list_kmers(clusters: Path, folder: Path, threads: int) -> None:
    # Inside the store, since the list can be too large for a temporary folder.
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        link_representatives(clusters, scratch)
        every_kmer = "--comp-bias-corr 0 --k-score seq:0,prof:0 --search-type 1"
        command = f"createindex targets tmp {KMER_OPTIONS} {every_kmer} --threads {threads}"
        programs.run("mmseqs", *command.split(), cwd=scratch)
        for file in scratch.glob("targets.idx*"):
            file.rename(folder / file.name.replace("targets", "representatives"))

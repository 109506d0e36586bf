"""All that the presets `paper` and `rgpdb` download, in its real layout, on the loopback server.

The sequences are pieces of other plant proteins, and the language models have random weights.
"""

import gzip
import hashlib
import io
import os
import re
import tarfile
from itertools import count

import torch
from safetensors.torch import load_file

from rhizoflow.features.language.hub import PINNED_REVISIONS
from rhizoflow.io.fasta import read_fasta
from rhizoflow.locations import RESOURCES
from tests.support import make_tiny_esm, make_tiny_t5

PIECE = 50  # residues
SPECIES = {  # the taxon, how the authors' IDs start, and Ensembl's file
    "maize": (4577, ("GRMZM", "AC"), "Zea_mays.AGPv3.31"),
    "sorghum": (4558, "SORBI", "Sorghum_bicolor.Sorghum_bicolor_NCBIv3"),
    "soybean": (3847, "GLYMA", "Glycine_max.V1.0.31"),
}


def small_lists():
    """IDs in the patterns of the authors' four files, by the files' names."""
    patterns = "GRMZM2G{:06}", "SORBI_3001G{:06}", "GLYMA01G{:05}"
    genes = [pattern.format(number) for number in range(12) for pattern in patterns]
    genes[0] = "AC1481523_FG001"  # it has lost a dot
    accessions = [f"Q9S{number:03}" for number in range(60)]
    parts = {"trainset": slice(-6), "independent_testset": slice(-6, None)}
    return {
        f"{split}_{label}.txt": "".join(f"{name}\r\n" for name in names[part]).encode()
        for split, part in parts.items()
        for label, names in (("positive", genes), ("negative", accessions))
    }


def _pieces():
    """The starts of different proteins come first, so that few are related."""
    proteins = [one.sequence for one in read_fasta(RESOURCES / "example/homologues.fasta.gz")]
    starts = range(0, 1000, 7)
    pieces = (one[start : start + PIECE] for start in starts for one in proteins)
    return iter(dict.fromkeys(piece for piece in pieces if len(piece) == PIECE))


def _fasta(records):
    text = "".join(f">{header}\n{sequence}\n" for header, sequence in records)
    return gzip.compress(text.encode())


def _as_annotated(gene):
    return re.sub(r"^(AC\d{6})(\d)", r"\1.\2", gene)


class Mirror:
    def __init__(self, server, folder, lists):
        self._server, self._pieces, self._lists = server, _pieces(), lists
        positives, negatives = (
            [name for file in lists if label in file for name in lists[file].decode().split()]
            for label in ("positive", "negative")
        )
        self.genes = {}
        for species, (_, starts, _) in SPECIES.items():
            self.genes[species] = [gene for gene in positives if gene.startswith(starts)]
            self._publish_species(species)
        entries = dict(zip(negatives, self._pieces, strict=False))
        self._publish_swiss_prot(entries)
        server.entries = entries
        server.files |= lists
        self._publish_models(folder)
        self.environment = os.environ | {
            "HF_ENDPOINT": server.url,
            "HF_HOME": str(folder / "hub"),
            "XDG_CACHE_HOME": str(folder / "cache"),
        }

    def redirect(self, project):
        """Of the preset's own text, only the addresses change, and the checksums of other lists."""
        path = project.folder / "config.yaml"
        text = re.sub(r"(: (&\w+ )?)https://", rf"\1{self._server.url}/", path.read_text())
        for name, content in self._lists.items():
            checksum = hashlib.sha256(content).hexdigest()
            text = re.sub(rf"(/{name}#sha256=)\w+", rf"\g<1>{checksum}", text)
        path.write_text(text)
        project.configure(uniprot={"api": self._server.url})
        if "pssm" not in project.config:
            project.configure(pssm={"database": f"{self._server.url}/uniprot_sprot.fasta.gz"})

    def save_gene_lists(self, project):
        """As a user would for `rgpdb`, in Phytozome's spellings, and each with one unknown gene."""
        for species, genes in self.genes.items():
            text = "\r\n".join(["Gene ID", *map(_as_annotated, genes), f"{species}-9"])
            text = text.replace("SORBI_3", "Sobic.")
            text = re.sub(r"GLYMA(\d\d)G", r"Glyma\1g", text)
            (project.folder / f"{species}_genes.txt").write_text(text)

    def _publish_species(self, species):
        """Maize and soybean are in STRING. Sorghum's IDs are known only to Ensembl."""
        taxon, _, assembly = SPECIES[species]
        listed = list(map(_as_annotated, self.genes[species]))
        others = [f"{listed[-1][:-4]}9{number:04}" for number in range(len(listed) + 10)]
        ensembl, string, aliases = [], [], ["#string_protein_id\talias\tsource"]
        for number, gene, sequence in zip(count(), listed + others, self._pieces):
            protein = {
                "maize": gene.replace("_FG", "_FGP") if "_FG" in gene else f"{gene}_P01",
                "sorghum": f"EER{number:05}",
                "soybean": f"{gene}.1",
            }[species]
            place = f"chromosome:{assembly.partition('.')[2]}:1:{number}01:{number}99:1"
            ensembl.append((f"{protein} pep {place} gene:{gene} transcript:{protein}", sequence))
            if species == "sorghum":
                protein, gene = f"Sb04g{number:06}.1", f"Sb04g{number:06}"
            string.append((f"{taxon}.{protein}", sequence))
            aliases += [f"{taxon}.{protein}\t{gene}\t{source}" for source in ("Ensembl", "KEGG")]
        self._server.files |= {
            f"{assembly}.pep.all.fa.gz": _fasta(ensembl),
            f"{taxon}.protein.sequences.v11.5.fa.gz": _fasta(string),
            f"{taxon}.protein.aliases.v11.5.txt.gz": gzip.compress("\n".join(aliases).encode()),
        }

    def _publish_swiss_prot(self, entries):
        header = "sp|{0}|{0}_ARATH A protein OS=Arabidopsis thaliana OX=3702 PE=1 SV=1".format
        fasta, archive = _fasta((header(name), one) for name, one in entries.items()), io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz") as tar:
            for name, content in (("uniprot_sprot.dat.gz", b""), ("uniprot_sprot.fasta.gz", fasta)):
                member = tarfile.TarInfo(name)
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
        self._server.files["uniprot_sprot.fasta.gz"] = fasta
        self._server.files["uniprot_sprot-only2023_01.tar.gz"] = archive.getvalue()

    def _publish_models(self, folder):
        prott5 = make_tiny_t5(folder / "prott5")
        torch.save(load_file(prott5 / "model.safetensors"), prott5 / "pytorch_model.bin")
        (prott5 / "model.safetensors").unlink()
        self._server.main = "5" * 40
        self._server.commits = {
            self._server.main: prott5,
            PINNED_REVISIONS["facebook/esm2_t33_650M_UR50D"]: make_tiny_esm(folder / "esm"),
        }

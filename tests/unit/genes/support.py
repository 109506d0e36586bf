import random

from rhizoflow.genes.proteome import read_proteome
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.sequences import AMINO_ACIDS


def protein(seed, length=80):
    return "".join(random.Random(seed).choices(AMINO_ACIDS, k=length))


def proteome_of(folder, headers, gff=None, names=None):
    """Each protein is longer than the one before, and unrelated to it."""
    records = [(header, protein(header, 80 + extra)) for extra, header in enumerate(headers)]
    write_fasta(folder / "proteins.fa", records)
    for name, text in (("annotation", gff), ("names", names)):
        (folder / name).write_text(text or "")
    tables = [folder / "names"] if names else []
    return read_proteome(folder / "proteins.fa", gff and folder / "annotation", tables)


def found(proteome, name):
    isoform, problem = proteome.find(name)
    return isoform.id if isoform else problem

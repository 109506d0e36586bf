"""A wheat-sized job: 300,000 transcripts, their GFF, 5,000 regions, partners and the page.

The genome is made up. Its proteins are real ones with a tenth of their residues changed, so that
they have relatives in the shipped model and are none of its genes.
"""

import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.common import SCRATCH, THREADS, Result
from benchmarks.predict import measured, real_proteomes
from benchmarks.release import released_environment
from rhizoflow.io.tables.results import read_results

CHROMOSOMES = [f"{number}{genome}" for number in range(1, 8) for genome in "ABD"]
GENES = 120_000  # with two or three transcripts each
GENE_SPACING = 117_000  # so that the genome has 14 Gb
EXONS = 5  # as many as keep the GFF under the 500 MB that the baseline reads
REGIONS = 5000
REGION_LENGTH = 1_000_000
CHANGED_RESIDUES = 0.1
OPTIONS = f"wheat.fasta --gff wheat.gff3 --region wheat.bed --partners 5 --threads {THREADS}"

_GENES_A_CHROMOSOME = -(-GENES // len(CHROMOSOMES))


def _changed(sequence: str, random: np.random.Generator) -> str:
    residues = np.frombuffer(sequence.encode(), np.uint8)
    is_changed = random.random(len(residues)) < CHANGED_RESIDUES
    return np.where(is_changed, random.permutation(residues), residues).tobytes().decode()


def _features(gene: str, transcripts: list[str], start: int) -> Iterator[tuple[str, int, int, str]]:
    end = start + 1000 * EXONS
    yield "gene", start, end, f"ID=gene:{gene};biotype=protein_coding;gene_id={gene}"
    for name in transcripts:
        yield "mRNA", start, end, f"ID=transcript:{name};Parent=gene:{gene};transcript_id={name}"
        parent = f"Parent=transcript:{name}"
        yield "five_prime_UTR", start, start + 99, parent
        for number, at in enumerate(range(start, end, 1000), start=1):
            yield "exon", at, at + 400, f"{parent};Name={name}-E{number};rank={number}"
            yield "CDS", at + 100, at + 400, f"ID=CDS:{name};{parent};protein_id={name}"
        yield "three_prime_UTR", end - 99, end, parent


def write_inputs() -> None:
    random = np.random.default_rng(1)
    real = [sequence for proteome in real_proteomes() for sequence in proteome]
    with (SCRATCH / "wheat.fasta").open("w") as fasta, (SCRATCH / "wheat.gff3").open("w") as gff:
        gff.write("##gff-version 3\n")
        for number in range(GENES):
            row, place = divmod(number, _GENES_A_CHROMOSOME)
            chromosome, start = CHROMOSOMES[row], 1 + place * GENE_SPACING
            gene = f"TraesCS{chromosome}02G{100 * place:06}"
            transcripts = [f"{gene}.{isoform + 1}" for isoform in range(2 + number % 2)]
            sequence = _changed(real[number % len(real)], random)
            for lost, name in enumerate(transcripts):
                fasta.write(f">{name}\n{sequence[: len(sequence) - 5 * lost]}\n")
            for kind, first, last, about in _features(gene, transcripts, start):
                gff.write(f"{chromosome}\tIWGSC\t{kind}\t{first}\t{last}\t.\t+\t.\t{about}\n")
    starts = random.integers(0, _GENES_A_CHROMOSOME * GENE_SPACING - 2 * REGION_LENGTH, REGIONS)
    places = enumerate(zip(random.choice(CHROMOSOMES, REGIONS), starts, strict=True))
    lines = (f"{name}\t{start}\t{start + REGION_LENGTH}\tqtl{n}\n" for n, (name, start) in places)
    (SCRATCH / "wheat.bed").write_text("".join(lines))


def _command(name: str) -> list[str]:
    outputs = [SCRATCH / f"{name}.tsv", SCRATCH / f"{name}.html"]
    for path in outputs:
        path.unlink(missing_ok=True)
    command = [sys.executable, "-m", "rhizoflow", "predict", *OPTIONS.split()]
    return [*command, "-o", str(outputs[0]), "--report", str(outputs[1])]


def run() -> Result:
    """In seconds of CPU. The agreement is the share of the baseline's genes that have a row."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    write_inputs()
    before = measured(_command("wheat-before"), released_environment())
    now = measured(_command("wheat"))
    genes_before, genes = (
        read_results(SCRATCH / f"{name}.tsv")["id"] for name in ("wheat-before", "wheat")
    )
    details: dict[str, object] = {
        "genes scored": len(genes),
        "GFF MB": (SCRATCH / "wheat.gff3").stat().st_size // 10**6,
        "peak MB": now.megabytes,
        "baseline peak MB": before.megabytes,
        "wall seconds": now.seconds,
        "baseline wall seconds": before.seconds,
    }
    return Result(before.cpu_seconds, now.cpu_seconds, genes_before.isin(genes).mean(), details)

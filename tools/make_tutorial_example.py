"""Simulate the annotation, GWAS and variants that `rhizoflow example` writes beside its proteins.

python tools/make_tutorial_example.py

The genes keep their chromosome and their order, which their IDs give. All else is made up.
"""

from typing import NamedTuple

import numpy as np

from rhizoflow.io.fasta import read_fasta
from rhizoflow.locations import EXAMPLE_PROTEINS

FOLDER = EXAMPLE_PROTEINS.parent
GENE_SPACING = 25_000  # so that the default window holds about eight genes
MARKER_SPACING = 2_500
PEAK_WIDTH = 12_000
# The gene beside which each peak is planted, and its height as -log10 p.
PEAKS = {"AT1G66470": 11.0, "AT3G54220": 8.5, "AT5G51060": 7.0}
EFFECTS = {
    "intron_variant|MODIFIER": 0.4,
    "synonymous_variant|LOW": 0.3,
    "missense_variant|MODERATE": 0.25,
    "stop_gained|HIGH": 0.05,
}


class Gene(NamedTuple):
    id: str
    chromosome: int
    start: int
    end: int


def simulate_genes(random: np.random.Generator) -> list[Gene]:
    genes: list[Gene] = []
    for record in read_fasta(EXAMPLE_PROTEINS):
        chromosome = int(record.id[2])
        earlier = sum(gene.chromosome == chromosome for gene in genes)
        start = earlier * GENE_SPACING + int(random.integers(5_000, 20_000))
        genes.append(Gene(record.id, chromosome, start, start + 3 * len(record.sequence) + 2))
    return genes


def annotation(genes: list[Gene]) -> list[str]:
    lines = ["##gff-version 3", "# Simulated places of real genes, for Rhizoflow's tutorial."]
    for gene in genes:
        for kind, attributes in (
            ("gene", f"ID={gene.id};biotype=protein_coding"),
            ("mRNA", f"ID={gene.id}.1;Parent={gene.id}"),
        ):
            place = f"{gene.start}\t{gene.end}\t.\t+\t."
            lines.append(f"Chr{gene.chromosome}\tsimulated\t{kind}\t{place}\t{attributes}")
    return lines


def gwas(genes: list[Gene], random: np.random.Generator) -> list[str]:
    """In GAPIT's layout."""
    lines = ["SNP,Chr,Pos,P.value"]
    for chromosome, last_gene in {gene.chromosome: gene for gene in genes}.items():
        positions = np.arange(MARKER_SPACING, last_gene.end, MARKER_SPACING)
        positions += random.integers(0, MARKER_SPACING, len(positions)) - MARKER_SPACING // 2
        heights = -np.log10(random.uniform(size=len(positions)))
        for gene in genes:
            if gene.id in PEAKS and gene.chromosome == chromosome:
                summit = gene.start + random.integers(-GENE_SPACING, GENE_SPACING)
                linkage = np.exp(-np.abs(positions - summit) / PEAK_WIDTH)
                heights += PEAKS[gene.id] * linkage * random.uniform(0.6, 1, len(positions))
        for position, height in zip(positions, heights, strict=True):
            lines.append(f"S{chromosome}_{position},{chromosome},{position},{10**-height:.3g}")
    return lines


def variants(genes: list[Gene], random: np.random.Generator) -> list[str]:
    """As SnpEff annotates them."""
    lines = [
        "##fileformat=VCFv4.2",
        "##source=Simulated for Rhizoflow's tutorial",
        '##INFO=<ID=ANN,Number=.,Type=String,Description="Functional annotations: '
        "'Allele | Annotation | Annotation_Impact | Gene_Name | Gene_ID | Feature_Type | "
        "Feature_ID'\">",
        "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO",
    ]
    for gene in genes:
        if random.uniform() < 0.5:
            effect = random.choice(list(EFFECTS), p=list(EFFECTS.values()))
            position = random.integers(gene.start, gene.end)
            info = f"ANN=T|{effect}|{gene.id}|{gene.id}|transcript|{gene.id}.1"
            lines.append(f"Chr{gene.chromosome}\t{position}\t.\tC\tT\t.\tPASS\t{info}")
    return lines


def main() -> None:
    random = np.random.default_rng(0)
    genes = simulate_genes(random)
    files = {
        "simulated_genes.gff3": annotation(genes),
        "simulated_gwas.csv": gwas(genes, random),
        "simulated_variants.vcf": variants(genes, random),
    }
    for name, lines in files.items():
        (FOLDER / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

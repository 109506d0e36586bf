"""The first half of building a dataset: gather every record, filter, and draw what is drawn."""

from collections.abc import Sequence

from rhizoflow.config.project import Config
from rhizoflow.dataset.expression.proteins import label_by_expression
from rhizoflow.dataset.matching import draw_matched, gene_in
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, NOT_DRAWN, Dataset, Protein
from rhizoflow.dataset.sources import Sources
from rhizoflow.dataset.species import Species, configured_species
from rhizoflow.dataset.splits import rank
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.downloads import Downloads


def collect(config: Config, downloads: Downloads) -> Dataset:
    settings, seed = config.dataset, config.seed
    species = configured_species(settings, downloads)
    with_proteome = [one for one in species if one.settings.proteome]
    with_expression = [one for one in species if one.settings.expression]
    if not settings.positives and not with_expression:
        raise UserError("config.yaml: dataset needs `positives`, or `expression` and `proteome`.")
    if not settings.negatives and not with_proteome:
        raise UserError(
            "config.yaml: dataset needs `negatives`, or a `proteome` to draw them from."
        )

    sources = Sources(species, config.uniprot, downloads)
    proteins = sources.read(settings.positives, 1) + sources.read(settings.negatives, 0)
    check_ids(proteins)
    _assign_species(proteins, with_proteome)
    by_expression = [label_by_expression(one) for one in with_expression]
    proteins += [protein for rows in by_expression for protein in rows]

    lengths = range(settings.min_length, settings.max_length + 1)
    _drop_by_length(proteins, lengths)
    _drop_repeats(proteins)
    positives = [p for p in proteins if p.status == KEPT and p.label]
    population = sum(protein.status in (KEPT, BETWEEN) for protein in proteins)

    each = settings.negatives_per_positive
    for one, rows in zip(with_expression, by_expression, strict=True):
        _thin_negatives(rows, each * sum(p.species == one.name for p in positives), f"{seed}/thin")

    def draw(one: Species, count: int, label: int | None, status: str) -> list[Protein]:
        own = [protein for protein in positives if protein.species == one.name]
        taken = [p for p in proteins if p.label == 1 or p.status != NOT_DRAWN]
        records = draw_matched(one, own, count, taken, lengths, f"{seed}/{status}")
        return [
            Protein(r.id, label, status=status, species=one.name, source="proteome").take(r)
            for r in records
        ]

    if not settings.negatives:
        if strays := [p.id for p in positives if p.species not in {s.name for s in with_proteome}]:
            raise UserError(
                f"No negatives can be matched to {some_of(strays)}: they are in no proteome. "
                "Give their source a `species` that has one."
            )
        for one in with_proteome:
            if one not in with_expression:
                proteins += draw(one, each, 0, KEPT)
                population += len(one.proteome.genes)
                population -= sum(protein.species == one.name for protein in positives)
    for one in with_proteome:
        proteins += draw(one, 1, None, DECOY)
    return Dataset(proteins, len(positives) / max(population, 1), downloads.used)


def check_ids(proteins: Sequence[Protein]) -> None:
    first: dict[str, Protein] = {}
    for protein in proteins:
        if protein.key and (other := first.setdefault(protein.id, protein)).key != protein.key:
            raise UserError(
                f"The ID {protein.id[:60]} names one sequence in {other.source} and another in "
                f"{protein.source}. Give each sequence its own ID."
            )


def _assign_species(proteins: Sequence[Protein], species: Sequence[Species]) -> None:
    """A protein is of the species whose proteome has it. With one species, every positive is."""
    for protein in proteins:
        if protein.key and not protein.species:
            is_assumed = len(species) == 1 and protein.label
            owners = (one.name for one in species if is_assumed or gene_in(one, protein))
            protein.species = next(owners, "")


def _drop_by_length(proteins: Sequence[Protein], lengths: range) -> None:
    for protein in proteins:
        if protein.status in (KEPT, BETWEEN):
            if len(protein.sequence) < lengths.start:
                protein.drop(f"shorter than {lengths.start:,} residues")
            elif len(protein.sequence) >= lengths.stop:
                protein.drop(f"longer than {lengths.stop - 1:,} residues")


def _drop_repeats(proteins: Sequence[Protein]) -> None:
    """Keep one record of each sequence: a positive if there is one, then the first by ID."""
    first: dict[str, Protein] = {}
    usable = (protein for protein in proteins if protein.status in (KEPT, BETWEEN))
    for protein in sorted(usable, key=lambda p: (p.label != 1, p.label is None, p.split, p.id)):
        if (kept := first.setdefault(protein.key, protein)) is not protein:
            contradicts = kept.label == 1 and protein.label == 0
            reason = "same sequence as a positive" if contradicts else "repeated sequence"
            protein.drop(reason, f"same as {kept.id}")


def _thin_negatives(rows: Sequence[Protein], count: int, salt: str) -> None:
    """Keep a uniform sample of an expression table's negatives, and of the genes in between."""
    for status, label in ((KEPT, 0), (BETWEEN, None)):
        own = [protein for protein in rows if (protein.status, protein.label) == (status, label)]
        for protein in sorted(own, key=lambda protein: rank(protein.key, salt))[count:]:
            protein.drop(NOT_DRAWN)

"""The first half of building a dataset: gather every record, filter, and draw what is drawn."""

from collections.abc import Sequence

from rhizoflow.config.project import Config
from rhizoflow.dataset.from_expression import label_species
from rhizoflow.dataset.matching import Matcher
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, NOT_DRAWN, Dataset, Protein
from rhizoflow.dataset.sources import Sources
from rhizoflow.dataset.species import Species, configured_species
from rhizoflow.dataset.splits import rank
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.downloads.addresses import Downloads


def collect(config: Config, downloads: Downloads) -> Dataset:
    settings = config.dataset
    all_species = configured_species(settings, downloads)
    with_proteome = [species for species in all_species if species.settings.proteome]
    with_expression = [species for species in all_species if species.settings.expression]
    if not settings.positives and not with_expression:
        raise UserError("config.yaml: dataset needs `positives`, or `expression` and `proteome`.")
    if not settings.negatives and not with_proteome:
        raise UserError(
            "config.yaml: dataset needs `negatives`, or a `proteome` to draw them from."
        )

    sources = Sources(all_species, config.uniprot, downloads, settings.accept_missing)
    proteins = sources.read(settings.positives, 1) + sources.read(settings.negatives, 0)
    _place_in_proteomes(proteins, with_proteome)
    check_ids(proteins)
    by_expression, readings = label_species(with_expression)
    proteins += [protein for rows in by_expression.values() for protein in rows]

    lengths = range(settings.min_length, settings.max_length + 1)
    _drop_by_length(proteins, lengths)
    _drop_repeats(proteins)
    positives = [protein for protein in proteins if protein.status == KEPT and protein.label]
    population = sum(protein.status in (KEPT, BETWEEN) for protein in proteins)
    matchers = [Matcher(species, positives, lengths, config.seed) for species in with_proteome]

    for matcher in matchers:
        if rows := by_expression.get(matcher.species.name):
            count = settings.negatives_per_positive * len(matcher.positives)
            _thin_negatives(rows, count, f"{config.seed}/thin")
    if not settings.negatives:
        _require_proteomes(positives, with_proteome)
        for matcher in matchers:
            if matcher.species.name not in by_expression:
                proteins += matcher.draw(settings.negatives_per_positive, proteins, KEPT)
                population += len(matcher.species.proteome.genes) - len(matcher.positives)
    for matcher in matchers:
        proteins += matcher.draw(1, proteins, DECOY)
    if config.imports.folders:
        _check_importable(proteins)
    return Dataset(proteins, len(positives) / max(population, 1), downloads.used, readings=readings)


def check_ids(proteins: Sequence[Protein]) -> None:
    """An ID names one sequence in its species."""
    first_of: dict[tuple[str, str], Protein] = {}
    for protein in filter(lambda protein: protein.key, proteins):
        first = first_of.setdefault((protein.species, protein.id), protein)
        if first.key != protein.key:
            raise UserError(
                f"The ID {protein.id[:60]} names one sequence in {first.source} and another in "
                f"{protein.source}. Give each sequence its own ID, or each source its `species`."
            )


def _check_importable(proteins: Sequence[Protein]) -> None:
    """Imported files are named by ID alone, so species must not share one."""
    key_of: dict[str, str] = {}
    for protein in proteins:
        if protein.status == KEPT and key_of.setdefault(protein.id, protein.key) != protein.key:
            raise UserError(
                f"config.yaml: imports finds files by ID, but {protein.id[:60]} names proteins of "
                "two species. Give each species' IDs a prefix."
            )


def _place_in_proteomes(proteins: Sequence[Protein], all_species: Sequence[Species]) -> None:
    """Give each protein the species and the gene that have its sequence, or else its ID."""
    by_name = {species.name: species for species in all_species}
    for protein in filter(lambda protein: protein.key, proteins):
        species = by_name.get(protein.species) if protein.species else _owner(protein, all_species)
        if species:
            protein.species = species.name
            protein.gene = species.gene_of(protein) or protein.gene


def _owner(protein: Protein, all_species: Sequence[Species]) -> Species | None:
    """With one species, every positive is its own."""
    if len(all_species) == 1 and protein.label:
        return all_species[0]
    by_sequence = [species for species in all_species if protein.key in species.genes_by_key]
    if by_sequence:
        return by_sequence[0]
    by_id = [species for species in all_species if species.gene_named(protein.id)]
    return by_id[0] if len(by_id) == 1 else None


def _require_proteomes(positives: Sequence[Protein], with_proteome: Sequence[Species]) -> None:
    names = {species.name for species in with_proteome}
    if strays := [protein.id for protein in positives if protein.species not in names]:
        raise UserError(
            f"No negatives can be matched to {some_of(strays)}: no one proteome has them. "
            "Give their source a `species` that has a proteome."
        )


def _drop_by_length(proteins: Sequence[Protein], lengths: range) -> None:
    for protein in proteins:
        if protein.status in (KEPT, BETWEEN):
            if len(protein.sequence) < lengths.start:
                protein.drop(f"shorter than {lengths.start:,} residues")
            elif len(protein.sequence) >= lengths.stop:
                protein.drop(f"longer than {lengths.stop - 1:,} residues")


def _drop_repeats(proteins: Sequence[Protein]) -> None:
    """Keep one record of each sequence: a positive if there is one, then the first by ID."""

    def preference(protein: Protein) -> tuple[bool, bool, str, str]:
        return protein.label != 1, protein.label is None, protein.split, protein.id

    first_of: dict[str, Protein] = {}
    usable = (protein for protein in proteins if protein.status in (KEPT, BETWEEN))
    for protein in sorted(usable, key=preference):
        kept = first_of.setdefault(protein.key, protein)
        if kept is not protein:
            contradicts = kept.label == 1 and protein.label == 0
            reason = "same sequence as a positive" if contradicts else "repeated sequence"
            protein.drop(reason, f"same as {kept.id}")


def _thin_negatives(rows: Sequence[Protein], count: int, salt: str) -> None:
    """Keep a uniform sample of an expression table's negatives, and of the genes in between."""
    negatives = [protein for protein in rows if protein.status == KEPT and protein.label == 0]
    between = [protein for protein in rows if protein.status == BETWEEN]
    for pool in (negatives, between):
        pool.sort(key=lambda protein: rank(protein.key, salt))
        for protein in pool[count:]:
            protein.drop(NOT_DRAWN)

"""All that the page's scripts read: as many of the best genes as a small page can hold."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import TypedDict

from rhizoflow.genes.loci.regions import Region, chromosome_key, region_name
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.prediction.result import Prediction
from rhizoflow.report.shortlist.entries import entries
from rhizoflow.report.shortlist.entry import ListedGene
from rhizoflow.report.shortlist.opening import positive
from rhizoflow.wording import species_name

MOST_LISTED = 5000
MOST_BYTES = 4_200_000  # of genes and their relatives' names, in a page of under 5 MB
MOST_DRAWN_REGIONS = 200


class DrawnRegion(TypedDict):
    name: str
    start: int
    end: int
    genes: list[int]  # positions in the listing


class Listing(TypedDict):
    tissue: str
    specific: str  # what a call says that a gene is
    scored: int
    genes: list[ListedGene]
    names: dict[str, ReferenceName]  # of reference genes
    species: list[str]
    nearestSpecies: list[str]
    ownTissues: list[dict[str, str | bool]]
    expressionFile: str
    regions: list[DrawnRegion]


def listing_of(prediction: Prediction) -> Listing:
    genes, names = _best_that_fit(prediction)
    relatives, expression = prediction.relatives, prediction.expression
    own_tissues = expression.tissues if expression else []
    return {
        "tissue": prediction.model.tissue,
        "specific": positive(prediction.model),
        "scored": len(prediction.ranked),
        "genes": genes,
        "names": names,
        "species": list(map(species_name, relatives.species if relatives else ())),
        "nearestSpecies": list(map(species_name, relatives.nearest_species if relatives else ())),
        "ownTissues": [{"name": own.name, "isTarget": own.is_target} for own in own_tissues],
        "expressionFile": expression.path.name if expression else "",
        "regions": _drawn(prediction.regions, genes),
    }


def script_json(value: object) -> str:
    """It has no `<`, so no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def _best_that_fit(prediction: Prediction) -> tuple[list[ListedGene], dict[str, ReferenceName]]:
    genes: list[ListedGene] = []
    names: dict[str, ReferenceName] = {}
    size = 0
    for entry in islice(entries(prediction), MOST_LISTED):
        new_names = {
            gene: prediction.reference_names[gene]
            for gene in _reference_genes(entry)
            if gene in prediction.reference_names and gene not in names
        }
        size += len(script_json([entry, new_names]))
        if size > MOST_BYTES and genes:
            break
        genes.append(entry)
        names |= new_names
    return genes, names


def _reference_genes(entry: ListedGene) -> list[str]:
    nearest = [relative.id for species in entry.get("nearest", ()) for relative in species]
    evidences = filter(None, (edge["evidence"] for edge in entry.get("partners", ())))
    for evidence in evidences:
        nearest += [evidence.source_relative, evidence.target_relative]
    return [*nearest, entry.get("measured", ""), entry.get("known", "")]


def _drawn(regions: Sequence[Region], genes: list[ListedGene]) -> list[DrawnRegion]:
    """Those with a listed gene, in the order of their best genes."""
    located: dict[str, list[int]] = {}
    for position, gene in enumerate(genes):
        if regions and "location" in gene:
            located.setdefault(chromosome_key(gene["location"]["chromosome"]), []).append(position)
    drawn: list[DrawnRegion] = []
    for region in dict.fromkeys(regions):
        inside = [
            position
            for position in located.get(chromosome_key(region.chromosome), ())
            if genes[position]["location"]["start"] <= region.end
            and genes[position]["location"]["end"] >= region.start
        ]
        if inside:
            name = region_name(region)
            drawn.append({"name": name, "start": region.start, "end": region.end, "genes": inside})
    return sorted(drawn, key=lambda region: region["genes"][0])[:MOST_DRAWN_REGIONS]

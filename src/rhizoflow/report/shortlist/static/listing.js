// The prediction, unpacked from the arrays in which its bulk travels.

import { byId } from "shortlist/dom.js";

export const FULL_SCORE = 10_000;

/** @type {Listing} */
export const listing = JSON.parse(byId("listing").textContent);
export const { tissue, specific, hasFunctionScore, texts, ownTissues, species } = listing;

/** @type {(row: GeneRow) => Gene} */
function unpacked(row) {
  const [id, description, rank, functionScore, probability, isCalled, basis, ...rest] = row;
  const [chromosome, start, length, strand, extras] = rest;
  const { symbol = "", family = [], nearest = [] } = extras;
  const location = {
    chromosome: texts[chromosome],
    start,
    end: start + length,
    strand: texts[strand],
  };
  return {
    ...extras,
    id,
    referenceId: (extras.isMeasuredItself && extras.measured) || id,
    symbol,
    description: texts[description],
    rank,
    functionScore,
    probability,
    isCalled: Boolean(isCalled),
    basis: texts[basis],
    location: location.chromosome ? location : undefined,
    places: [],
    family: family.map(([measured, specific, percentile], index) => {
      return { species: species[index], measured, specific, percentile };
    }),
    nearest: nearest.flatMap((relatives, index) =>
      relatives.map(([id, match, percentile, isSpecific]) => {
        return { species: listing.nearestSpecies[index], id, match, percentile, isSpecific };
      }),
    ),
  };
}

export const genes = listing.genes.map(unpacked);
export const geneById = new Map(genes.map((gene) => [gene.id, gene]));
export const lacksEvidence = genes.some((gene) => gene.rank !== null && !gene.protein);

export const loci = listing.loci.map(({ genes: members, ranks, distances, ...facts }, number) => {
  /** @type {Locus} */
  const locus = { ...facts, number, places: [] };
  members.forEach((member, index) => {
    const gene = genes[member];
    const place = { gene, locus, rank: ranks[index], distance: distances[index] ?? null };
    locus.places.push(place);
    gene.places.push(place);
  });
  return locus;
});

/** The score that orders genes. @param {Gene} gene */
export const scoreOf = (gene) => (hasFunctionScore ? gene.functionScore : gene.probability);

const names = new Map(Object.entries(listing.names));

/** A reference gene that is also one of the user's has their names too. @param {string} id */
export function referenceName(id) {
  const [symbol, name, accession = ""] = names.get(id) ?? [];
  const own = geneById.get(id);
  return { symbol: symbol || own?.symbol || "", name: name || own?.description || "", accession };
}

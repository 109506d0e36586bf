// The prediction, unpacked from the arrays in which its bulk travels.

import { byId } from "shortlist/dom.js";

/** @type {Listing} */
export const listing = JSON.parse(byId("listing").textContent);
export const { tissue, specific, ownTissues, species, nearestSpecies } = listing;

/** @type {Gene[]} */
export const genes = listing.genes.map(({ family = [], nearest = [], ...rest }) => ({
  ...rest,
  family: family.map(([measured, specific, percentile], index) => {
    return { species: species[index], measured, specific, percentile };
  }),
  nearest: nearest.flatMap((relatives, index) =>
    relatives.map(([id, match, percentile, isSpecific]) => {
      return { species: nearestSpecies[index], id, match, percentile, isSpecific };
    }),
  ),
}));
export const geneById = new Map(genes.map((gene) => [gene.id, gene]));
const names = new Map(Object.entries(listing.names));

/** A reference gene that is also one of the user's has their names, even without UniProt's. @param {string} id */
export function referenceName(id) {
  const own = geneById.get(id);
  const [symbol = "", name = "", accession = ""] = names.get(id) ?? [own?.symbol, own?.description];
  return { symbol, name, accession };
}

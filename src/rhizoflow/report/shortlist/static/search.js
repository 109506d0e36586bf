// What the search box finds.

import { isPresent } from "shortlist/dom.js";
import { referenceName } from "shortlist/listing.js";

/** @param {Gene} gene */
const ownText = ({ id, protein, symbol, synonyms, description, note }) =>
  [id, protein, symbol, synonyms, description, note].join(" ").toLowerCase();

/** @param {Gene} gene */
function textWithRelatives(gene) {
  const ids = [gene.known ?? "", ...gene.nearest.map(({ id }) => id)];
  const names = ids.map(referenceName).map(({ symbol, name }) => [symbol, name]);
  return [ownText(gene), ids, names].join(" ").toLowerCase();
}

/**
 * Words must all occur; commas separate alternatives. Relatives count only if no gene's own text
 * does, so that a gene's name finds that gene alone.
 * @type {(among: Gene[], query: string) => {matching: Gene[], isByRelative: boolean}}
 */
export function search(among, query) {
  const parts = query.toLowerCase().split(",");
  const alternatives = parts.map((part) => part.match(/\S+/g)).filter(isPresent);
  if (!alternatives.length) return { matching: among, isByRelative: false };
  /** @param {string} text */
  const matches = (text) =>
    alternatives.some((words) => words.every((word) => text.includes(word)));
  const direct = among.filter((gene) => matches(ownText(gene)));
  if (direct.length) return { matching: direct, isByRelative: false };
  return { matching: among.filter((gene) => matches(textWithRelatives(gene))), isByRelative: true };
}

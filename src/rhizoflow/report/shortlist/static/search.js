// What the search box finds. Each part of a query gets the first kind of answer that it has.

import { genes, loci, referenceName } from "shortlist/listing.js";
import { descriptionOf, effectName, spanName } from "shortlist/words.js";

// A comma parts a query, unless it groups the digits of a position. So does "; ", but not PHT1;1.
const BETWEEN_PARTS = /,(?!\d{3}\b)|(?<!\d),|;\s/;
// As in AT1G66470.1 and Zm00001eb000010_T001, but not PHT1-9.
const ISOFORM_SUFFIX = /(?<=\d\d)-[a-z]?\d+$/;

/** PHT1;1, PHT1-1 and pht1.1 are one name. @param {string} name */
const keyOf = (name) =>
  name
    .toLowerCase()
    .replaceAll(",", "")
    .replace(/[\s;:._–-]+/g, "-");

/** Made on first use, since a proteome's takes a moment. @type {<T>(items: T[], namesOf: (item: T) => string[]) => (key: string) => T[]} */
function indexOf(items, namesOf) {
  const index = new Map();
  return (key) => {
    for (const item of index.size ? [] : items) {
      for (const name of new Set(namesOf(item).filter(Boolean).map(keyOf))) {
        if (!index.get(name)?.push(item)) index.set(name, [item]);
      }
    }
    return index.get(key) ?? [];
  };
}

/** @param {Gene} gene */
const relativesOf = ({ known = "", nearest, reasons = [] }) =>
  [known, ...nearest.map(({ id }) => id), ...reasons.map(([, id]) => id)].filter(Boolean);

const byGeneId = indexOf(genes, ({ id }) => [id]);
const byName = indexOf(genes, ({ id, symbol }) => [id, symbol]);
const bySynonym = indexOf(genes, ({ protein = "", synonyms = [] }) => [protein, ...synonyms]);
const byLocus = indexOf(loci, (locus) => [locus.name, spanName(locus), locus.lead?.[0] ?? ""]);
const byRelative = indexOf(genes, (gene) =>
  relativesOf(gene).flatMap((id) => [id, referenceName(id).symbol]),
);

/** All that its row can show. @param {Gene} gene */
function ownText(gene) {
  const { id, symbol, synonyms, note, effect, places } = gene;
  const locusNames = places.map(({ locus }) => [locus.name, locus.traits]);
  return [
    id,
    symbol,
    synonyms,
    descriptionOf(gene),
    note,
    effect && effectName(effect),
    locusNames,
  ].join(" ");
}

/** @param {Gene} gene */
function relativesText(gene) {
  const ids = relativesOf(gene);
  return [ids, ids.map(referenceName).map(({ symbol, name }) => [symbol, name])].join(" ");
}

/** Finds the genes in which each word of a part starts some word. @type {(textOf: (gene: Gene) => string) => (part: string) => Gene[]} */
function wordFinder(textOf) {
  /** @type {string[] | undefined} */
  let texts;
  return (part) => {
    const words = part.split(/\s+/).map((word) => word.match(/[\p{L}\d]+/gu)?.join("[\\W_]+"));
    const patterns = words
      .filter(Boolean)
      .map((word) => new RegExp(`(?<![\\p{L}\\d])${word}`, "iu"));
    if (!patterns.length) return [];
    const all = (texts ??= genes.map(textOf));
    return genes.filter((_, index) => patterns.every((pattern) => pattern.test(all[index])));
  };
}

const byWords = wordFinder(ownText);
const byRelativesWords = wordFinder(relativesText);

/** A gene's own symbol wins over another gene's older one. @param {string} part */
function named(part) {
  const key = keyOf(part);
  const tried = [byName(key), bySynonym(key), byGeneId(key.replace(ISOFORM_SUFFIX, ""))];
  return tried.find((found) => found.length) ?? [];
}

/** @type {(part: string) => Answer} */
function answer(part) {
  const key = keyOf(part);
  const places = byLocus(key);
  if (named(part).length) return { part, by: "name", genes: named(part), loci: places };
  if (places.length) {
    const members = places.flatMap((locus) => locus.places.map(({ gene }) => gene));
    return { part, by: "locus", genes: members, loci: places };
  }
  /** @type {[Answer["by"], () => Gene[]][]} */
  const ways = [
    ["relative", () => [key, key.replace(ISOFORM_SUFFIX, "")].flatMap(byRelative)],
    ["words", () => byWords(part)],
    ["relative's words", () => byRelativesWords(part)],
  ];
  for (const [by, find] of ways) {
    const found = [...new Set(find())];
    if (found.length) return { part, by, genes: found, loci: [] };
  }
  return { part, by: "nothing", genes: [], loci: [] };
}

/** @param {string} word */
const isName = (word) =>
  named(word).length + byLocus(keyOf(word)).length + byRelative(keyOf(word)).length > 0;

/** Spaces part names, as in a pasted column, but join the words of a description. @type {(part: string) => Answer[]} */
function answers(part) {
  const words = part.split(/\s+/);
  if (words.length === 1 || isName(part)) return [answer(part)];
  const asOne = words.every(isName) ? undefined : answer(part);
  if (asOne && (asOne.genes.length || !words.some(isName))) return [asOne];
  return words.map(answer);
}

/** @type {(query: string) => Answer[]} */
export function search(query) {
  const parts = query.split(BETWEEN_PARTS).map((part) => part.trim());
  return [...new Set(parts)].filter(Boolean).flatMap(answers);
}

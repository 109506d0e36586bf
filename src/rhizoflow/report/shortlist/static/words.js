// Numbers and names as they are shown.

import { referenceName } from "shortlist/listing.js";

export const whole = new Intl.NumberFormat("en").format;
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string[]} words */
export const series = (words) => new Intl.ListFormat("en-GB").format(words);
/** @param {Named} gene */
export const nameOf = (gene) => gene.symbol || gene.id;
/** @type {(text: string, most: number) => string} */
export const shortened = (text, most) =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;
export const isSame = (first = "", second = "") => first.toUpperCase() === second.toUpperCase();

/** Long IDs differ at their ends, so those are kept. @param {string} name */
export const figureName = (name) =>
  name.length > 16 ? `${name.slice(0, 3)}…${name.slice(-12)}` : name;

/** @param {number} probability */
export function twoDecimals(probability) {
  if (probability < 0.005) return "<0.01";
  return probability >= 0.995 ? ">0.99" : probability.toFixed(2);
}

/** @type {(relatives: Relative[]) => Relative | undefined} */
export const closestOf = (relatives) =>
  relatives.toSorted((first, second) => second.match - first.match)[0];

/** A gene without a description borrows that of its closest named relative, or else just an ID. @param {Gene} gene */
export function descriptionOf({ id: own, description, nearest }) {
  if (description) return description;
  const relative =
    closestOf(nearest.filter(({ id }) => referenceName(id).name)) ??
    closestOf(nearest.filter(({ id }) => !isSame(id, own)));
  if (!relative) return "";
  const { symbol, name } = referenceName(relative.id);
  if (isSame(relative.id, own)) return name;
  return `like ${symbol || relative.id} (${relative.species})${name && `: ${name}`}`;
}

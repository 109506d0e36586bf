// Numbers and names as they are shown.

import { referenceName } from "shortlist/listing.js";

/** A number with all its digits. */
export const whole = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 }).format;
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
export const figureName = (name, most = 22) =>
  name.length > most ? `${name.slice(0, 3)}…${name.slice(4 - most)}` : name;

/** @param {number} score in ten-thousandths */
export function twoDecimals(score) {
  const hundredths = Math.round(score / 100);
  if (hundredths === 0) return "<0.01";
  return hundredths === 100 ? ">0.99" : (hundredths / 100).toFixed(2);
}

/** A percentile, whose best genes differ only in the third decimal. @param {number} score in ten-thousandths */
export function threeDecimals(score) {
  const thousandths = Math.round(score / 10);
  return thousandths === 1000 ? ">0.999" : (thousandths / 1000).toFixed(3);
}

/** The score that orders genes. @param {Gene} gene */
export function scoreText({ functionScore, probability }) {
  if (functionScore !== null) return threeDecimals(functionScore);
  return probability === null ? "" : twoDecimals(probability);
}

/** As in 2.5 × 10⁻⁸. @param {number} p */
export function pValue(p, precision = 2) {
  if (p >= 0.001) return p.toPrecision(precision);
  const [digits, power] = p.toExponential(precision - 1).split("e-");
  return `${digits} × 10⁻${[...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}

/** @param {number | null} count */
export function bases(count) {
  if (count === null) return "";
  if (count < 1000) return `${count} bp`;
  if (count >= 999_500) return `${(count / 1e6).toFixed(1)} Mb`;
  return `${(count / 1000).toFixed(count < 9950 ? 1 : 0)} kb`;
}

/** @param {number | null} distance */
export const fromMarker = (distance) =>
  distance === 0 ? "holds the marker" : bases(distance) && `${bases(distance)} from the marker`;
/** @param {Span} span */
export const spanName = ({ chromosome, start, end }) =>
  `${chromosomeName(chromosome)}:${whole(start)}-${whole(end)}`;
/** @param {string} chromosome */
export const chromosomeName = (chromosome) => chromosome.replace(/^\d+$/, "Chr$&");
/** @param {Effect} effect */
export const effectName = ([term]) => term.replace(/_variant\b/g, "").replaceAll("_", " ");

/** @type {(relatives: Relative[]) => Relative | undefined} */
export const closestOf = (relatives) =>
  relatives.toSorted((first, second) => second.match - first.match)[0];

/** A gene without a description borrows that of its closest named relative, or else just an ID. @param {Gene} gene */
export function descriptionOf({ referenceId: own, description, nearest, rank, note }) {
  if (description || rank === null) return description || (note ?? "");
  const relative =
    closestOf(nearest.filter(({ id }) => referenceName(id).name)) ??
    closestOf(nearest.filter(({ id }) => !isSame(id, own)));
  if (!relative) return "";
  const { symbol, name } = referenceName(relative.id);
  if (isSame(relative.id, own)) return name;
  return `like ${symbol || relative.id} (${relative.species})${name && `: ${name}`}`;
}

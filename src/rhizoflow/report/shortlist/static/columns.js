// The table's columns.

import { html, isPresent } from "shortlist/dom.js";
import { gravity, placeOf } from "shortlist/filters.js";
import * as glyphs from "shortlist/glyphs.js";
import {
  genes,
  hasFunctionScore,
  loci,
  ownTissues,
  species,
  specific,
  tissue,
} from "shortlist/listing.js";
import * as words from "shortlist/words.js";

const LOCUS_STRIDE = 1e6; // more than a locus has genes
const hasAtlas = species.length > 0;
const hasTarget = ownTissues.some(({ isTarget }) => isTarget);
const hasDistances = loci.some(({ lead }) => lead);

/** @param {Gene} gene */
const rankOf = (gene) => (loci.length ? (placeOf(gene)?.rank ?? null) : gene.rank);
/** @param {Gene} gene */
const distanceOf = (gene) => placeOf(gene)?.distance ?? null;
/** @param {Gene} gene */
const lociOf = ({ places }) => places.map(({ locus }) => locus.name).join(", ");

/** The last line repeats the columns that a narrow screen hides. @param {Gene} gene */
function geneCell(gene) {
  const description = words.descriptionOf(gene);
  const names = [html("b", words.nameOf(gene)), " ", gene.symbol && html("span.id", gene.id)];
  const hidden = [
    loci.length > 1 && lociOf(gene),
    words.fromMarker(distanceOf(gene)),
    glyphs.effectTag(gene),
  ]
    .filter(isPresent)
    .map((item) => html("span", item));
  return [
    html("button.opener", { "aria-expanded": "false" }, names, " ", glyphs.knownMark(gene)),
    description && html("div.description", { title: description }, description),
    hidden.length > 0 && html("div.folded", hidden),
  ];
}

/** @param {Gene} gene */
function basisOf({ referenceId: own, basis, measured, nearest }) {
  const twin = !words.isSame(measured, own) && nearest.find(({ id }) => id === measured);
  if (twin) return `from a ${twin.species} gene`.replace(/ a (?=[aeiou])/i, " an ");
  if (basis === "measured") return measured ? "measured" : "from one reference gene";
  return { relatives: "from relatives", composition: "no relative" }[basis];
}

/** @param {Gene} gene */
function probabilityCell(gene) {
  if (gene.probability === null) return hasFunctionScore ? "" : "not scored";
  return [glyphs.scoreMeter(gene.probability, gene.isCalled), html("div.basis", basisOf(gene))];
}

/** The species with a specific member count first, then the share of members. @param {Gene} gene */
function familyKey({ family }) {
  const shares = family.map((members) => members.specific / (members.measured || 1));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return family.length ? shares.filter(Boolean).length + total / (family.length + 1) : null;
}

/** Without a preference for the tissue, the highest value. @param {Gene} gene */
function expressionKey({ preference = null, expression }) {
  if (hasTarget || !expression) return preference;
  return Math.max(...expression.map((value) => value ?? 0));
}

/** @param {Gene} gene */
function locusKey(gene) {
  const place = placeOf(gene);
  return place ? LOCUS_STRIDE * place.locus.number + (place.rank ?? LOCUS_STRIDE - 1) : null;
}

/** @param {Gene} gene */
function positionCell({ location }) {
  if (!location) return "";
  const chromosome = words.chromosomeName(words.shortened(location.chromosome, 16));
  return `${chromosome}: ${(location.start / 1e6).toFixed(3)} Mb`;
}

/** @type {(Column | false)[]} */
const everyColumn = [
  {
    name: "rank",
    title: [html("span.long", "Rank"), html("span.short", "#")],
    key: rankOf,
    cell: (gene) => rankOf(gene)?.toLocaleString("en") ?? "–",
  },
  { name: "gene", title: "Gene", key: words.nameOf, cell: geneCell },
  loci.length > 1 && {
    name: "locus",
    title: "Locus",
    key: locusKey,
    cell: (gene) => html("div", words.shortened(lociOf(gene), 60)),
  },
  hasFunctionScore && {
    name: "function",
    title: "Function",
    key: (gene) => gene.functionScore,
    cell: (gene) => glyphs.scoreMeter(gene.functionScore, false, words.scoreText(gene)),
    isBestHigh: true,
  },
  {
    name: "probability",
    title: hasFunctionScore ? words.capitalised(specific) : "Score",
    key: (gene) => gene.probability,
    cell: probabilityCell,
    isBestHigh: true,
  },
  hasAtlas && {
    name: "family",
    title: "Family",
    below: glyphs.speciesHeadings(),
    key: familyKey,
    cell: glyphs.familyGlyph,
    isBestHigh: true,
  },
  ownTissues.length > 0 && {
    name: "expression",
    title: "Your data",
    key: expressionKey,
    cell: glyphs.expressionGlyph,
    isBestHigh: true,
  },
  genes.some((gene) => gene.effect) && {
    name: "variant",
    title: "Variant",
    key: gravity,
    cell: glyphs.effectTag,
  },
  hasDistances && {
    name: "distance",
    title: "To marker",
    key: distanceOf,
    cell: (gene) => (distanceOf(gene) === 0 ? "inside" : words.bases(distanceOf(gene))),
  },
  !hasDistances &&
    genes.some((gene) => gene.location) && {
      name: "position",
      title: "Position",
      key: ({ location }) => (location ? `${location.chromosome} ${location.start}` : null),
      cell: positionCell,
    },
  !hasAtlas && {
    name: "length",
    title: "Length",
    key: (gene) => gene.length ?? null,
    cell: (gene) => gene.length?.toLocaleString("en"),
  },
  !hasAtlas &&
    genes.some((gene) => gene.note) && {
      name: "note",
      title: "Note",
      key: (gene) => gene.note ?? null,
      cell: (gene) => gene.note,
    },
];
export const columns = everyColumn.filter(isPresent);

export function tableKey() {
  const family = [
    html("span.family", `Family members that are ${specific}:`),
    html("span.family", glyphs.loneDisc(1, 1), "all"),
    html("span.family", glyphs.loneDisc(1, 3), "some"),
    html("span.family", glyphs.loneDisc(0, 1), "none"),
    html("span.family", glyphs.loneDisc(0, 0), "no data"),
  ];
  const own = `Your data: ${tissue} first, then the rest, and the highest value`;
  return [hasAtlas && family, hasTarget && html("span.long.apart", own)];
}

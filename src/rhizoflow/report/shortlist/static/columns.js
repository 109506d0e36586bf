// The table's columns and filters.

import { html, isPresent } from "shortlist/dom.js";
import * as glyphs from "shortlist/glyphs.js";
import { genes, ownTissues, referenceName, species, specific, tissue } from "shortlist/listing.js";
import { descriptionOf, isSame, nameOf, shortened, whole } from "shortlist/words.js";

const BASES = new Map(
  Object.entries({ measured: "Measured", relatives: "Inferred", composition: "No relative" }),
);
const hasAtlas = species.length > 0;

/** @param {Gene} gene */
function geneCell(gene) {
  const description = descriptionOf(gene);
  const names = [html("b", nameOf(gene)), " ", gene.symbol && html("span.id", gene.id)];
  return [
    html("button.opener", { "aria-expanded": "false" }, names, gene.known && glyphs.knownStar()),
    description && html("div.description", { title: description }, description),
  ];
}

/** @param {Gene} gene */
function basisCell({ id: own, basis = "", measured, nearest, known }) {
  const twin = !isSame(measured, own) && nearest.find(({ id }) => id === measured);
  const text = twin ? `Measured in ${twin.species}` : BASES.get(basis);
  if (!known) return text;
  const mark = isSame(known, own)
    ? `known ${tissue} gene`
    : `like ${referenceName(known).symbol || known}`;
  return [text, html("span.known-mark", `★ ${mark}`)];
}

/** The species with a specific member count first, then the share of members. @param {Gene} gene */
function familyKey({ family }) {
  const shares = family.map((members) => members.specific / (members.measured || 1));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.filter(Boolean).length + total / (family.length + 1);
}

/** @param {Gene} gene */
function positionCell({ location }) {
  if (!location) return "";
  const chromosome = shortened(location.chromosome, 16).replace(/^\d+$/, "Chr$&");
  return `${chromosome}: ${(location.start / 1e6).toFixed(3)} Mb`;
}

/** @type {(Column | false)[]} */
const everyColumn = [
  {
    name: "rank",
    title: [html("span.long", "Rank"), html("span.short", "#")],
    key: (gene) => gene.rank,
    cell: (gene) => whole(gene.rank),
  },
  { name: "gene", title: "Gene", key: nameOf, cell: geneCell },
  {
    name: "score",
    title: "Score",
    key: (gene) => -gene.rank,
    cell: glyphs.scoreMeter,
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
  hasAtlas && {
    name: "basis",
    title: "Basis",
    key: ({ basis = "", known }) => 2 * [...BASES.keys()].indexOf(basis) + Number(!known),
    cell: basisCell,
  },
  ownTissues.length > 0 && {
    name: "expression",
    title: "Your data",
    key: (gene) => gene.preference ?? null,
    cell: glyphs.expressionGlyph,
    isBestHigh: true,
  },
  genes.some((gene) => gene.location) && {
    name: "position",
    title: "Position",
    key: ({ location }) => (location ? `${location.chromosome} ${location.start}` : null),
    cell: positionCell,
  },
  !hasAtlas && {
    name: "length",
    title: "Length",
    key: (gene) => gene.length,
    cell: (gene) => whole(gene.length),
  },
  !hasAtlas &&
    genes.some((gene) => gene.note) && {
      name: "note",
      title: "Note",
      key: (gene) => gene.note || null,
      cell: (gene) => gene.note,
    },
];
export const columns = everyColumn.filter(isPresent);

/** @type {Filter[]} */
const everyFilter = [
  { title: "Called", passes: (gene) => gene.isCalled },
  { title: `★ Known ${tissue} gene or relative`, passes: (gene) => gene.known },
];
export const filters = everyFilter.filter(({ passes }) => genes.some(passes));

export function tableKey() {
  const family = [
    html("span", `Family members that are ${specific}:`),
    html("span", glyphs.loneDisc(1, 1), "all"),
    html("span", glyphs.loneDisc(1, 3), "some"),
    html("span", glyphs.loneDisc(0, 1), "none"),
    html("span", glyphs.loneDisc(0, 0), "no data"),
  ];
  const own = `Your data: ${tissue} first, then the rest, and the highest value`;
  const hasTarget = ownTissues.some(({ isTarget }) => isTarget);
  return [hasAtlas && family, hasTarget && html("span.long.apart", own)];
}

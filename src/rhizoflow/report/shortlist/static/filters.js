// The controls that narrow the table: a locus, and boxes to tick.

import { byId, filled, html } from "shortlist/dom.js";
import { genes, loci, specific, tissue } from "shortlist/listing.js";
import { capitalised, shortened } from "shortlist/words.js";

/** The impacts that a variant must reach, gravest first, with what each means. */
export const IMPACTS = new Map([
  ["high", "High-impact variant"],
  ["moderate", "Variant that changes the protein"],
  ["low", "Variant of at least low impact"],
  ["modifier", "Any variant"],
]);

/** 0 is the gravest. @param {Gene} gene */
export const gravity = ({ effect }) => (effect ? [...IMPACTS.keys()].indexOf(effect[1]) : null);

/** @type {(label: string, options: string[]) => HTMLSelectElement} */
function menu(label, options) {
  const items = options.map((text) => html("option", text));
  return filled(
    document.createElement("select"),
    { "aria-label": label, autocomplete: "off" },
    items,
  );
}

const locusMenu = menu("Locus", ["All loci", ...loci.map(({ name }) => shortened(name, 40))]);
const variantMenu = menu("Variant", ["With or without a variant", ...IMPACTS.values()]);

/** @type {[title: string, passes: (gene: Gene) => unknown][]} */
const everyTest = [
  [`★ Known ${tissue} gene or relative`, (gene) => gene.isKnown || gene.known],
  [capitalised(`called ${specific}`), (gene) => gene.isCalled],
];
const boxes = everyTest
  .filter(([, passes]) => genes.some(passes))
  .map(([title, passes]) => {
    const input = filled(document.createElement("input"), {
      type: "checkbox",
      autocomplete: "off",
    });
    return { title, passes, input };
  });

/** @returns {Locus | undefined} */
export const chosenLocus = () => loci[locusMenu.selectedIndex - 1];

/** In the chosen locus, or else in its first. @type {(gene: Gene, locus?: Locus) => Place | undefined} */
export const placeOf = ({ places }, locus = chosenLocus()) =>
  places.find((place) => place.locus === locus) ?? places[0];

/** The filters that are set, each with its name. */
export function activeFilters() {
  const [locus, reach] = [chosenLocus(), variantMenu.selectedIndex];
  /** @type {{title: string, passes: (gene: Gene) => unknown}[]} */
  const active = boxes.filter(({ input }) => input.checked);
  if (locus)
    active.push({ title: locus.name, passes: (gene) => placeOf(gene, locus)?.locus === locus });
  if (reach)
    active.push({ title: variantMenu.value, passes: (gene) => (gravity(gene) ?? reach) < reach });
  return active;
}

/** @param {Locus} [locus] the only filter that is left */
export function clearFilters(locus) {
  for (const { input } of boxes) input.checked = false;
  variantMenu.selectedIndex = 0;
  locusMenu.selectedIndex = locus && loci.length > 1 ? locus.number + 1 : 0;
}

/** @param {() => void} change */
export function startFilters(change) {
  const labels = boxes.map(({ input, title }) => html("label", input, title));
  const menus = [loci.length > 1 && locusMenu, genes.some((gene) => gene.effect) && variantMenu];
  filled(byId("filters"), { change }, menus, labels);
}

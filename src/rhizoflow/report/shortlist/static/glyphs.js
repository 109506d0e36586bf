// The small pictures of a row.

import { html, line, picture, svg } from "shortlist/dom.js";
import {
  FULL_SCORE,
  ownTissues,
  referenceName,
  species,
  specific,
  tissue,
} from "shortlist/listing.js";
import { capitalised, effectName, twoDecimals, whole } from "shortlist/words.js";

const SLOT = 24; // of one species
const LEAST_WEDGE = 0.1; // one member in fifty must still show

/** Filled by the share of a family's members that are specific. @type {(count: number, measured: number, x: number, y: number) => Child} */
function disc(count, measured, x, y) {
  if (!measured) return line("axis", x - 3, y, x + 3, y);
  const radius = 7.5;
  const ring = svg(count ? "circle.ring.some" : "circle.ring", { cx: x, cy: y, r: radius });
  if (!count) return ring;
  const angle = 2 * Math.PI * Math.min(Math.max(count / measured, LEAST_WEDGE), 0.9999);
  const end = `${x + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  const wedge = `M${x} ${y}v${-radius}A${radius} ${radius} 0 ${Number(angle > Math.PI)} 1 ${end}z`;
  return [ring, svg("path.solid", { d: wedge })];
}

/** @type {(count: number, measured: number) => SVGElement} */
export const loneDisc = (count, measured) => picture(18, 18, "", disc(count, measured, 9, 9));

/** @param {Members} members */
export const tally = ({ measured, specific: count }) =>
  measured ? `${count} of ${measured}` : "no data";

/** @param {Gene} gene */
export function familyGlyph({ family }) {
  if (!family.length) return "";
  const labels = family.map((members) => `${capitalised(members.species)}: ${tally(members)}`);
  const discs = family.map(({ specific: count, measured }, index) =>
    svg("g", svg("title", labels[index]), disc(count, measured, (index + 0.5) * SLOT, 10)),
  );
  const label = `${capitalised(specific)} members. ${labels.join("; ")}`;
  return picture(family.length * SLOT, 20, label, { class: "glyph" }, discs);
}

/** Ara for Arabidopsis, and Zma for Zea mays. @param {string} name */
export function abbreviation(name) {
  const [first, second] = name.split(" ");
  return capitalised(second ? first[0] + second.slice(0, 2) : first.slice(0, 3));
}

export function speciesHeadings() {
  const names = species.map((name, index) => {
    const place = { x: (index + 0.5) * SLOT, y: 11 };
    return svg("text.species.middle", place, svg("title", capitalised(name)), abbreviation(name));
  });
  return picture(names.length * SLOT, 14, "", names);
}

/** @param {number | null} score */
export function scoreMeter(score, isCalled = false, text = twoDecimals(score ?? 0)) {
  if (score === null) return "not scored";
  return html(
    isCalled ? "span.scored.called" : "span.scored",
    html("span.number", text),
    html("span.meter", html("span", { style: `width: ${(100 * score) / FULL_SCORE}%` })),
    isCalled && html("span.call", "called"),
  );
}

/** @param {Gene} gene */
export function effectTag({ effect }) {
  if (!effect) return "";
  return html(
    `span.effect.${effect[1]}`,
    { title: `${effect[1]} impact ${effect[2]}` },
    effectName(effect),
  );
}

/** @param {Gene} gene */
export function knownMark({ isKnown, known }) {
  if (isKnown) return html("span.known-mark.itself", `★ known ${tissue} gene`);
  if (!known) return "";
  const title = `Related to a known ${tissue} gene`;
  return html("span.known-mark", { title }, `☆ like ${referenceName(known).symbol || known}`);
}

/** The model's tissue comes first, so that its place tells it apart as well as its colour. @param {(number | null)[]} values */
export function ownLevels(values) {
  const highest = Math.max(...values.map((value) => value ?? 0));
  const shares = values.map((value) => (highest > 0 ? Math.max(value ?? 0, 0) / highest : 0));
  return ownTissues
    .map((own, index) => ({ ...own, value: values[index], share: shares[index] }))
    .sort((first, second) => Number(second.isTarget) - Number(first.isTarget));
}

/** @param {Gene} gene */
export function expressionGlyph({ expression }) {
  if (!expression) return "";
  if (expression.every((value) => value === null)) return html("span.own", "not measured");
  const [most, height, gap] = [84, 22, 5];
  const levels = ownLevels(expression);
  const step = Math.min(12, (most - gap) / levels.length);
  const bars = levels.map(({ isTarget, share }, index) => {
    const size = Math.max(1, share * height);
    const box = { x: index * step + (isTarget ? 0 : gap), y: height - size, width: 0.8 * step };
    return svg(isTarget ? "rect.solid" : "rect.plain", box, { height: size });
  });
  const top = levels.find(({ share }) => share === 1);
  const value = top && whole(top.value ?? 0);
  const label = top ? `Highest in ${top.name}: ${value}` : "No value is above 0";
  const drawing = picture(levels.length * step + gap, height, label, bars);
  return html("span.own", { title: label }, drawing, value);
}

/** @param {string} kind */
export const dotKey = (kind) =>
  picture(12, 16, "", svg(`circle.${kind}`, { cx: 6, cy: 8, r: 4.5 }));

export function knownStar() {
  const label = `Known ${tissue} gene`;
  return html("span.known-mark", { role: "img", "aria-label": label, title: label }, "★");
}

// An opened gene under a user's own model: its residue map and its nearest training proteins.

import { html, line, panel, smallTable, svg } from "shortlist/dom.js";
import { ticks } from "shortlist/figures.js";
import { idLink } from "shortlist/links.js";

const BLOCK = 10; // residues under one position
const STRONGEST_SHADE = 4;
const MARKED_SHADE = 2;

/** @param {number[]} shades */
function residueProfile(shades) {
  const [middle, unit] = [29, 7];
  const reach = STRONGEST_SHADE * unit;
  /** @param {number} sign */
  const steps = (sign) => shades.map((shade) => `V${sign * Math.min(0, -sign * shade) * unit}h1`);
  const area = svg(
    "svg",
    { y: middle - reach, width: "100%", height: 2 * reach },
    { preserveAspectRatio: "none", viewBox: `0 ${-reach} ${shades.length} ${2 * reach}` },
    svg("path.solid", { d: `M0 0${steps(1).join("")}V0z` }),
    svg("path.lowering", { d: `M0 0${steps(-1).join("")}V0z` }),
  );
  const positions = ticks(1, shades.length, 6).map((position) => {
    const x = `${(100 * (position - 0.5)) / shades.length}%`;
    return [line("grid", x, 0, x, 61), svg("text.middle", { x, y: 73 }, position)];
  });
  const access = { role: "img", "aria-label": "Each residue's effect on the score" };
  return svg("svg.profile", access, positions, area, line("axis", 0, middle, "100%", middle));
}

/** @param {{sequence: string, shades: number[]}} residues */
export function residuePanel({ sequence, shades }) {
  const letters = shades.map((shade, index) => {
    const mark = Math.abs(shade) < MARKED_SHADE ? "" : shade > 0 ? ".raised" : ".lowered";
    const title = `${sequence[index]}${index + 1}`;
    return html(`span.shade${shade}${mark}`, { title }, sequence[index]);
  });
  const blocks = [];
  for (let start = 0; start < letters.length; start += BLOCK) {
    blocks.push(html("span", html("small", start + 1), letters.slice(start, start + BLOCK)));
  }
  const note = html(
    "p.aside",
    ["Residues ", html("b.shade2.raised", "raised"), " the score (above the axis) or "],
    [html("b.shade-2.lowered", "lowered"), " it. Effects are smoothed, and scaled for each "],
    "protein. They show what the model used, not a mechanism.",
  );
  const title = "Which residues moved the score";
  return panel(title, residueProfile(shades), html("div.sequence", blocks), note);
}

/** @param {Neighbour[]} neighbours */
export function neighboursPanel(neighbours) {
  const rows = neighbours.map(({ id, isPositive, species, similarity }) => [
    [idLink(id), " ", html("span.name", species)],
    isPositive ? html("span.specific", "positive") : "negative",
    similarity.toFixed(2),
  ]);
  return panel(
    "Nearest in training",
    smallTable([["Protein"], ["Label"], ["Similarity", "figure"]], rows),
    html("p.aside", "Similarity is the cosine between two proteins' features."),
  );
}

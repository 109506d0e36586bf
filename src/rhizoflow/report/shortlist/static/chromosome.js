// The genes of a region, along the chromosome and as high as their scores.

import { line, picture, svg } from "shortlist/dom.js";
import { figure, LETTER_WIDTH, pickable, ticks } from "shortlist/figures.js";
import { dotKey } from "shortlist/glyphs.js";
import { genes, listing, specific } from "shortlist/listing.js";
import { figureName, nameOf } from "shortlist/words.js";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** @type {(first: Box, second: Box) => boolean} */
const overlap = (first, second) =>
  Math.max(first.left, second.left) < Math.min(first.right, second.right) &&
  Math.max(first.top, second.top) < Math.min(first.bottom, second.bottom);

/**
 * Labels the best points, above them or else beside them, where no label or stem is in the way.
 * @type {(points: (Point & {gene: Gene})[], left: number, right: number) => Map<Gene, SVGElement>}
 */
function placeLabels(points, left, right) {
  const labels = new Map();
  const taken = points
    .slice(0, 60)
    .map(({ x, y }) => ({ left: x - 5, right: x + 5, top: y - 5, bottom: Infinity }));
  const most = Math.round((right - left) / 90);
  const wanted = points.filter(({ gene }, index) => gene.isCalled || index < 5).slice(0, most + 1);
  for (const { gene, x, y } of wanted) {
    const text = figureName(nameOf(gene));
    const half = (text.length * LETTER_WIDTH) / 2;
    const above = [0, half - 4, 4 - half].map((shift) => [x + shift, y - 14]);
    const beside = [half + 8, -half - 8].map((shift) => [x + shift, y - 2]);
    const free = [...above, ...beside]
      .map(([x, y]) => ({ left: x - half, right: x + half, top: y - 7, bottom: y + 7 }))
      .find(
        (box) =>
          box.left >= left && box.right <= right && !taken.some((other) => overlap(box, other)),
      );
    if (!free) continue;
    taken.push(free);
    labels.set(gene, svg("text.label.middle", { x: free.left + half, y: free.top + 11 }, text));
  }
  return labels;
}

/** An arrow along its strand. @type {(from: number, to: number, y: number, strand: string) => string} */
function geneOutline(from, to, y, strand) {
  const end = Math.max(to, from + 1);
  const tip = Math.min(4, end - from);
  const [back, front] = [from + (strand === "-" ? tip : 0), end - (strand === "+" ? tip : 0)];
  return `M${from} ${y}L${back} ${y - 4}H${front}L${end} ${y}L${front} ${y + 4}H${back}z`;
}

/** @type {(region: Region, width: number) => HTMLElement} */
export function regionFigure(region, width) {
  const [left, right, top, floor, height] = [44, width - 6, 42, 166, 214];
  const highest = Math.min(1, Math.max(0.1, Math.ceil(genes[0].score * 5) / 5));
  const span = region.end - region.start || 1;
  /** @param {number} base */
  const xOf = (base) =>
    left + (right - left) * Math.min(1, Math.max(0, (base - region.start) / span));
  /** @param {number} score */
  const yOf = (score) => floor - ((floor - top) * score) / highest;
  const points = region.genes.map((position) => {
    const gene = genes[position];
    const { start, end, strand } = /** @type {Span} */ (gene.location);
    const body = geneOutline(xOf(start), xOf(end), floor + (strand === "-" ? 21 : 12), strand);
    return { gene, body, x: (xOf(start) + xOf(end)) / 2, y: yOf(gene.score) };
  });
  const labels = placeLabels(points, left, width);
  const radius = points.length * 5 > width ? 2.2 : 3.5;
  const marks = points.map(({ gene, body, x, y }) => {
    const [stem, fill, dot] = gene.isCalled
      ? ["stem.called", "solid", "solid"]
      : ["stem", "plain", "ring"];
    const shapes = [
      line(stem, x, y, x, floor),
      svg(`path.${fill}`, { d: body }),
      svg(`circle.${dot}`, { cx: x, cy: y, r: gene.isCalled ? radius + 1.8 : radius }),
      svg("circle.target", { cx: x, cy: y, r: 9 }),
    ];
    return pickable(gene, labels.has(gene), svg("g", shapes, labels.get(gene)));
  });
  const levels = ticks(0, highest, 5).map((score) => [
    line(score ? "grid" : "axis", left, yOf(score), right, yOf(score)),
    svg("text.end", { x: left - 7, y: yOf(score) + 4 }, score),
  ]);
  const positions = ticks(region.start, region.end, width / 110).map((base) => {
    const x = xOf(base);
    const label = svg(
      x > width - 30 ? "text.end" : "text.middle",
      { x, y: floor + 45 },
      `${base / 1e6} Mb`,
    );
    return [line("axis", x, floor + 28, x, floor + 33), label];
  });
  const parts = [
    svg("text.title", { y: 13 }, region.name),
    svg("text.middle", { transform: `translate(9 ${(top + floor) / 2}) rotate(-90)` }, "Score"),
    [line("axis", left, floor + 28, right, floor + 28), levels, positions, marks.reverse()],
  ];
  const key = [
    [dotKey("solid"), `called ${specific}`],
    [dotKey("ring"), "not called"],
    genes.length < listing.scored && "Only the listed genes are drawn.",
  ];
  const drawing = picture(width, height, `Scores along ${region.name}`, parts);
  return figure(drawing, region.name, key, `Filled: called ${specific}.`);
}

// The map of a locus: its genes along the chromosome, each as high as its score.

import { filled, line, picture, svg } from "shortlist/dom.js";
import { figure, keyboardStop, ticks } from "shortlist/figures.js";
import { dotKey } from "shortlist/glyphs.js";
import { FULL_SCORE, hasFunctionScore, scoreOf, specific } from "shortlist/listing.js";
import { goTo } from "shortlist/navigation.js";
import { labeller, pickingNearest, verticalAxis } from "shortlist/plots.js";
import { descriptionOf, figureName, nameOf, scoreText, spanName } from "shortlist/words.js";

export const BEST_OF_A_LOCUS = 3;
const SKEWED = 6; // times the median: the best score would press the others flat
const MOST_SPREAD = 500; // genes; more cannot all have a dot of their own
const FARTHEST_SHIFT = 40; // pixels

/** A scale for this locus alone, so that its genes differ. @type {(scores: number[], frame: Box) => {title: string, levels: number[], yOf: (score: number) => number}} */
function scaleOf(scores, { top, bottom }) {
  const name = hasFunctionScore ? "Function score" : "Score";
  const sorted = scores.map((score) => Math.max(score, 1 / FULL_SCORE)).sort((a, b) => a - b);
  const [least, median, most] = [0, 0.5, 1].map(
    (share) => sorted[Math.floor(share * (sorted.length - 1))],
  );
  if (!(most > SKEWED * median)) {
    const highest = Math.min(1, 1.08 * (most || 1));
    const yOf = (score = 0) => bottom - ((bottom - top) * score) / highest;
    return { title: name, levels: ticks(0, highest, 4), yOf };
  }
  const [low, high] = [least / 1.6, Math.min(1, most * 1.2)];
  const factors = high / low > 200 ? [1] : [1, 3];
  const levels = [-4, -3, -2, -1, 0].flatMap((power) =>
    factors.map((factor) => Number(`${factor}e${power}`)),
  );
  const yOf = (score = 0) =>
    bottom - ((bottom - top) * Math.log(Math.max(score, least) / low)) / Math.log(high / low);
  return {
    title: `${name} (log)`,
    levels: levels.filter((level) => level >= least && level <= high),
    yOf,
  };
}

/** Moves a dot aside where it would hide a better one. @type {(dots: Point[], gap: number, frame: Box) => void} */
function spread(dots, gap, { left, right }) {
  if (dots.length > MOST_SPREAD) return;
  dots.forEach((dot, index) => {
    const level = dots.slice(0, index).filter(({ y }) => Math.abs(y - dot.y) < gap);
    for (let step = 0; step <= 2 * FARTHEST_SHIFT; step += 1) {
      const x = dot.x + (step % 2 ? 1 : -1) * Math.ceil(step / 2);
      if (
        x < left ||
        x > right ||
        level.some((other) => Math.hypot(other.x - x, other.y - dot.y) < gap)
      )
        continue;
      dot.x = x;
      return;
    }
  });
}

/** An arrow along its strand. @type {(gene: Gene, from: number, to: number, floor: number) => SVGElement} */
function geneBody(gene, from, to, floor) {
  const strand = gene.location?.strand;
  const [end, y] = [
    Math.max(to, from + (isBroken(gene) ? 6 : 2)),
    floor + (strand === "-" ? 20 : 11),
  ];
  const tip = Math.min(4, end - from);
  const [back, front] = [from + (strand === "-" ? tip : 0), end - (strand === "+" ? tip : 0)];
  const d = `M${from} ${y}L${back} ${y - 4}H${front}L${end} ${y}L${front} ${y + 4}H${back}z`;
  return svg(isBroken(gene) ? "path.broken" : gene.rank === null ? "path.mean" : "path.plain", {
    d,
  });
}

/** @param {Gene} gene */
const isBroken = ({ effect }) => effect?.[1] === "high";

/** @type {(locus: Locus, xOf: (base: number) => number, frame: Box) => Child} */
function positionAxis({ start, end }, xOf, { left, right, bottom }) {
  const y = bottom + 27;
  const positions = ticks(start, end, right / 110).map((base) => {
    const x = xOf(base);
    const label = svg(
      x > right - 24 ? "text.end" : "text.middle",
      { x, y: y + 17 },
      `${base / 1e6} Mb`,
    );
    return [line("axis", x, y, x, y + 5), label];
  });
  return [line("axis", left, y, right, y), positions];
}

/** @param {Locus} locus */
function keyOf({ places, lead }) {
  /** @param {SVGElement} shape */
  const sample = (shape) => picture(14, 16, "", shape);
  const box = { y: 4, width: 14, height: 8 };
  return [
    hasFunctionScore && [dotKey("best"), "the best three"],
    !hasFunctionScore &&
      places.some(({ gene }) => gene.isCalled) && [dotKey("solid"), `called ${specific}`],
    lead && [
      sample(line("marker", 7, 0, 7, 16)),
      lead[3] === null ? "the marker" : "the lead marker",
    ],
    places.some(({ gene }) => isBroken(gene)) && [
      sample(svg("rect.broken", box)),
      "a high-impact variant",
    ],
    places.some(({ rank }) => rank === null) && [
      sample(svg("rect.mean", box)),
      "a gene without a score",
    ],
  ];
}

/** @type {(locus: Locus, width: number) => HTMLElement} */
export function locusMap(locus, width) {
  const frame = { left: 52, right: width - 6, top: 36, bottom: 150 };
  const { left, right, top, bottom } = frame;
  const span = locus.end - locus.start || 1;
  /** @param {number} base */
  const xOf = (base) =>
    left + (right - left) * Math.min(1, Math.max(0, (base - locus.start) / span));
  const scores = locus.places
    .flatMap(({ gene }) => scoreOf(gene) ?? [])
    .map((score) => score / FULL_SCORE);
  const { title, levels, yOf } = scaleOf(scores, frame);
  const dots = locus.places.map((place, index) => {
    const { start = 0, end = 0 } = place.gene.location ?? {};
    const [from, to] = [xOf(start), xOf(end)];
    return {
      ...place,
      from,
      to,
      x: (from + to) / 2,
      y: place.rank === null ? bottom + 15 : yOf(scores[index]),
    };
  });
  const radius = dots.length * 7 > width ? 2.3 : 3.5;
  spread(dots.slice(0, scores.length), 2 * radius + 1, frame);

  const label = labeller(dots, left, width);
  const mostLabels = Math.max(BEST_OF_A_LOCUS, Math.round(width / 110));
  const marks = dots.map((dot, index) => {
    const { gene, rank, from, to, x, y } = dot;
    const score = scoreOf(gene);
    const standing = score === null ? "not scored" : `rank ${rank}, score ${scoreText(gene)}`;
    const text = [nameOf(gene), standing, descriptionOf(gene)].filter(Boolean).join(" · ");
    const open = () => goTo("gene", gene.id);
    const element = svg("g.pick", { "data-gene": gene.id }, geneBody(gene, from, to, bottom));
    if (score === null) return { x, y, element, text, open };
    const isBest = index < BEST_OF_A_LOCUS;
    const isMarked = hasFunctionScore ? isBest : gene.isCalled;
    const kind = !isMarked ? "ring" : hasFunctionScore ? "best" : "solid";
    const name = `${gene.isKnown ? "★ " : ""}${figureName(nameOf(gene))}`;
    const isWanted = (isBest || isMarked || gene.isKnown) && index < mostLabels;
    const written = isWanted && (label(dot, name) || (isBest && label(dot, String(rank))));
    const circle = svg(`circle.${kind}`, { cx: x, cy: y, r: isMarked ? radius + 1.3 : radius });
    filled(element, line("stem", x, y, (from + to) / 2, bottom), circle, written);
    return {
      x,
      y,
      element: filled(element, keyboardStop(Boolean(written), text, open)),
      text,
      open,
    };
  });
  const marker =
    locus.lead && line("marker", xOf(locus.lead[2]), top - 12, xOf(locus.lead[2]), bottom + 27);
  const axes = [verticalAxis(title, levels, yOf, frame), positionAxis(locus, xOf, frame)];
  const drawing = picture(width, bottom + 48, `Scores along ${locus.name}`, axes, marker);
  const filling = hasFunctionScore ? "the best three" : `called ${specific}`;
  const place = [...new Set([locus.name, spanName(locus)])].join(", ");
  return figure(
    pickingNearest(drawing, marks, frame),
    locus.name,
    keyOf(locus),
    `${place}. Filled: ${filling}.`,
  );
}

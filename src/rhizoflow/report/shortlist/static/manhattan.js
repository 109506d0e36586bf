// The GWAS along the genome. Each locus's lead marker opens that locus.

import { line, picture, svg } from "shortlist/dom.js";
import { figure, keyboardStop, LETTER_WIDTH, ticks } from "shortlist/figures.js";
import { dotKey } from "shortlist/glyphs.js";
import { listing, loci } from "shortlist/listing.js";
import { goTo } from "shortlist/navigation.js";
import { labeller, pickingNearest, verticalAxis } from "shortlist/plots.js";
import { figureName, nameOf, pValue } from "shortlist/words.js";

const GAPS = 0.06; // of the width, shared out between the chromosomes
const { tracks, threshold } = listing;

/** @type {(frame: Box) => (chromosome: string, position: number) => number} */
function genomeScale({ left, right }) {
  const total = tracks.reduce((sum, { length }) => sum + length, 0);
  const gap = (GAPS * total) / tracks.length;
  const starts = new Map();
  let end = gap / 2;
  for (const { chromosome, length } of tracks) {
    starts.set(chromosome, end);
    end += length + gap;
  }
  return (chromosome, position) =>
    left + ((right - left) * (starts.get(chromosome) + position)) / (end - gap / 2);
}

/** @param {number} width */
export function manhattanPlot(width) {
  const frame = { left: 52, right: width - 6, top: 34, bottom: 180 };
  const { left, right, top, bottom } = frame;
  const cut = threshold ? -Math.log10(threshold) : 0;
  const leads = loci.map(({ lead }) => -Math.log10(lead?.[3] ?? 1));
  const levels = [...tracks.flatMap(({ heights }) => heights), ...leads];
  const highest = Math.ceil(levels.reduce((first, second) => Math.max(first, second), cut || 1));
  const xOf = genomeScale(frame);
  /** @param {number} height */
  const yOf = (height) => bottom - ((bottom - top) * height) / highest;

  let labelledTo = 0;
  const chromosomes = tracks.map(({ chromosome, length, positions, heights }, number) => {
    // A stroke of no length is a dot, so thousands of them are one element.
    const dots = positions.map((position, index) => {
      return `M${xOf(chromosome, position).toFixed(1)} ${yOf(heights[index]).toFixed(1)}h0`;
    });
    const name = chromosome.replace(/^chr(omosome)?_?0*(?=.)/i, "");
    const [x, half] = [xOf(chromosome, length / 2), (name.length * LETTER_WIDTH) / 2];
    const hasRoom = x - half >= labelledTo && x + half <= width;
    if (hasRoom) labelledTo = x + half + 2;
    const label = hasRoom && svg("text.middle", { x, y: bottom + 16 }, name);
    return [svg(number % 2 ? "path.markers.even" : "path.markers", { d: dots.join("") }), label];
  });

  const peaks = loci.flatMap((locus) => {
    const [, , position = 0, p] = locus.lead ?? [];
    const x = xOf(locus.chromosome, position);
    return p && !Number.isNaN(x) ? [{ locus, p, x, y: yOf(-Math.log10(p)) }] : [];
  });
  const label = labeller(peaks, left, width);
  const marks = peaks.map(({ locus, p, x, y }, index) => {
    const [best] = locus.places;
    const text = `${locus.name} · p = ${pValue(p)}${best?.rank ? ` · best gene ${nameOf(best.gene)}` : ""}`;
    const open = () => goTo("locus", locus.name);
    const written = index < width / 110 && label({ x, y }, figureName(locus.name));
    const shapes = [svg("circle.best", { cx: x, cy: y, r: 4 }), written];
    const element = svg(
      "g.pick",
      { "data-locus": locus.name },
      keyboardStop(Boolean(written), text, open),
      shapes,
    );
    return { x, y, element, text, open };
  });

  const axis = verticalAxis("−log₁₀ p", ticks(0, highest, 5), yOf, frame);
  const rule = cut > 0 && line("marker", left, yOf(cut), right, yOf(cut));
  const drawing = picture(width, bottom + 22, "Manhattan plot", axis, chromosomes, rule);
  const limit = threshold ? `p = ${pValue(threshold, 3)}` : "";
  const key = [
    [dotKey("best"), "a locus's lead marker, which opens it"],
    limit && [picture(20, 16, "", line("marker", 0, 8, 20, 8)), `the threshold, ${limit}`],
    "Chromosomes run from left to right, and dense markers are thinned.",
  ];
  const caption = `Markers by chromosome. Large dots: lead markers.${limit && ` Dashed: ${limit}.`}`;
  return figure(pickingNearest(drawing, marks, frame), "manhattan", key, caption);
}

// What the map of a locus and the Manhattan plot share: an axis, labels, and dots to click.

import { filled, line, svg } from "shortlist/dom.js";
import { shortened } from "shortlist/words.js";

const ON_A_DOT = 7; // pixels; farther away, a label or a gene under the pointer counts first
const NEAR_A_DOT = 30;
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `600 12px ${getComputedStyle(document.body).fontFamily}`; // that of a label

/** @type {(title: string, levels: number[], yOf: (level: number) => number, frame: Box) => Child} */
export function verticalAxis(title, levels, yOf, { left, right, top, bottom }) {
  const rules = levels.map((level) => [
    line("grid", left, yOf(level), right, yOf(level)),
    svg("text.end", { x: left - 7, y: yOf(level) + 4 }, level),
  ]);
  const transform = `translate(9 ${(top + bottom) / 2}) rotate(-90)`;
  return [
    rules,
    line("axis", left, bottom, right, bottom),
    svg("text.middle", { transform }, title),
  ];
}

/** @type {(first: Box, second: Box) => boolean} */
const overlap = (first, second) =>
  Math.max(first.left, second.left) < Math.min(first.right, second.right) &&
  Math.max(first.top, second.top) < Math.min(first.bottom, second.bottom);

/**
 * Gives a function that labels one of the dots, above or else beside it, if there is room.
 * @type {(dots: Point[], left: number, right: number) => (dot: Point, text: string) => Child}
 */
export function labeller(dots, left, right) {
  const taken = dots.map(({ x, y }) => ({ left: x - 4, right: x + 4, top: y - 4, bottom: y + 4 }));
  return ({ x, y }, text) => {
    const half = ruler.measureText(text).width / 2;
    const above = [0, half - 4, 4 - half].map((shift) => [x + shift, y - 14]);
    const beside = [half + 8, -half - 8].map((shift) => [x + shift, y - 1]);
    const free = [...above, ...beside]
      .map(([x, y]) => ({ left: x - half, right: x + half, top: y - 7, bottom: y + 7 }))
      .find(
        (box) =>
          box.left >= left && box.right <= right && !taken.some((other) => overlap(box, other)),
      );
    if (!free) return null;
    taken.push(free);
    return svg("text.label.middle", { x: free.left + half, y: free.top + 11 }, text);
  };
}

/**
 * The dot nearest to the pointer is lit, named in the plot's top line, and opened by a click.
 * @type {(drawing: SVGElement, marks: Mark[], frame: Box) => SVGElement}
 */
export function pickingNearest(drawing, marks, frame) {
  const readout = svg("text.readout", { x: frame.left, y: 11 });
  /** @param {MouseEvent} event */
  function markAt({ clientX, clientY, target }) {
    const toDrawing = /** @type {SVGSVGElement} */ (drawing).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
    const distances = marks.map((mark) => Math.hypot(mark.x - x, mark.y - y));
    const least = distances.reduce((first, second) => Math.min(first, second), Infinity);
    const nearest = least <= NEAR_A_DOT ? marks[distances.indexOf(least)] : undefined;
    const under = marks.find(({ element }) => target instanceof Node && element.contains(target));
    return least <= ON_A_DOT ? nearest : (under ?? nearest);
  }
  /** @param {Mark} [mark] */
  function light(mark) {
    drawing.querySelector(".lit")?.classList.remove("lit");
    mark?.element.classList.add("lit");
    drawing.style.cursor = mark ? "pointer" : "";
    readout.textContent = shortened(mark?.text ?? "", Math.floor((frame.right - frame.left) / 6));
  }
  /** @type {Record<string, (event: MouseEvent) => void>} */
  const listeners = {
    mousemove: (event) => light(markAt(event)),
    mouseleave: () => light(),
    click: (event) => markAt(event)?.open(),
  };
  return filled(drawing, listeners, marks.map(({ element }) => element).reverse(), readout);
}

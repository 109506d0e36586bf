// What the figures share: ticks, a key, stops for the keyboard, and a way to take them to a slide.

import { filled, html, isPresent, svg } from "shortlist/dom.js";

export const LETTER_WIDTH = 7.4;
const CAPTION_HEIGHT = 24;
const SAVED_STYLES =
  /^(fill|stroke|stroke-(width|dasharray|linecap)|font-(family|size|weight)|text-anchor)$/;

/** About `count` round numbers between the two. @type {(low: number, high: number, count: number) => number[]} */
export function ticks(low, high, count) {
  const rough = (high - low) / count || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** Only labelled marks are stops for the keyboard: the table has the rest. @type {(isStop: boolean, label: string, open: () => void) => Attributes} */
export function keyboardStop(isStop, label, open) {
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open();
  };
  if (!isStop) return { "aria-hidden": "true" };
  return { tabindex: 0, role: "button", "aria-label": label, keydown };
}

/** @type {(drawing: SVGElement, name: string, caption: string) => void} */
function saveDrawing(drawing, name, caption) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const originals = drawing.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    for (const property of style) {
      if (SAVED_STYLES.test(property))
        element.setAttribute(property, style.getPropertyValue(property));
    }
    if (element.matches(".label")) element.setAttribute("stroke", "none"); // slides ignore paint-order
    if (element.matches(".readout")) element.remove();
  });
  const { width, height } = copy.viewBox.baseVal;
  const text = svg(
    "text",
    { y: height + 16, "font-family": "sans-serif", "font-size": 11 },
    caption,
  );
  const taller = height + CAPTION_HEIGHT;
  filled(copy, { height: taller, viewBox: `0 0 ${width} ${taller}` }, text);
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  const download = `${name.replace(/\W+/g, "_")}.svg`;
  html("a", { href: URL.createObjectURL(file), download }).click();
}

/** The caption says in words what the key shows, for the saved file. @type {(drawing: SVGElement, name: string, key: Child[], caption: string) => HTMLElement} */
export function figure(drawing, name, key, caption) {
  const items = key.filter(isPresent).map((item) => html("span", item));
  const save = html(
    "button.save",
    { click: () => saveDrawing(drawing, name, caption) },
    "Save as SVG",
  );
  drawing.setAttribute("role", "group");
  return html("figure", drawing, html("figcaption", html("p.key", items), save));
}

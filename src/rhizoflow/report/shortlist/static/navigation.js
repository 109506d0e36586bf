// A gene or a locus has an address, so that the browser's Back button undoes a jump.

import { html } from "shortlist/dom.js";

/** @typedef {"gene" | "locus" | "genes-of"} Kind */

/** @type {Map<string, (name: string) => void>} */
const handlers = new Map();
let followed = "";

/** @type {(kind: Kind, handler: (name: string) => void) => void} */
export function onVisit(kind, handler) {
  handlers.set(kind, handler);
}

export function followAddress() {
  followed = location.hash;
  for (const [kind, name] of new URLSearchParams(followed.slice(1))) handlers.get(kind)?.(name);
}

/** @type {(kind: Kind, name: string) => void} */
export function goTo(kind, name) {
  location.hash = new URLSearchParams({ [kind]: name }).toString();
  followAddress();
}

/** @type {(kind: Kind, name: string, ...children: Child[]) => HTMLElement} */
export const jump = (kind, name, ...children) =>
  html("button.jump", { click: () => goTo(kind, name) }, children);

addEventListener("hashchange", () => location.hash !== followed && followAddress());

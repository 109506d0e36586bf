// Sorting, searching and opening. Only the rows on show exist, so a proteome sorts at once.

import { columns, filters, tableKey } from "shortlist/columns.js";
import { byId, filled, html } from "shortlist/dom.js";
import { evidenceOf } from "shortlist/evidence.js";
import { genes, listing } from "shortlist/listing.js";
import { search } from "shortlist/search.js";
import { whole } from "shortlist/words.js";

const FIRST_ROWS = genes.length > 25 ? 15 : 25;
const MORE_ROWS = 100;
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const collator = new Intl.Collator("en", { numeric: true });
const view = { sorted: genes, matching: genes, shown: FIRST_ROWS, isByRelative: false };
/** @type {Set<Gene>} */
const opened = new Set();
/** @type {Map<Gene, HTMLElement>} */
const rowByGene = new Map();

const filterBoxes = () => [...byId("filters").querySelectorAll("input")];
/** @param {Gene} gene */
const openerOf = (gene) => rowByGene.get(gene)?.querySelector("button");

/** @type {(gene: Gene, isOpen: boolean) => void} */
function setOpen(gene, isOpen) {
  const row = /** @type {HTMLElement} */ (rowByGene.get(gene));
  if (row.classList.contains("open")) row.nextElementSibling?.remove();
  // A span over hidden columns would bring them back.
  const colspan = [...byId("headings").querySelectorAll("th")].filter(
    (th) => th.offsetParent,
  ).length;
  if (isOpen) row.after(html("tr.evidence", html("td", { colspan }, evidenceOf(gene))));
  opened[isOpen ? "add" : "delete"](gene);
  row.classList.toggle("open", isOpen);
  openerOf(gene)?.setAttribute("aria-expanded", String(isOpen));
}

/** @param {Gene} gene */
function geneRow(gene) {
  /** @param {MouseEvent} event */
  const click = ({ detail, target }) => {
    const isOnButton = target instanceof Element && target.closest("button");
    const isSelectingText = detail > 0 && !getSelection()?.isCollapsed && !isOnButton;
    if (!isSelectingText) setOpen(gene, !opened.has(gene));
  };
  const cells = columns.map(({ name, cell }) => html(`td.${name}`, cell(gene)));
  return html("tr.row", { click }, cells);
}

export function drawRows(count = view.shown) {
  const { matching } = view;
  const shown = matching.slice(0, Math.max(count, view.shown));
  rowByGene.clear();
  for (const gene of shown) rowByGene.set(gene, geneRow(gene));
  byId("rows").replaceChildren(...rowByGene.values());
  for (const gene of shown) if (opened.has(gene)) setOpen(gene, true);

  const rest = matching.length - shown.length;
  const isPartial = genes.length < listing.scored;
  let among = isPartial ? " listed" : "";
  if (matching.length < genes.length) among = " matching";
  if (view.isByRelative && matching.length) among = " with a matching relative";
  byId("count").textContent = `${whole(shown.length)} of ${whole(matching.length)}${among}`;
  byId("more").hidden = !rest;
  byId("more").textContent = rest > MORE_ROWS ? `Show ${MORE_ROWS} more` : `Show the last ${rest}`;
  byId("nothing").hidden = matching.length > 0;
  byId("nothing").textContent = isPartial
    ? `None of the best ${whole(genes.length)} matches. The table file has all ${whole(listing.scored)}.`
    : "No scored gene matches.";
}

function applySearch() {
  const ticked = filters.filter((_, index) => filterBoxes()[index].checked);
  const passing = view.sorted.filter((gene) => ticked.every(({ passes }) => passes(gene)));
  Object.assign(view, search(passing, searchBox.value));
  drawRows();
}

/** @type {(column: Column, heading: HTMLElement) => void} */
function sortBy(column, heading) {
  const before = heading.getAttribute("aria-sort");
  const isDescending = before ? before === "ascending" : Boolean(column.isBestHigh);
  for (const other of byId("headings").children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
  const keyed = genes.map((gene) => ({ gene, key: column.key(gene) }));
  keyed.sort(({ key: first }, { key: second }) => {
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const difference =
      typeof first === "string" ? collator.compare(first, `${second}`) : first - Number(second);
    return isDescending ? -difference : difference;
  });
  view.sorted = keyed.map(({ gene }) => gene);
  applySearch();
}

/** Opens a gene from a figure or a list of partners, whatever the table shows. @param {Gene} gene */
export function reveal(gene) {
  if (!rowByGene.has(gene)) {
    for (const box of filterBoxes()) box.checked = false;
    searchBox.value = view.sorted.indexOf(gene) < view.shown + MORE_ROWS ? "" : gene.id;
    applySearch();
    view.shown = Math.max(view.shown, view.matching.indexOf(gene) + 1);
    drawRows();
  }
  setOpen(gene, true);
  openerOf(gene)?.focus({ preventScroll: true });
  openerOf(gene)?.scrollIntoView({ block: "start" });
}

/** @param {KeyboardEvent} event */
function keydown(event) {
  const target = /** @type {Element} */ (event.target);
  const row = target.closest(".row") ?? target.closest(".evidence")?.previousElementSibling;
  const position = [...rowByGene.values()].findIndex((other) => other === row);
  const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
  if (step === undefined || (position < 0 && step < 1)) return;
  event.preventDefault();
  if (step === 0) setOpen(view.matching[position], false);
  const next = position + step < 0 ? searchBox : openerOf(view.matching[position + step]);
  (next ?? byId("more")).focus();
}

function showMore() {
  const firstNew = view.matching[view.shown];
  view.shown += MORE_ROWS;
  drawRows();
  openerOf(firstNew)?.focus({ preventScroll: true });
}

export function startTable() {
  for (const column of columns) {
    const heading = html(`th.${column.name}`, { scope: "col" });
    const button = html("button", { click: () => sortBy(column, heading) }, column.title);
    byId("headings").append(filled(heading, button, column.below));
  }
  byId("headings").children[0].setAttribute("aria-sort", "ascending");
  const box = { type: "checkbox", autocomplete: "off", change: applySearch };
  for (const { title } of filters) byId("filters").append(html("label", html("input", box), title));
  filled(byId("key"), tableKey());
  filled(searchBox, { input: applySearch, keydown });
  filled(byId("more"), { click: showMore });
  filled(byId("rows"), { keydown });
  applySearch();
}

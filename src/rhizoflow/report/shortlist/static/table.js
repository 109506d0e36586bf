// Sorting, searching and opening. Only the rows on show exist, so a proteome sorts at once.

import { answerLines } from "shortlist/answers.js";
import { columns, tableKey } from "shortlist/columns.js";
import { byId, filled, html } from "shortlist/dom.js";
import { evidenceOf } from "shortlist/evidence.js";
import { activeFilters, chosenLocus, clearFilters, startFilters } from "shortlist/filters.js";
import { geneById, genes, loci } from "shortlist/listing.js";
import { onVisit } from "shortlist/navigation.js";
import { search } from "shortlist/search.js";
import { counted, whole } from "shortlist/words.js";

const FIRST_ROWS = genes.length > 25 ? 15 : 25;
const MORE_ROWS = 100;
const CROWDED = 8; // columns
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const collator = new Intl.Collator("en", { numeric: true });
const order = {
  column: columns.find(({ name }) => name === "locus") ?? columns[0],
  isDescending: false,
};
const view = { sorted: genes, matching: genes, shown: FIRST_ROWS };
/** @type {Set<Gene>} */
const opened = new Set();
/** @type {Map<Gene, HTMLElement>} */
const rowByGene = new Map();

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
  return html(gene.rank === null ? "tr.row.unscored" : "tr.row", { click }, cells);
}

export function drawRows(atLeast = 0) {
  const { matching } = view;
  const shown = matching.slice(0, Math.max(atLeast, view.shown));
  rowByGene.clear();
  for (const gene of shown) rowByGene.set(gene, geneRow(gene));
  byId("rows").replaceChildren(...rowByGene.values());
  for (const gene of shown) if (opened.has(gene)) setOpen(gene, true);

  const rest = matching.length - shown.length;
  const narrowing = [
    searchBox.value.trim() && "matching",
    ...activeFilters().map(({ title }) => title),
  ];
  const among = narrowing.filter(Boolean).join("; ");
  const count = `${rest ? `${whole(shown.length)} of ` : ""}${counted(matching.length, "gene")}`;
  byId("count").replaceChildren(count, html("span.paper", among && ` (${among})`));
  byId("more").hidden = !rest;
  byId("more").textContent = rest > MORE_ROWS ? `Show ${MORE_ROWS} more` : `Show the last ${rest}`;
}

function narrow() {
  const filters = activeFilters();
  /** @param {Gene} gene */
  const passes = (gene) => filters.every((filter) => filter.passes(gene));
  const answers = search(searchBox.value);
  const found = new Set(answers.flatMap((answer) => answer.genes));
  view.matching = view.sorted.filter(
    (gene) => (!answers.length || found.has(gene)) && passes(gene),
  );
  if (chosenLocus()) view.shown = Math.max(view.shown, Math.min(view.matching.length, MORE_ROWS));
  const showAll = () => {
    clearFilters();
    sort();
  };
  byId("answers").replaceChildren(...answerLines(answers, passes, showAll));
  drawRows();
}

/** A gene's rank depends on the chosen locus, so a change of filter sorts again. */
function sort() {
  const { column, isDescending } = order;
  columns.forEach((other, index) => {
    const direction = isDescending ? "descending" : "ascending";
    byId("headings").children[index].ariaSort = other === column ? direction : null;
  });
  const keyed = genes.map((gene) => ({ gene, key: column.key(gene) }));
  keyed.sort(({ key: first }, { key: second }) => {
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const difference =
      typeof first === "string" ? collator.compare(first, `${second}`) : first - Number(second);
    return isDescending ? -difference : difference;
  });
  view.sorted = keyed.map(({ gene }) => gene);
  view.shown = FIRST_ROWS;
  narrow();
}

/** @param {Column} column */
function sortBy(column) {
  order.isDescending = column === order.column ? !order.isDescending : Boolean(column.isBestHigh);
  order.column = column;
  sort();
}

/** @param {Locus} [locus] */
function showOnly(locus) {
  clearFilters(locus);
  searchBox.value = "";
  sort();
}

/** Opens a gene among the others of its locus, whatever the table showed. @param {Gene} [gene] */
function reveal(gene) {
  if (!gene) return;
  if (!rowByGene.has(gene)) {
    showOnly(gene.places[0]?.locus);
    const position = view.matching.indexOf(gene);
    if (position < view.shown + MORE_ROWS) view.shown = Math.max(view.shown, position + 1);
    else searchBox.value = gene.id;
    narrow();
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
  const headings = columns.map((column) => {
    const button = html("button", { click: () => sortBy(column) }, column.title);
    return html(`th.${column.name}`, { scope: "col" }, button, column.below);
  });
  filled(byId("headings"), headings);
  byId("ranking").classList.toggle("crowded", columns.length >= CROWDED);
  filled(byId("key"), tableKey());
  filled(searchBox, { input: narrow, keydown });
  filled(byId("more"), { click: showMore });
  filled(byId("rows"), { keydown });
  startFilters(sort);
  onVisit("gene", (id) => reveal(geneById.get(id)));
  onVisit("genes-of", (name) => {
    showOnly(loci.find((locus) => locus.name === name));
    byId("ranking").scrollIntoView();
  });
  sort();
}

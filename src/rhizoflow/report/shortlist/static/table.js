// Sorting, searching and opening. Only the rows on show exist, so a proteome sorts at once.

const FIRST_ROWS = genes.length > 25 ? 15 : 25;
const MORE_ROWS = 100;
const body = document.querySelector("#shortlist tbody");
const collator = new Intl.Collator("en", { numeric: true });
const view = {
  sorted: genes,
  matching: genes,
  shown: FIRST_ROWS,
  filters: new Set(),
  open: new Set(),
};
const rowByGene = new Map();

function evidenceRow(gene) {
  // A span over hidden columns would bring them back.
  const span = [...document.querySelectorAll("#shortlist > thead th")].filter(
    (th) => th.offsetParent,
  );
  return html("tr", { class: "evidence" }, html("td", { colspan: span.length }, evidenceOf(gene)));
}

function setOpen(gene, isOpen) {
  const row = rowByGene.get(gene);
  if (row.classList.contains("open")) row.nextElementSibling.remove();
  if (isOpen) row.after(evidenceRow(gene));
  view.open[isOpen ? "add" : "delete"](gene);
  row.classList.toggle("open", isOpen);
  row.querySelector(".opener").setAttribute("aria-expanded", isOpen);
}

function geneRow(gene) {
  const toggle = (event) => {
    const isSelectingText =
      event.detail > 0 && !getSelection().isCollapsed && !event.target.closest("button");
    if (!isSelectingText) setOpen(gene, !view.open.has(gene));
  };
  const cells = columns.map(({ name, cell }) => html("td", { class: name }, cell(gene)));
  return html("tr", { class: "row", click: toggle }, cells);
}

function drawRows() {
  const { matching } = view;
  const shown = matching.slice(0, view.shown);
  rowByGene.clear();
  for (const gene of shown) rowByGene.set(gene, geneRow(gene));
  body.replaceChildren(...rowByGene.values());
  for (const gene of shown) if (view.open.has(gene)) setOpen(gene, true);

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
  const passing = view.sorted.filter((gene) =>
    [...view.filters].every(({ passes }) => passes(gene)),
  );
  Object.assign(view, search(passing, byId("search").value));
  drawRows();
}

function sortBy(column, heading) {
  const before = heading.getAttribute("aria-sort");
  const isDescending = before ? before === "ascending" : Boolean(column.isBestHigh);
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
  const order = (first, second) => {
    if (first === null || second === null) return (first === null) - (second === null);
    const difference = typeof first === "string" ? collator.compare(first, second) : first - second;
    return isDescending ? -difference : difference;
  };
  const keyed = genes.map((gene) => ({ gene, key: column.key(gene) }));
  view.sorted = keyed.sort((first, second) => order(first.key, second.key)).map(({ gene }) => gene);
  applySearch();
}

// Opens a gene from a figure or a list of partners, whatever the table shows.
function reveal(gene) {
  if (!rowByGene.has(gene)) {
    const position = view.sorted.indexOf(gene);
    for (const box of byId("filters").querySelectorAll("input")) box.checked = false;
    view.filters.clear();
    byId("search").value = position < view.shown + MORE_ROWS ? "" : gene.id;
    applySearch();
    view.shown = Math.max(view.shown, view.matching.indexOf(gene) + 1);
    drawRows();
  }
  setOpen(gene, true);
  const opener = rowByGene.get(gene).querySelector(".opener");
  opener.focus({ preventScroll: true });
  opener.scrollIntoView({ block: "start" });
}

function onTableKey(event) {
  const row =
    event.target.closest(".row") ?? event.target.closest(".evidence")?.previousElementSibling;
  const shown = [...rowByGene.keys()];
  const position = [...rowByGene.values()].indexOf(row);
  const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
  if (step === undefined || (position < 0 && step < 1)) return;
  event.preventDefault();
  if (step === 0) setOpen(shown[position], false);
  const next =
    position + step < 0
      ? byId("search")
      : rowByGene.get(shown[position + step])?.querySelector(".opener");
  (next ?? byId("more")).focus();
}

function showMore() {
  const firstNew = view.matching[view.shown];
  view.shown += MORE_ROWS;
  drawRows();
  rowByGene.get(firstNew).querySelector(".opener").focus({ preventScroll: true });
}

function filterBox(filter) {
  const change = (event) => {
    view.filters[event.target.checked ? "add" : "delete"](filter);
    applySearch();
  };
  return html(
    "label",
    {},
    html("input", { type: "checkbox", autocomplete: "off", change }),
    filter.title,
  );
}

function startTable() {
  const headings = columns.map((column, index) =>
    html(
      "th",
      { scope: "col", class: column.name, "aria-sort": index === 0 && "ascending" },
      html(
        "button",
        { click: (event) => sortBy(column, event.target.closest("th")) },
        column.title,
      ),
      column.below,
    ),
  );
  document.querySelector("#shortlist thead").append(html("tr", {}, headings));
  filled(byId("filters"), {}, filters.map(filterBox));
  filled(byId("key"), {}, tableKey());
  filled(byId("search"), { input: applySearch, keydown: onTableKey }, []);
  filled(byId("more"), { click: showMore }, []);
  body.addEventListener("keydown", onTableKey);
  applySearch();
}

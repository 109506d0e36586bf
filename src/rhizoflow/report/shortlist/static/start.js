// Draws the page, and again when its width changes.

import { regionFigure } from "shortlist/chromosome.js";
import { columns } from "shortlist/columns.js";
import { byId } from "shortlist/dom.js";
import { listing } from "shortlist/listing.js";
import { networkFigure } from "shortlist/network.js";
import { drawRows, startTable } from "shortlist/table.js";
import { counted } from "shortlist/words.js";

const PRINTED_ROWS = 100;
let drawnRegions = 3;
let width = byId("ranking").clientWidth;

function drawFigures() {
  byId("network")?.replaceChildren(networkFigure(width));
  if (!byId("regions")) return;
  const regions = listing.regions.slice(0, drawnRegions);
  byId("regions").replaceChildren(...regions.map((region) => regionFigure(region, width)));
  const rest = listing.regions.length - regions.length;
  byId("all-regions").hidden = !rest;
  byId("all-regions").textContent = `Draw ${counted(rest, "more region")}, with lower scores`;
}

async function copyMethods() {
  getSelection()?.selectAllChildren(byId("to-paste"));
  try {
    await navigator.clipboard.writeText(byId("to-paste").innerText);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Selected: now copy it";
  }
}

startTable();
drawFigures();
byId("copy").addEventListener("click", copyMethods);
byId("all-regions")?.addEventListener("click", () => {
  drawnRegions = Infinity;
  drawFigures();
});

addEventListener("keydown", (event) => {
  const isShortcut = event.key === "/" && !event.ctrlKey && !event.metaKey;
  if (!isShortcut || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});

addEventListener("resize", () => {
  if (byId("ranking").clientWidth === width) return;
  width = byId("ranking").clientWidth;
  drawFigures();
  drawRows();
});

// Paper has no button for more rows, and shows every column.
addEventListener("beforeprint", () => {
  drawRows(PRINTED_ROWS);
  for (const cell of document.querySelectorAll(".evidence > td")) {
    cell.setAttribute("colspan", String(columns.length));
  }
});
addEventListener("afterprint", () => drawRows());

// Draws the page, and again when its width changes.

import { columns } from "shortlist/columns.js";
import { byId, filled, html } from "shortlist/dom.js";
import { lacksEvidence, listing } from "shortlist/listing.js";
import { drawLoci, startLoci } from "shortlist/loci.js";
import { followAddress } from "shortlist/navigation.js";
import { networkFigure } from "shortlist/network.js";
import { drawRows, startTable } from "shortlist/table.js";
import { whole } from "shortlist/words.js";

const PRINTED_ROWS = 200;
const PRINTED_WIDTH = 1030; // what a sheet of A4 holds at the stylesheet's zoom
let width = byId("ranking").clientWidth;
let isPrinting = false;

function drawFigures() {
  const room = isPrinting ? PRINTED_WIDTH : width;
  drawLoci(room, isPrinting);
  byId("network")?.replaceChildren(networkFigure(room));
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

startLoci();
drawFigures();
startTable();
filled(
  byId("limits"),
  lacksEvidence &&
    `Every gene is listed, and the best ${whole(listing.withEvidence)} have their evidence on this page. `,
  listing.lacksNames && [
    "To see the relatives' names beside their IDs, run ",
    html("code", "rhizoflow fetch"),
    " once and predict again.",
  ],
);
followAddress();
byId("copy").addEventListener("click", copyMethods);

addEventListener("keydown", (event) => {
  const isShortcut = event.key === "/" && !event.ctrlKey && !event.metaKey;
  if (!isShortcut || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});

addEventListener("resize", () => {
  if (isPrinting || byId("ranking").clientWidth === width) return;
  width = byId("ranking").clientWidth;
  drawFigures();
  drawRows();
});

// Paper has no button for more rows or loci, and shows every column.
addEventListener("beforeprint", () => {
  isPrinting = true;
  drawFigures();
  drawRows(PRINTED_ROWS);
  for (const cell of document.querySelectorAll(".evidence > td")) {
    cell.setAttribute("colspan", String(columns.length));
  }
});
addEventListener("afterprint", () => {
  isPrinting = false;
  drawFigures();
  drawRows();
});

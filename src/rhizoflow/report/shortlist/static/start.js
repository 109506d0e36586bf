// Draws the page, and again when its width changes.

const PRINTED_ROWS = 100;

function drawFigures() {
  if (byId("regions")) drawRegions();
  if (byId("network")) drawNetwork();
}

async function copyMethods() {
  getSelection().selectAllChildren(byId("to-paste"));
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
  drawnRegions = listing.regions.length;
  drawRegions();
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search") || event.ctrlKey || event.metaKey)
    return;
  event.preventDefault();
  byId("search").focus();
});

let drawnWidth = document.body.clientWidth;
let redrawing;
addEventListener("resize", () => {
  clearTimeout(redrawing);
  redrawing = setTimeout(() => {
    if (document.body.clientWidth === drawnWidth) return;
    drawnWidth = document.body.clientWidth;
    drawFigures();
    drawRows();
  }, 100);
});

// Paper has no button for more rows, and shows every column.
let shownOnScreen;
addEventListener("beforeprint", () => {
  shownOnScreen = view.shown;
  view.shown = Math.max(view.shown, PRINTED_ROWS);
  drawRows();
  for (const cell of body.querySelectorAll(".evidence > td")) cell.colSpan = columns.length;
});
addEventListener("afterprint", () => {
  view.shown = shownOnScreen;
  drawRows();
});

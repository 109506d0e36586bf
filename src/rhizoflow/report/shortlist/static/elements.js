// The listing, and the only way in which it reaches the page: as text nodes and attribute values.

const listing = JSON.parse(document.getElementById("listing").textContent);
const { genes, tissue } = listing;

for (const gene of genes) {
  gene.family = gene.family?.map(([measured, specific, percentile], index) => ({
    species: listing.species[index],
    measured,
    specific,
    percentile,
  }));
  gene.nearest = gene.nearest?.flatMap((relatives, index) =>
    relatives.map(([id, match, percentile, isSpecific]) => ({
      species: listing.nearestSpecies[index],
      id,
      match,
      percentile,
      isSpecific,
    })),
  );
  for (const edge of gene.partners ?? []) {
    const [sourceRelative, targetRelative, interactions] = edge.evidence ?? [];
    edge.evidence &&= { sourceRelative, targetRelative, interactions };
  }
  if (gene.location) {
    const [chromosome, start, end, strand] = gene.location;
    gene.location = { chromosome, start, end, strand };
  }
}
const geneById = new Map(genes.map((gene) => [gene.id, gene]));
const ownTissues = listing.ownTissues.map(([name, isTarget]) => ({ name, isTarget }));
const referenceNames = new Map(
  Object.entries(listing.names).map(([id, [symbol, name, accession]]) => [
    id,
    { symbol, name, accession },
  ]),
);

// A reference gene that is also one of the user's has their names for it, even without UniProt's.
for (const { id, symbol, description } of genes) {
  if (description && !referenceNames.has(id)) referenceNames.set(id, { symbol, name: description });
}

const byId = (id) => document.getElementById(id);
const isPresent = (value) =>
  value !== null && value !== undefined && value !== false && value !== "";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(isPresent));
  return element;
}

// An attribute whose value is a function listens to the event of that name.
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Without a label, it is decoration beside a text that says the same.
function picture(width, height, label, ...children) {
  const access = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...access }, children);
}

function panel(title, isWide, ...children) {
  return html(
    "section",
    { class: isWide ? "panel wide" : "panel" },
    html("h3", {}, title),
    children,
  );
}

// Each heading is its text and its class.
function smallTable(className, headings, rows) {
  const cells = headings.map(([text, kind]) => html("th", { scope: "col", class: kind }, text));
  return html(
    "table",
    { class: className },
    html("thead", {}, html("tr", {}, cells)),
    html("tbody", {}, rows),
  );
}

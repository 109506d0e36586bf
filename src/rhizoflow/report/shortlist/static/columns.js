// The table's columns. `key` gives what a column sorts by; null sorts last.

const hasAtlas = listing.species.length > 0;

function geneCell(gene) {
  const description = gene.description || likeness(gene);
  return [
    html(
      "button",
      { class: "opener", "aria-expanded": "false" },
      html("b", {}, nameOf(gene)),
      " ",
      gene.symbol && html("span", { class: "id" }, gene.id),
      gene.known && knownStar(),
    ),
    description && html("div", { class: "description", title: description }, description),
  ];
}

function basisCell(gene) {
  const twin =
    !isSame(gene.measured, gene.id) && gene.nearest.find(({ id }) => id === gene.measured);
  const basis = twin ? `Measured in ${twin.species}` : BASES[gene.basis];
  if (!gene.known) return basis;
  const known = isSame(gene.known, gene.id)
    ? `known ${tissue} gene`
    : `like ${referenceNames.get(gene.known)?.symbol || gene.known}`;
  return [basis, html("span", { class: "known-mark" }, `★ ${known}`)];
}

// The species with a specific member count first, then the share of members.
function familyKey({ family }) {
  const shares = family.map((members) => members.specific / (members.measured || 1));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.filter(Boolean).length + total / (family.length + 1);
}

const positionKey = ({ location }) =>
  location ? `${location.chromosome} ${location.start}` : null;

function positionCell({ location }) {
  if (!location) return "";
  const chromosome = shortened(location.chromosome, 16).replace(/^\d+$/, "Chr$&");
  return `${chromosome}: ${(location.start / 1e6).toFixed(3)} Mb`;
}

const columns = [
  {
    name: "rank",
    title: [html("span", { class: "long" }, "Rank"), html("span", { class: "short" }, "#")],
    key: (gene) => gene.rank,
    cell: (gene) => whole(gene.rank),
  },
  { name: "gene", title: "Gene", key: nameOf, cell: geneCell },
  { name: "score", title: "Score", key: (gene) => -gene.rank, cell: scoreMeter, isBestHigh: true },
  hasAtlas && {
    name: "family",
    title: "Family",
    below: speciesHeadings(),
    key: familyKey,
    cell: familyGlyph,
    isBestHigh: true,
  },
  hasAtlas && {
    name: "basis",
    title: "Basis",
    cell: basisCell,
    key: (gene) => 2 * Object.keys(BASES).indexOf(gene.basis) + Number(!gene.known),
  },
  ownTissues.length > 0 && {
    name: "expression",
    title: "Your data",
    key: ownPreference,
    cell: expressionGlyph,
    isBestHigh: true,
  },
  genes.some((gene) => gene.location) && {
    name: "position",
    title: "Position",
    key: positionKey,
    cell: positionCell,
  },
  !hasAtlas && {
    name: "length",
    title: "Length",
    key: (gene) => gene.length,
    cell: (gene) => whole(gene.length),
  },
  !hasAtlas &&
    genes.some((gene) => gene.note) && {
      name: "note",
      title: "Note",
      key: (gene) => gene.note || null,
      cell: (gene) => gene.note,
    },
].filter(isPresent);

const filters = [
  { title: "Called", passes: (gene) => gene.isCalled },
  { title: `★ Known ${tissue} gene or relative`, passes: (gene) => gene.known },
].filter(({ passes }) => genes.some(passes));

function tableKey() {
  const members = (count, measured) => loneDisc({ specific: count, measured });
  const family = hasAtlas && [
    html("span", {}, `Family members that are ${specific}:`),
    keyItem(members(1, 1), "all"),
    keyItem(members(1, 3), "some"),
    keyItem(members(0, 1), "none"),
    keyItem(members(0, 0), "no data"),
  ];
  const own =
    ownTissues.some(({ isTarget }) => isTarget) &&
    html(
      "span",
      { class: "long apart" },
      `Your data: ${tissue} first, then the rest, and the highest value`,
    );
  return [family, own];
}

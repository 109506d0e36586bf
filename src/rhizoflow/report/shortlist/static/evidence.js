// All that is shown of an opened gene.

const TISSUES_IN_A_COLUMN = 8;

function expressionPanel(gene, isWide) {
  const title = "Your expression values";
  if (!gene.expression) {
    return panel(
      title,
      isWide,
      html("p", { class: "aside" }, `${listing.expressionFile} lacks this gene.`),
    );
  }
  const levels = ownLevels(gene).map(({ name, isTarget, value, share }) =>
    html(
      "div",
      { class: isTarget ? "level specific" : "level" },
      html(
        "span",
        {},
        name.split(/(?<=_)/).map((part) => [part, html("wbr")]),
      ),
      html("span", { class: "bar", style: `width: ${100 * share}%` }),
      html("span", {}, value === null ? "–" : whole(value)),
    ),
  );
  return panel(
    title,
    isWide,
    html("div", { class: "levels" }, levels),
    html(
      "p",
      { class: "aside" },
      `From ${listing.expressionFile}, with replicates averaged, on a ` +
        "linear scale. They have no part in the score.",
    ),
  );
}

function partnerRow(gene, edge) {
  const { gene: partner, probability } = edge;
  const listed = geneById.get(partner.id);
  const name = html("b", {}, nameOf(partner));
  return html(
    "tr",
    {},
    html(
      "td",
      {},
      listed
        ? html("button", { class: "jump", click: () => reveal(listed) }, name)
        : partner.symbol
          ? name
          : html("b", {}, idLink(partner.id)),
      " ",
      partner.symbol && idLink(partner.id),
      " ",
      html("span", { class: "name" }, shortened(partner.description, 70)),
    ),
    html("td", {}, twoDecimals(probability)),
    html("td", {}, scoreMeter(partner)),
    html("td", { class: "name grounds" }, grounds(gene, edge)),
  );
}

function partnersPanel(gene) {
  const { partners, partnersNote } = gene;
  const headings = [
    ["Partner"],
    ["Interaction"],
    [tissue ? `${capitalised(tissue)} score` : "Score"],
    ["Evidence", "grounds"],
  ];
  const note = partners.length
    ? `Use the interaction score to order partners, not as the chance that one is real. ` +
      `Known interactions are those of the reference data. ${partnersNote}`
    : `None: ${partnersNote || "no partner was found"}.`;
  return panel(
    "Likely partners",
    true,
    partners.length > 0 &&
      smallTable(
        "edges",
        headings,
        partners.map((edge) => partnerRow(gene, edge)),
      ),
    html("p", { class: "aside" }, note),
  );
}

function facts(gene) {
  const { location } = gene;
  const place =
    location &&
    `${location.chromosome}:${whole(location.start)}–${whole(location.end)}` +
      (location.strand ? ` (${location.strand})` : "");
  const texts = [
    gene.description,
    gene.synonyms && `also ${gene.synonyms.join(", ")}`,
    place,
    gene.protein !== gene.id && gene.protein,
    counted(gene.length, "residue"),
    !gene.basis && !gene.trainedAs && gene.note,
  ];
  return html(
    "p",
    { class: "facts" },
    texts.filter(isPresent).map((text) => html("span", {}, text)),
    databaseLinks(gene.id),
  );
}

function evidenceOf(gene) {
  const hasManyTissues = ownTissues.length > TISSUES_IN_A_COLUMN;
  const expression = ownTissues.length > 0 && expressionPanel(gene, hasManyTissues);
  const left = [
    gene.basis && gene.basis !== "composition" && familyPanel(gene),
    !hasManyTissues && expression,
  ];
  const right = [
    gene.nearest?.length > 0 && nearestPanel(gene),
    gene.neighbours?.length > 0 && neighboursPanel(gene),
  ];
  const stacks = [left, right].filter((stack) => stack.some(isPresent));
  const lacksMap = !gene.basis && !gene.shades && genes[0].shades;
  return [
    html("p", { class: "why" }, why(gene)),
    gene.known && knownSentence(gene),
    facts(gene),
    html(
      "div",
      { class: "panels" },
      gene.shades && residuePanel(gene),
      stacks.map((stack) => html("div", { class: "stack" }, stack)),
      hasManyTissues && expression,
      gene.partners && partnersPanel(gene),
    ),
    lacksMap &&
      html(
        "p",
        { class: "aside" },
        "Only the best genes have a residue map. To get this one's, name it with --genes.",
      ),
  ];
}

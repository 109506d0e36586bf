// An opened gene's relatives in an atlas.

// From 0 to 100: the family's mean as a bar, and the nearest genes as dots.
function percentileScale(members, relatives) {
  const ranked = relatives.filter(({ percentile }) => percentile !== null);
  const dots = ranked
    .map(({ id, percentile, isSpecific }, index) =>
      svg(
        "circle",
        {
          class: isSpecific ? "solid" : "ring",
          cx: `${percentile}%`,
          cy: [11, 6, 16][index % 3],
          r: 4.5,
        },
        svg("title", {}, `${id}: percentile ${percentile}`),
      ),
    )
    .reverse();
  const hasMean = members.percentile !== null;
  const label = hasMean ? `The family's mean percentile is ${members.percentile}` : "No mean";
  return svg(
    "svg",
    { role: "img", "aria-label": label },
    ["0%", "50%", "100%"].map((x) => svg("line", { class: "grid", x1: x, x2: x, y1: -4, y2: 26 })),
    hasMean &&
      svg(
        "rect",
        { class: "mean", y: 4, width: `${members.percentile}%`, height: 14, rx: 2 },
        svg("title", {}, label),
      ),
    !hasMean &&
      members.measured > 0 &&
      !ranked.length &&
      svg("text", { x: 5, y: 15 }, "barely expressed"),
    dots,
  );
}

function familyPanel(gene) {
  const rows = gene.family.map((members) => [
    html("span", {}, capitalised(members.species)),
    percentileScale(
      members,
      gene.nearest.filter(({ species }) => species === members.species),
    ),
    html(
      "span",
      { class: members.specific ? "tally specific" : "tally" },
      members.measured ? `${members.specific} of ${members.measured}` : "no data",
      loneDisc(members),
    ),
  ]);
  const ends = html(
    "span",
    { class: "ends" },
    ["0", "50", "100"].map((end) => html("span", {}, end)),
  );
  const bar = picture(
    20,
    16,
    "",
    svg("rect", { class: "mean", y: 3, width: 20, height: 10, rx: 2 }),
  );
  return panel(
    `Its family's ${tissue} preference, by species`,
    false,
    html(
      "div",
      { class: "scales" },
      rows,
      html("span"),
      ends,
      html("span", { class: "ends" }, specific),
    ),
    html(
      "p",
      { class: "key" },
      keyItem(bar, "the family's mean"),
      keyItem(dotKey("ring"), "a nearest gene, of any family"),
      keyItem(dotKey("solid"), `one that is ${specific}`),
    ),
    html(
      "p",
      { class: "aside" },
      "Preference is a percentile among the expressed genes of a species.",
    ),
  );
}

function relativeRow(gene, relative, isFirstOfSpecies) {
  const { id, species, match, percentile, isSpecific } = relative;
  const { symbol, name } = referenceNames.get(id) ?? {};
  const uniprot = databaseOf(id) && uniprotAddress(id);
  return html(
    "tr",
    { class: isFirstOfSpecies ? "" : "continued" },
    html(
      "td",
      { class: "name" },
      isFirstOfSpecies && [
        html("span", { class: "long" }, capitalised(species)),
        html("span", { class: "short" }, abbreviation(species)),
      ],
    ),
    html(
      "td",
      {},
      idLink(id),
      " ",
      symbol && html("b", {}, symbol, " "),
      id === gene.known && knownStar(),
      " ",
      name && html("span", { class: "name" }, shortened(name, 60), " "),
      uniprot && link(uniprot, "UniProt", { class: "uniprot", "aria-label": `${id} in UniProt` }),
    ),
    html("td", { class: "figure" }, `${match}%`),
    html(
      "td",
      { class: isSpecific ? "figure specific" : "figure" },
      isSpecific && html("span", { role: "img", "aria-label": specific }, "● "),
      percentile ?? "–",
    ),
  );
}

function nearestPanel(gene) {
  const rows = gene.nearest.map((relative, index) =>
    relativeRow(gene, relative, relative.species !== gene.nearest[index - 1]?.species),
  );
  const headings = [[""], ["Gene"], ["Match", "figure"], ["Preference", "figure"]];
  return panel(
    "Nearest genes",
    false,
    smallTable("", headings, rows),
    html(
      "p",
      { class: "aside" },
      "Match is the share of k-mers in common, which falls much faster than identity.",
    ),
  );
}

function knownStar() {
  const label = `Known ${tissue} gene`;
  return html("span", { class: "known-mark", role: "img", "aria-label": label, title: label }, "★");
}

function knownSentence(gene) {
  const [lead, who] = isSame(gene.known, gene.id)
    ? [`A known ${tissue} gene.`, "It"]
    : [`Related to a known ${tissue} gene.`, referenceLink(gene.known)];
  return html(
    "p",
    { class: "known" },
    html("span", { class: "known-mark" }, `★ ${lead} `),
    who,
    ` has experimental evidence of a ${tissue} function. That has no part in the score.`,
  );
}

// The best candidates, joined to their partners.

const DRAWN_PARTNERS = 5; // of each candidate

function networkOf(candidates) {
  const nodes = new Map(
    candidates.map((gene) => [gene.id, { gene, isCandidate: true, linked: new Set() }]),
  );
  const edges = [];
  for (const candidate of candidates) {
    for (const edge of candidate.partners.slice(0, DRAWN_PARTNERS)) {
      if (!nodes.has(edge.gene.id)) nodes.set(edge.gene.id, { gene: edge.gene, linked: new Set() });
      const [from, to] = [nodes.get(candidate.id), nodes.get(edge.gene.id)];
      if (from === to || from.linked.has(to)) continue;
      from.linked.add(to);
      to.linked.add(from);
      edges.push({ ...edge, from, to });
    }
  }
  return { nodes: [...nodes.values()], edges };
}

// A long edge bows, so that it does not seem to end at a label on its way.
function edgeLine({ from, to, probability, evidence }) {
  const bow =
    squaredDistance(from.cell, to.cell) > 3.5 ? 42 / Math.hypot(to.x - from.x, to.y - from.y) : 0;
  const bend = [
    (from.x + to.x) / 2 + bow * (to.y - from.y),
    (from.y + to.y) / 2 - bow * (to.x - from.x),
  ];
  const title = `${nameOf(from.gene)} and ${nameOf(to.gene)}: ${twoDecimals(probability)}`;
  return svg(
    "path",
    {
      class: evidence?.interactions ? "edge" : "edge unsupported",
      d: `M${from.x} ${from.y}Q${bend.join(" ")} ${to.x} ${to.y}`,
    },
    svg("title", {}, title, evidence && `\n${knownInteractions(evidence)}`),
  );
}

function nodeLabel(node, edges) {
  const { gene, isCandidate, x, y } = node;
  const text = `${gene.isCalled ? "● " : ""}${figureName(gene)}`;
  const natural = text.length * LETTER_WIDTH;
  const width = Math.min(natural, CELL.width - 30) + 14;
  const fit =
    natural > width - 14 ? { textLength: width - 14, lengthAdjust: "spacingAndGlyphs" } : {};
  const shapes = [
    svg("rect", { x: x - width / 2, y: y - 12, width, height: 24, rx: isCandidate ? 4 : 12 }),
    svg("text", { x, y: y + 4, ...fit }, text),
  ];
  const light = (isLit) => () => {
    for (const { from, to, line } of edges)
      line.classList.toggle("lit", isLit && (from === node || to === node));
  };
  const kind = `node ${isCandidate ? "candidate" : ""} ${gene.isCalled ? "called" : ""}`;
  const attributes = { class: kind, mouseenter: light(true), mouseleave: light(false) };
  const listed = geneById.get(gene.id);
  if (listed)
    return pickable(listed, isCandidate, { ...attributes, class: `${kind} pick` }, shapes);
  return svg("g", attributes, svg("title", {}, `${gene.id}\n${gene.description}`), shapes);
}

function drawNetwork() {
  const holder = byId("network");
  const width = holder.clientWidth;
  const candidates = genes.filter((gene) => gene.partners?.length).slice(0, width < 600 ? 4 : 8);
  if (!candidates.length) {
    holder.replaceChildren(
      html("p", { class: "aside" }, "No partners were found. Open a gene to see why."),
    );
    return;
  }
  const { nodes, edges } = networkOf(candidates);
  const height = arrange(nodes, width);
  for (const edge of edges) edge.line = edgeLine(edge);
  const drawing = picture(
    width,
    height,
    "The network. Each opened gene lists the same partners.",
    edges.map(({ line }) => line),
    nodes.map((node) => nodeLabel(node, edges)),
  );
  drawing.setAttribute("role", "group");
  const box = (kind, rx) =>
    picture(
      24,
      16,
      "",
      svg("g", { class: kind }, svg("rect", { x: 1, y: 2, width: 22, height: 12, rx })),
    );
  const line = (kind) => picture(26, 16, "", svg("path", { class: kind, d: "M2 8h22" }));
  holder.replaceChildren(
    figure(
      drawing,
      "network",
      [
        keyItem(
          box("node candidate", 2),
          `the best ${counted(candidates.length, "candidate")} with partners`,
        ),
        keyItem(box("node", 6), "a predicted partner"),
        html("span", {}, `● called ${specific}`),
        keyItem(line("edge"), "families known to interact"),
        keyItem(line("edge unsupported"), "no such record"),
      ],
      `Dark: candidates. Rounded: predicted partners. ● called ${specific}. Solid line: families known to interact.`,
    ),
  );
}

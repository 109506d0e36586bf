// The best candidates, joined to their partners.

import { filled, html, picture, svg } from "shortlist/dom.js";
import { figure, keyboardStop, LETTER_WIDTH } from "shortlist/figures.js";
import { arrange, CELL } from "shortlist/layout.js";
import { geneById, genes, specific } from "shortlist/listing.js";
import { goTo } from "shortlist/navigation.js";
import { counted, figureName, nameOf, twoDecimals } from "shortlist/words.js";

/** @typedef {Edge & {from: NetworkNode, to: NetworkNode, line?: SVGElement}} Link */

const DRAWN_PARTNERS = 5; // of each candidate

/** @param {Gene[]} candidates */
function networkOf(candidates) {
  /** @type {Map<string, NetworkNode>} */
  const nodes = new Map();
  /** @type {(gene: Named, isCandidate: boolean) => NetworkNode} */
  function nodeOf(gene, isCandidate) {
    const node = nodes.get(gene.id) ?? { gene, isCandidate, linked: new Set(), x: 0, y: 0 };
    nodes.set(gene.id, node);
    return node;
  }
  /** @type {Link[]} */
  const edges = [];
  candidates
    .map((gene) => nodeOf(gene, true))
    .forEach((from, index) => {
      for (const edge of candidates[index].partners?.slice(0, DRAWN_PARTNERS) ?? []) {
        const to = nodeOf(edge.gene, false);
        if (from === to || from.linked.has(to)) continue;
        from.linked.add(to);
        to.linked.add(from);
        edges.push({ ...edge, from, to });
      }
    });
  return { nodes: [...nodes.values()], edges };
}

/** A long edge bows, so that it does not seem to end at a label on its way. @param {Link} edge */
function edgeLine({ from, to, probability, evidence }) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const isLong = Math.hypot(across / CELL.width, down / CELL.height) > 1.9;
  const bow = isLong ? 42 / Math.hypot(across, down) : 0;
  const bend = `${from.x + across / 2 + bow * down} ${from.y + down / 2 - bow * across}`;
  return svg(
    evidence?.[2] ? "path.edge" : "path.edge.unsupported",
    { d: `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}` },
    svg("title", `${nameOf(from.gene)} and ${nameOf(to.gene)}: ${twoDecimals(probability)}`),
  );
}

/** @type {(node: NetworkNode, edges: Link[]) => SVGElement} */
function nodeLabel(node, edges) {
  const { gene, isCandidate, x, y } = node;
  const text = `${gene.isCalled ? "● " : ""}${figureName(nameOf(gene), 16)}`;
  const [natural, most] = [text.length * LETTER_WIDTH, CELL.width - 30];
  const width = Math.min(natural, most) + 14;
  const fit = natural > most && { textLength: most, lengthAdjust: "spacingAndGlyphs" };
  const own = edges.filter(({ from, to }) => from === node || to === node);
  /** @param {Event} event */
  const light = ({ type }) =>
    own.forEach(({ line }) => line?.classList.toggle("lit", type === "mouseenter"));
  const mark = svg(
    `g.node${isCandidate ? ".candidate" : ""}${gene.isCalled ? ".called" : ""}`,
    { mouseenter: light, mouseleave: light },
    svg("rect", { x: x - width / 2, y: y - 12, width, height: 24, rx: isCandidate ? 4 : 12 }),
    svg("text", { x, y: y + 4 }, fit, text),
  );
  filled(mark, svg("title", `${gene.id}\n${gene.description}`));
  if (!geneById.has(gene.id)) return mark;
  const click = () => goTo("gene", gene.id);
  mark.classList.add("pick");
  return filled(mark, { click }, keyboardStop(isCandidate, nameOf(gene), click));
}

/** @param {number} width */
export function networkFigure(width) {
  const candidates = genes.filter((gene) => gene.partners?.length).slice(0, width < 600 ? 4 : 8);
  if (!candidates.length) return html("p.aside", "No partners were found. Open a gene to see why.");
  const { nodes, edges } = networkOf(candidates);
  const height = arrange(nodes, width);
  const lines = edges.map((edge) => (edge.line = edgeLine(edge)));
  const labels = nodes.map((node) => nodeLabel(node, edges));
  const label = "The network. Each opened gene lists the same partners.";
  /** @type {(kind: string, rx: number) => SVGElement} */
  const box = (kind, rx) =>
    picture(24, 16, "", svg(kind, svg("rect", { x: 1, y: 2, width: 22, height: 12, rx })));
  /** @param {string} kind */
  const stroke = (kind) => picture(26, 16, "", svg(kind, { d: "M2 8h22" }));
  const key = [
    [
      box("g.node.candidate", 2),
      `the best ${counted(candidates.length, "candidate")} with partners`,
    ],
    [box("g.node", 6), "a predicted partner"],
    `● called ${specific}`,
    [stroke("path.edge"), "families known to interact"],
    [stroke("path.edge.unsupported"), "no such record"],
  ];
  const caption = `Dark: candidates. Rounded: predicted partners. ● called ${specific}. Solid line: families known to interact.`;
  return figure(picture(width, height, label, lines, labels), "network", key, caption);
}

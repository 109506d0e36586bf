// All that is shown of an opened gene.

import { html, isPresent, panel, smallTable } from "shortlist/dom.js";
import { ownLevels, scoreMeter } from "shortlist/glyphs.js";
import { databaseLinks, idLink, shortLink } from "shortlist/links.js";
import { geneById, genes, listing, ownTissues, tissue } from "shortlist/listing.js";
import { familyPanel, nearestPanel } from "shortlist/relatives.js";
import { neighboursPanel, residuePanel } from "shortlist/residues.js";
import { reveal } from "shortlist/table.js";
import { knownSentence, why } from "shortlist/why.js";
import { capitalised, counted, isSame, shortened, twoDecimals, whole } from "shortlist/words.js";

const TISSUES_IN_A_COLUMN = 8;

/** @param {Gene} gene */
function expressionPanel({ expression }) {
  const [title, file] = ["Your expression values", listing.expressionFile];
  if (!expression) return panel(title, html("p.aside", `${file} lacks this gene.`));
  const levels = ownLevels(expression).map(({ name, isTarget, value, share }) => {
    const breakable = name.split(/(?<=_)/).map((part) => [part, html("wbr")]);
    return html(
      isTarget ? "div.level.specific" : "div.level",
      html("span", breakable),
      html("span.bar", { style: `width: ${100 * share}%` }),
      html("span", value === null ? "–" : whole(value)),
    );
  });
  const note = `From ${file}, with replicates averaged, on a linear scale. They have no part in the score.`;
  return panel(title, html("div.levels", levels), html("p.aside", note));
}

/** Two reference genes need not be said to be like themselves. @type {(gene: Gene, edge: Edge) => Child} */
function grounds(gene, { gene: partner, evidence }) {
  if (!evidence) return "";
  const [source, target, count] = evidence;
  const known = `${count ? counted(count, "known interaction") : "No known interaction"} between their families`;
  if (isSame(source, gene.id) && isSame(target, partner.id)) return known;
  if (source === target) return [known, "; both like ", shortLink(source)];
  return [known, "; like ", shortLink(source), " and ", shortLink(target)];
}

/** @param {Named} partner */
function partnerName({ id, symbol, description }) {
  const listed = geneById.get(id);
  const name = listed
    ? html("button.jump", { click: () => reveal(listed) }, html("b", symbol || id))
    : html("b", symbol || idLink(id));
  return [name, " ", symbol && idLink(id), " ", html("span.name", shortened(description, 70))];
}

/** @type {(gene: Gene, partners: Edge[]) => Child} */
function partnersPanel(gene, partners) {
  const [title, { partnersNote }] = ["Likely partners", gene];
  if (!partners.length) {
    return panel(title, html("p.aside", `None: ${partnersNote || "no partner was found"}.`));
  }
  const score = tissue ? `${capitalised(tissue)} score` : "Score";
  const headings = [["Partner"], ["Interaction"], [score], ["Evidence", "name grounds"]];
  const rows = partners.map((edge) => [
    partnerName(edge.gene),
    twoDecimals(edge.probability),
    scoreMeter(edge.gene),
    grounds(gene, edge),
  ]);
  const note =
    "Use the interaction score to order partners, not as the chance that one is real. " +
    `Known interactions are those of the reference data. ${partnersNote}`;
  return panel(title, html("div.edges", smallTable(headings, rows)), html("p.aside", note));
}

/** @param {Gene} gene */
function facts(gene) {
  const { location: at } = gene;
  const texts = [
    gene.description,
    gene.synonyms && `also ${gene.synonyms.join(", ")}`,
    at && `${at.chromosome}:${whole(at.start)}–${whole(at.end)}${at.strand && ` (${at.strand})`}`,
    gene.protein !== gene.id && gene.protein,
    counted(gene.length, "residue"),
    !gene.basis && !gene.trainedAs && gene.note,
  ];
  const items = texts.filter(isPresent).map((text) => html("span", text));
  return html("p.facts", items, databaseLinks(gene.id));
}

/** @param {Gene} gene */
export function evidenceOf(gene) {
  const hasManyTissues = ownTissues.length > TISSUES_IN_A_COLUMN;
  const expression = ownTissues.length > 0 && expressionPanel(gene);
  const hasFamily = gene.family.length > 0 && gene.basis !== "composition";
  const stacks = [
    [hasFamily && familyPanel(gene), !hasManyTissues && expression],
    [
      gene.nearest.length > 0 && nearestPanel(gene),
      gene.neighbours?.length ? neighboursPanel(gene.neighbours) : null,
    ],
  ].filter((stack) => stack.some(isPresent));
  const panels = [
    gene.residues && residuePanel(gene.residues),
    stacks.map((stack) => html("div.stack", stack)),
    hasManyTissues && expression,
    gene.partners && partnersPanel(gene, gene.partners),
  ];
  const noMap = "Only the best genes have a residue map. To get this one's, name it with --genes.";
  return [
    [html("p.why", why(gene)), knownSentence(gene), facts(gene), html("div.panels", panels)],
    !gene.residues && genes[0].residues && html("p.aside", noMap),
  ];
}

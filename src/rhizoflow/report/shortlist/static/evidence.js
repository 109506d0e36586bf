// All that is shown of an opened gene.

import { html, isPresent, panel, smallTable } from "shortlist/dom.js";
import { effectTag, ownLevels, scoreMeter } from "shortlist/glyphs.js";
import { databaseLinks, idLink, referenceLink, shortLink } from "shortlist/links.js";
import {
  geneById,
  genes,
  hasFunctionScore,
  listing,
  ownTissues,
  specific,
} from "shortlist/listing.js";
import { jump } from "shortlist/navigation.js";
import { familyPanel, nearestPanel } from "shortlist/relatives.js";
import { neighboursPanel, residuePanel } from "shortlist/residues.js";
import { knownSentence, reasonsOf, whyProbability } from "shortlist/why.js";
import {
  capitalised,
  counted,
  fromMarker,
  isSame,
  scoreText,
  shortened,
  spanName,
  twoDecimals,
  whole,
} from "shortlist/words.js";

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
      html("span", value === null ? "none" : whole(value)),
    );
  });
  return panel(title, html("div.levels", levels), html("p.aside", listing.expressionNote));
}

/** Two reference genes need not be said to be like themselves. @type {(gene: Gene, edge: Edge) => Child} */
function grounds(gene, { gene: partner, evidence }) {
  if (!evidence) return "";
  const [source, target, count, sourceMatch, targetMatch] = evidence;
  const known = `${count ? counted(count, "known interaction") : "No known interaction"} between their families`;
  if (isSame(source, gene.id) && isSame(target, partner.id)) return known;
  return [known, "; like ", likeness(source, sourceMatch), " and ", likeness(target, targetMatch)];
}

/** @type {(id: string, match: Match) => Child} */
function likeness(id, [closeness, sharedKmers]) {
  const text = closeness === "same sequence" ? closeness : `${closeness} match`;
  return [
    shortLink(id),
    " ",
    html("span", { title: counted(sharedKmers, "shared k-mer") }, `(${text})`),
  ];
}

/** @param {Named} partner */
function partnerName({ id, symbol, description }) {
  const name = geneById.has(id)
    ? jump("gene", id, html("b", symbol || id))
    : html("b", symbol || idLink(id));
  return [name, " ", symbol && idLink(id), " ", html("span.name", shortened(description, 70))];
}

/** @type {(gene: Gene, partners: Edge[]) => Child} */
function partnersPanel(gene, partners) {
  const [title, { partnersNote }] = ["Likely partners", gene];
  if (!partners.length) {
    return panel(title, html("p.aside", `None: ${partnersNote || "no partner was found"}.`));
  }
  const headings = [
    ["Partner"],
    ["Interaction"],
    [capitalised(specific)],
    ["Evidence", "name grounds"],
  ];
  const rows = partners.map((edge) => [
    partnerName(edge.gene),
    twoDecimals(edge.probability),
    scoreMeter(edge.gene.probability, edge.gene.isCalled),
    grounds(gene, edge),
  ]);
  const note =
    "Use the interaction score to order partners, not as the chance that one is real. " +
    `Known interactions are those of the reference data. ${partnersNote}`;
  return panel(title, html("div.edges", smallTable(headings, rows)), html("p.aside", note));
}

/** @param {Gene} gene */
function facts(gene) {
  const { location, protein, length } = gene;
  const texts = [
    gene.description,
    gene.synonyms && `also ${gene.synonyms.join(", ")}`,
    location && `${spanName(location)}${location.strand && ` (${location.strand})`}`,
    protein !== gene.id && !gene.synonyms?.includes(protein ?? "") && protein,
    length !== undefined && counted(length, "residue"),
    gene.rank !== null && !gene.trainedAs && gene.note,
  ];
  const items = texts.filter(isPresent).map((text) => html("span", text));
  return html("p.facts", items, databaseLinks(gene.id));
}

/** Its loci and its variant, which stand beside the scores. @param {Gene} gene */
function genetics(gene) {
  const sentences = gene.places.map(({ locus, rank, distance }) => {
    const standing = rank === null ? "In " : `Rank ${whole(rank)} in `;
    const marker =
      distance === 0 ? "; it holds the marker" : distance && `, ${fromMarker(distance)}`;
    return [standing, jump("locus", locus.name, locus.name), marker || "", ". "];
  });
  const [, impact, change, position = 0] = gene.effect ?? [];
  const where = ` at ${whole(position)}${change ? ` (${change})` : ""}, of ${impact} impact.`;
  const variant = gene.effect
    ? ["Its gravest variant is ", effectTag(gene), where]
    : `${listing.variantsFile} has no variant of it.`;
  return (
    (sentences.length > 0 || listing.variantsFile) &&
    html("p.known", sentences, listing.variantsFile && variant)
  );
}

/** @param {Gene} gene */
function explanation(gene) {
  const { functionScore, probability, probabilityRank } = gene;
  if (probability === null)
    return html("p.why", html("b", "Not scored. "), capitalised(`${gene.note}.`));
  const expression = gene.protein && html("p.why", whyProbability(gene));
  if (functionScore === null) return expression;
  const reasons = reasonsOf(gene, referenceLink).map((reason) => html("li", reason));
  const rank = probabilityRank ? ` (rank ${whole(probabilityRank)} on this page)` : "";
  const none = gene.protein && html("p.why", "Nothing speaks clearly for it.");
  return html(
    "div.scores",
    html(
      "section",
      html("h3", `Function score ${scoreText(gene)}`),
      reasons.length ? html("ul.why.reasons", reasons) : none,
    ),
    html(
      "section",
      html("h3", `${specific} probability ${twoDecimals(probability)}${rank}`),
      expression,
    ),
  );
}

/** What only the best genes have. @param {Gene} gene */
function lacking(gene) {
  const { withEvidence, withPartners } = listing;
  const reasons = hasFunctionScore ? "their reasons and relatives" : "their evidence";
  const sentences = [
    !gene.protein &&
      `To keep this page small, only the best ${whole(withEvidence)} genes have ${reasons}.`,
    withPartners > 0 &&
      !gene.partners &&
      `Partners were sought for the best ${counted(withPartners, "gene")} only.`,
    genes[0].residues && !gene.residues && "Only the best genes have a residue map.",
  ].filter(Boolean);
  if (gene.rank === null || !sentences.length) return "";
  return html(
    "p.aside",
    sentences.join(" "),
    " To get this gene's, name it with ",
    html("code", "--genes"),
    ".",
  );
}

/** @param {Gene} gene */
function panels(gene) {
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
  return html(
    "div.panels",
    gene.residues && residuePanel(gene.residues),
    stacks.map((stack) => html("div.stack", stack)),
    hasManyTissues && expression,
    gene.partners && partnersPanel(gene, gene.partners),
  );
}

/** @param {Gene} gene */
export function evidenceOf(gene) {
  const sentences = [explanation(gene), knownSentence(gene), genetics(gene)];
  return [sentences, facts(gene), gene.protein && panels(gene), lacking(gene)];
}

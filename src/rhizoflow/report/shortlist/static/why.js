// The sentences that say why a gene has its scores.

import { html } from "shortlist/dom.js";
import { referenceLink } from "shortlist/links.js";
import { hasFunctionScore, referenceName, specific, texts, tissue } from "shortlist/listing.js";
import { capitalised, closestOf, counted, isSame, series } from "shortlist/words.js";

/** @param {Relative} [relative] */
function preference(relative) {
  if (typeof relative?.percentile !== "number") return "";
  const { percentile, species } = relative;
  const part = percentile >= 50 ? `top ${100 - percentile}%` : `bottom ${percentile + 1}%`;
  return `is in the ${part} of ${species} genes for ${tissue} preference`;
}

/** @param {Gene} gene */
function familySentence({ family }) {
  const measured = family.filter((members) => members.measured).map(({ species }) => species);
  const having = family.filter((members) => members.specific).map(({ species }) => species);
  if (!measured.length) return "It was placed in no family that has measurements.";
  if (!having.length) return `Its family has no ${specific} member in ${series(measured)}.`;
  const share =
    having.length < measured.length ? `${having.length} of the ${measured.length}` : "every";
  return `Its family has a ${specific} member in ${share} species with data: ${series(having)}.`;
}

/** @param {Gene} gene */
function measuredSentence({ referenceId: own, measured = "", nearest, trainedAs = "" }) {
  const reference = nearest.find(({ id }) => id === measured);
  const verdict = { positive: "", negative: "not " }[trainedAs] ?? "not clearly ";
  const joint = verdict && (reference?.percentile ?? 0) >= 50 ? ", though" : ":";
  const rank = preference(reference) && `${joint} it ${preference(reference)}`;
  const finding = ` is ${verdict}${specific}${rank}. `;
  if (isSame(measured, own))
    return [html("b", "Measured. "), "In the reference data this gene", finding];
  const who = [
    `Its protein is the same as that of the ${reference?.species} gene `,
    referenceLink(measured),
  ];
  return [
    html("b", `Measured in ${reference?.species}. `),
    who,
    ", or nearly so. That gene",
    finding,
  ];
}

/** @param {Gene} gene */
function closestSentence({ nearest }) {
  const relative = closestOf(nearest.filter(preference));
  if (!relative) return "";
  const who = referenceLink(relative.id);
  return [" Its closest measured relative, ", who, `, ${preference(relative)}.`];
}

/** @param {Gene} gene */
function modelSentence({ isCalled, trainedAs, neighbours }) {
  const lead = `Your model ${isCalled ? "calls" : "does not call"} it ${specific}.`;
  if (trainedAs) {
    return `${lead} It learnt this very protein as a ${trainedAs}, so the score is not a prediction.`;
  }
  if (!neighbours?.length) return lead;
  const positives = neighbours.filter(({ isPositive }) => isPositive).length;
  return (
    `${lead} Of its ${counted(neighbours.length, "nearest training protein")}, ` +
    `${positives || "none"} ${positives > 1 ? "are" : "is"} ${specific}.`
  );
}

/** Why it has its probability. @param {Gene} gene */
export function whyProbability(gene) {
  switch (gene.basis) {
    case "measured":
      return [measuredSentence(gene), familySentence(gene)];
    case "relatives":
      return [html("b", "Inferred from relatives. "), familySentence(gene), closestSentence(gene)];
    case "composition":
      return [
        html("b", `No ${gene.nearest.length ? "close " : ""}relative was found. `),
        "The probability rests mostly on the protein's amino-acid composition and length, which is weak evidence.",
      ];
    default:
      return [html("b", "Predicted from sequence. "), modelSentence(gene)];
  }
}

/** Why it has its function score, the strongest reason first. @type {(gene: Gene, show: (id: string) => Child) => Child[]} */
export function reasonsOf({ reasons = [] }, show) {
  return reasons.map(([number, relative]) => {
    const text = `${capitalised(texts[number])}.`;
    const [before, ...after] = relative ? text.split(relative) : [text];
    return [before, after.map((rest) => [show(relative), rest])];
  });
}

/** For a locus's card. @type {(gene: Gene) => Child} */
export function briefly(gene) {
  if (hasFunctionScore) {
    const reasons = reasonsOf(gene, (id) => referenceName(id).symbol || id).slice(0, 2);
    return reasons.length
      ? reasons.map((reason) => [reason, " "])
      : "Nothing speaks clearly for it.";
  }
  if (!gene.protein) return "";
  if (!gene.basis) return modelSentence(gene);
  if (gene.basis === "composition")
    return "It has no close relative, so its score is weak evidence.";
  const source = gene.nearest.find(({ id }) => id === gene.measured);
  if (!source || !preference(source)) return familySentence(gene);
  return `${isSame(source.id, gene.referenceId) ? "It" : `Its twin ${source.id}`} ${preference(source)}.`;
}

/** @param {Gene} gene */
export function knownSentence({ isKnown, known, places }) {
  const evidence = ` has experimental evidence of a ${tissue} function.`;
  if (isKnown) {
    const first = `That puts it first${places.length ? " in its locus" : ""}, and has no part in its scores.`;
    const role = hasFunctionScore ? first : "That has no part in the score.";
    return html(
      "p.known",
      html("span.known-mark", `★ A known ${tissue} gene. `),
      `It${evidence} ${role}`,
    );
  }
  if (!known) return "";
  const lead = html("span.known-mark", `☆ Related to a known ${tissue} gene. `);
  return html(
    "p.known",
    lead,
    referenceLink(known),
    evidence,
    !hasFunctionScore && " That has no part in the score.",
  );
}

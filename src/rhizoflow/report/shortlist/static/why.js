// The sentences that say why a gene has its score.

import { html } from "shortlist/dom.js";
import { referenceLink } from "shortlist/links.js";
import { specific, tissue } from "shortlist/listing.js";
import { closestOf, counted, isSame, series } from "shortlist/words.js";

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
function measuredSentence({ id: own, measured = "", nearest, trainedAs }) {
  const reference = nearest.find(({ id }) => id === measured);
  const verdict = { positive: "", negative: "not " }[trainedAs] ?? "not clearly ";
  const who = isSame(measured, own)
    ? "this gene"
    : [referenceLink(measured), ", whose protein is the same or nearly so,"];
  const joint = verdict && (reference?.percentile ?? 0) >= 50 ? ", though" : ":";
  const rank = preference(reference) && `${joint} it ${preference(reference)}`;
  return ["In the reference data ", who, ` is ${verdict}${specific}${rank}. `];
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

/** @param {Gene} gene */
export function why(gene) {
  switch (gene.basis) {
    case "measured":
      return [html("b", "Measured. "), measuredSentence(gene), familySentence(gene)];
    case "relatives":
      return [html("b", "Inferred from relatives. "), familySentence(gene), closestSentence(gene)];
    case "composition":
      return [
        html("b", "No relative was found. "),
        "The score rests mostly on the protein's amino-acid composition and length, which is weak evidence.",
      ];
    default:
      return [html("b", "Predicted from sequence. "), modelSentence(gene)];
  }
}

/** @param {Gene} gene */
export function knownSentence({ id, known }) {
  if (!known) return "";
  const [lead, who] = isSame(known, id) ? ["A", "It"] : ["Related to a", referenceLink(known)];
  const rest = ` has experimental evidence of a ${tissue} function. That has no part in the score.`;
  return html("p.known", html("span.known-mark", `★ ${lead} known ${tissue} gene. `), who, rest);
}

// What the page says of each part of a search.

import { html } from "shortlist/dom.js";
import { lacksEvidence, listing } from "shortlist/listing.js";
import { jump } from "shortlist/navigation.js";
import { counted, nameOf, series, whole } from "shortlist/words.js";

const NAMED_GENES = 4;
const MOST_ANSWERS = 12; // beyond that, a part that simply found its gene needs no line

/** @param {Answer} answer */
function finding({ by, genes, loci }) {
  const count = counted(genes.length, "gene");
  const names = genes.map((gene) => (gene.symbol ? `${gene.symbol} (${gene.id})` : gene.id));
  const few = genes.length <= NAMED_GENES ? `: ${series(genes.map(nameOf))}` : "";
  const maps = loci.map(({ name }) => [
    " ",
    jump("locus", name, loci.length > 1 ? name : "Show it"),
  ]);
  switch (by) {
    case "name":
      return `is ${genes.length <= NAMED_GENES ? series(names) : `the name of ${count}`}.`;
    case "locus":
      return [`is a locus with ${genes.length ? count : "no gene"}.`, maps];
    case "relative":
      return `is no gene here, but a relative of ${count}${few}.`;
    case "words":
      return `is in the names or description of ${count}${few}.`;
    case "relative's words":
      return `is in the names of the relatives of ${count}${few}.`;
    default:
      return "was not found.";
  }
}

/** Why a relative may be there and yet not be found. @param {Answer[]} answers */
function limits(answers) {
  if (!listing.species.length || answers.every(({ by }) => by === "name" || by === "locus"))
    return "";
  const isMissing = answers.some(({ by }) => by === "nothing");
  return [
    isMissing &&
      listing.lacksNames &&
      "Relatives have no names on this page, so search for one by its ID. ",
    lacksEvidence &&
      `Relatives were searched for the best ${whole(listing.withEvidence)} genes only.`,
  ]
    .filter(Boolean)
    .join("");
}

/** @type {(answers: Answer[], passes: (gene: Gene) => boolean, showAll: () => void) => HTMLElement[]} */
export function answerLines(answers, passes, showAll) {
  const isMany = answers.length > MOST_ANSWERS;
  const plain = answers.filter(({ by, genes }) => isMany && by === "name" && genes.every(passes));
  const lines = answers
    .filter((answer) => !plain.includes(answer))
    .map((answer) => {
      const hidden = answer.genes.filter((gene) => !passes(gene)).length;
      const which = answer.genes.length === 1 ? "it" : whole(hidden);
      const lift = html("button.jump", { click: showAll }, "Clear the filters");
      return html(
        answer.by === "nothing" ? "li.missing" : "li",
        [html("b", answer.part), " ", finding(answer)],
        hidden > 0 && [` The filters hide ${which}. `, lift],
      );
    });
  const rest = [plain.length > 0 && `${counted(plain.length, "name")} found.`, limits(answers)];
  return [...lines, ...rest.filter(Boolean).map((text) => html("li.limit", text))];
}

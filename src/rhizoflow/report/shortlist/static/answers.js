// What the page says of each part of a search.

import { html } from "shortlist/dom.js";
import { lacksEvidence, listing } from "shortlist/listing.js";
import { jump } from "shortlist/navigation.js";
import { counted, isSame, nameOf, series, whole } from "shortlist/words.js";

const NAMED_GENES = 4;
const MOST_ANSWERS = 12; // beyond that, a part that simply found its gene needs no line

/** Its names but the one that was typed. @type {(gene: Gene, typed: string) => string} */
function otherNames({ id, symbol }, typed) {
  const [first = "here", second] = [symbol, id].filter((name) => name && !isSame(name, typed));
  return second ? `${first} (${second})` : first;
}

/** @param {Answer} answer */
function finding({ part, by, genes, loci }) {
  const count = counted(genes.length, "gene");
  const names = genes.slice(0, NAMED_GENES).map((gene) => otherNames(gene, part));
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
  const isOfRelatives = answers.some(({ by }) => by === "nothing" || by.startsWith("relative"));
  if (!listing.species.length || !isOfRelatives) return "";
  const isMissing = answers.some(({ by }) => by === "nothing");
  return [
    isMissing &&
      listing.lacksNames &&
      "The relatives' names were not fetched, so try a relative's ID. ",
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

// Numbers and names as they are shown, and the sentence that says why a gene ranks.

const specific = tissue ? `${tissue}-specific` : "positive";
const BASES = { measured: "Measured", relatives: "Inferred", composition: "No relative" };

const whole = (number) => number.toLocaleString("en");
const roughly = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 })
  .format;
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const series = (words) => new Intl.ListFormat("en-GB").format(words);
const nameOf = (gene) => gene.symbol || gene.id;
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const isSame = (first, second) => first.toUpperCase() === second.toUpperCase();

// Long IDs differ at their ends, so those are kept.
function figureName(gene) {
  const name = nameOf(gene);
  return name.length > 16 ? `${name.slice(0, 3)}…${name.slice(-12)}` : name;
}

function twoDecimals(probability) {
  if (probability < 0.005) return "<0.01";
  return probability >= 0.995 ? ">0.99" : probability.toFixed(2);
}

function closestOf(relatives) {
  return relatives.reduce((best, next) => (best?.match >= next.match ? best : next), null);
}

// A gene without a description borrows that of its closest named relative, or else just an ID.
function likeness(gene) {
  const nearest = gene.nearest ?? [];
  const relative = closestOf(nearest.filter(({ id }) => referenceNames.has(id)));
  if (!relative) {
    const other = closestOf(nearest.filter(({ id }) => !isSame(id, gene.id)));
    return other ? `like ${other.id} (${other.species})` : "";
  }
  const { symbol, name } = referenceNames.get(relative.id);
  if (isSame(relative.id, gene.id)) return name;
  return `like ${symbol || relative.id} (${relative.species}): ${name}`;
}

function preference({ percentile, species }) {
  const part = percentile >= 50 ? `top ${100 - percentile}%` : `bottom ${percentile + 1}%`;
  return `is in the ${part} of ${species} genes for ${tissue} preference`;
}

function familySentence({ family }) {
  const measured = family.filter((members) => members.measured);
  const having = measured.filter((members) => members.specific).map(({ species }) => species);
  if (!measured.length) return "It was placed in no family that has measurements.";
  if (!having.length) {
    return `Its family has no ${specific} member in ${series(measured.map(({ species }) => species))}.`;
  }
  const share =
    having.length < measured.length ? `${having.length} of the ${measured.length}` : "every";
  return `Its family has a ${specific} member in ${share} species with data: ${series(having)}.`;
}

function measuredSentence(gene) {
  const reference = gene.nearest.find(({ id }) => id === gene.measured);
  const verdict =
    { positive: specific, negative: `not ${specific}` }[gene.trainedAs] ??
    `not clearly ${specific}`;
  const who = isSame(gene.measured, gene.id)
    ? "this gene"
    : [referenceLink(gene.measured), ", whose protein is the same or nearly so,"];
  const isRanked = reference && reference.percentile !== null;
  const joint = gene.trainedAs !== "positive" && reference?.percentile >= 50 ? ", though" : ":";
  return [
    "In the reference data ",
    who,
    ` is ${verdict}`,
    isRanked && `${joint} it ${preference(reference)}`,
    ". ",
  ];
}

function closestSentence(gene) {
  const relative = closestOf(gene.nearest.filter(({ percentile }) => percentile !== null));
  if (!relative) return "";
  return [
    " Its closest measured relative, ",
    referenceLink(relative.id),
    `, ${preference(relative)}.`,
  ];
}

function modelSentence(gene) {
  const lead = `Your model ${gene.isCalled ? "calls" : "does not call"} it ${specific}.`;
  if (gene.trainedAs) {
    return `${lead} It learnt this very protein as a ${gene.trainedAs}, so the score is not a prediction.`;
  }
  if (!gene.neighbours?.length) return lead;
  const positives = gene.neighbours.filter(({ isPositive }) => isPositive).length;
  return (
    `${lead} Of its ${counted(gene.neighbours.length, "nearest training protein")}, ` +
    `${positives || "none"} ${positives > 1 ? "are" : "is"} ${specific}.`
  );
}

function knownInteractions({ interactions }) {
  const known = interactions ? counted(interactions, "known interaction") : "No known interaction";
  return `${known} between their families`;
}

// Two reference genes need not be said to be like themselves.
function grounds(gene, { gene: partner, evidence }) {
  if (!evidence) return "";
  const { sourceRelative, targetRelative } = evidence;
  if (isSame(sourceRelative, gene.id) && isSame(targetRelative, partner.id))
    return knownInteractions(evidence);
  if (sourceRelative === targetRelative)
    return [knownInteractions(evidence), "; both like ", shortLink(sourceRelative)];
  return [
    knownInteractions(evidence),
    "; like ",
    shortLink(sourceRelative),
    " and ",
    shortLink(targetRelative),
  ];
}

function why(gene) {
  const lead = (text) => html("b", {}, `${text} `);
  switch (gene.basis) {
    case "measured":
      return [lead("Measured."), measuredSentence(gene), familySentence(gene)];
    case "relatives":
      return [lead("Inferred from relatives."), familySentence(gene), closestSentence(gene)];
    case "composition":
      return [
        lead("No relative was found."),
        "The score rests mostly on the protein's amino-acid composition and length, which is weak evidence.",
      ];
    default:
      return [lead("Predicted from sequence."), modelSentence(gene)];
  }
}

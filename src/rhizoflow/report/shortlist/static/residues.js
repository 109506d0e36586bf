// An opened gene under a user's own model: its residue map and its nearest training proteins.

const BLOCK = 10; // residues under one position
const STRONGEST_SHADE = 4;
const MARKED_SHADE = 2;

function residueProfile({ shades }) {
  const [middle, unit] = [29, 7];
  const at = (position) => `${(100 * position) / shades.length}%`;
  const steps = (sign) =>
    shades.map((shade) => `V${sign * Math.min(0, -sign * shade) * unit}h1`).join("");
  const reach = STRONGEST_SHADE * unit;
  const area = svg(
    "svg",
    {
      y: middle - reach,
      width: "100%",
      height: 2 * reach,
      preserveAspectRatio: "none",
      viewBox: `0 ${-reach} ${shades.length} ${2 * reach}`,
    },
    svg("path", { class: "solid", d: `M0 0${steps(1)}V0z` }),
    svg("path", { class: "lowering", d: `M0 0${steps(-1)}V0z` }),
  );
  const positions = ticks(1, shades.length, 6).map((position) => [
    svg("line", { class: "grid", x1: at(position - 0.5), x2: at(position - 0.5), y1: 0, y2: 61 }),
    svg("text", { class: "middle", x: at(position - 0.5), y: 73 }, position),
  ]);
  return svg(
    "svg",
    { class: "profile", role: "img", "aria-label": "Each residue's effect on the score" },
    positions,
    area,
    svg("line", { class: "axis", x1: 0, x2: "100%", y1: middle, y2: middle }),
  );
}

function residue(letter, shade, position) {
  const direction = shade > 0 ? "raised" : "lowered";
  const mark = Math.abs(shade) >= MARKED_SHADE ? direction : "";
  return html("span", { class: `shade${shade} ${mark}`, title: `${letter}${position}` }, letter);
}

function residuePanel(gene) {
  const blocks = [];
  for (let start = 0; start < gene.sequence.length; start += BLOCK) {
    const letters = [...gene.sequence.slice(start, start + BLOCK)].map((letter, offset) =>
      residue(letter, gene.shades[start + offset], start + offset + 1),
    );
    blocks.push(html("span", {}, html("small", {}, start + 1), letters));
  }
  return panel(
    "Which residues moved the score",
    true,
    residueProfile(gene),
    html("div", { class: "sequence" }, blocks),
    html(
      "p",
      { class: "aside" },
      "Residues ",
      html("b", { class: "shade2 raised" }, "raised"),
      " the score (above the axis) or ",
      html("b", { class: "shade-2 lowered" }, "lowered"),
      " it. Effects are smoothed, and scaled for each protein. They show what the model used, not a mechanism.",
    ),
  );
}

function neighboursPanel({ neighbours }) {
  const rows = neighbours.map(({ id, isPositive, species, similarity }) =>
    html(
      "tr",
      {},
      html("td", {}, idLink(id), " ", html("span", { class: "name" }, species)),
      html("td", { class: isPositive ? "specific" : "" }, isPositive ? "positive" : "negative"),
      html("td", { class: "figure" }, similarity.toFixed(2)),
    ),
  );
  return panel(
    "Nearest in training",
    false,
    smallTable("", [["Protein"], ["Label"], ["Similarity", "figure"]], rows),
    html("p", { class: "aside" }, "Similarity is the cosine between two proteins' features."),
  );
}

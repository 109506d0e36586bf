// The small pictures of a row.

const SLOT = 24; // of one species
const LEAST_WEDGE = 0.1; // one member in fifty must still show

// A disc, filled by the share of a family's members that are specific.
function disc({ measured, specific: count }, x, y, radius = 7.5) {
  if (!measured) return svg("line", { class: "axis", x1: x - 3, x2: x + 3, y1: y, y2: y });
  const ring = svg("circle", { class: count ? "ring some" : "ring", cx: x, cy: y, r: radius });
  if (!count) return ring;
  const angle = 2 * Math.PI * Math.min(Math.max(count / measured, LEAST_WEDGE), 0.9999);
  const end = `${x + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  const wedge = `M${x} ${y}v${-radius}A${radius} ${radius} 0 ${Number(angle > Math.PI)} 1 ${end}z`;
  return [ring, svg("path", { class: "solid", d: wedge })];
}

const loneDisc = (members) => picture(18, 18, "", disc(members, 9, 9));

function tally({ species, measured, specific: count }) {
  return `${capitalised(species)}: ${measured ? `${count} of ${measured} ${specific}` : "no data"}`;
}

function familyGlyph({ family }) {
  const discs = family.map((members, index) =>
    svg("g", {}, svg("title", {}, tally(members)), disc(members, (index + 0.5) * SLOT, 10)),
  );
  const glyph = picture(family.length * SLOT, 20, family.map(tally).join("; "), discs);
  glyph.classList.add("glyph");
  return glyph;
}

// Ara for Arabidopsis, and Zma for Zea mays.
function abbreviation(species) {
  const [first, second] = species.split(" ");
  return capitalised(second ? first[0] + second.slice(0, 2) : first.slice(0, 3));
}

function speciesHeadings() {
  const names = listing.species.map((species, index) =>
    svg(
      "text",
      { class: "species middle", x: (index + 0.5) * SLOT, y: 11 },
      svg("title", {}, capitalised(species)),
      abbreviation(species),
    ),
  );
  return picture(names.length * SLOT, 14, "", names);
}

function scoreMeter({ score, isCalled }) {
  if (score === undefined) return "not scored";
  return html(
    "span",
    { class: isCalled ? "scored called" : "scored" },
    html("span", { class: "number" }, twoDecimals(score)),
    html("span", { class: "meter" }, html("span", { style: `width: ${100 * score}%` })),
    isCalled && html("span", { class: "call" }, "called"),
  );
}

// The model's tissue comes first, so that its place tells it apart as well as its colour.
function ownLevels({ expression }) {
  const levels = ownTissues.map((own, index) => ({ ...own, value: expression[index] }));
  const highest = Math.max(...expression);
  return levels
    .map((level) => ({ ...level, share: highest > 0 ? Math.max(level.value, 0) / highest : 0 }))
    .sort((first, second) => second.isTarget - first.isTarget);
}

// The highest value in the model's tissue against the highest elsewhere, or else the highest of all.
function ownPreference(gene) {
  if (!gene.expression) return null;
  const highest = (isTarget) =>
    Math.max(0, ...gene.expression.filter((_, index) => ownTissues[index].isTarget === isTarget));
  if (!ownTissues.some(({ isTarget }) => isTarget)) return highest(false);
  return (highest(true) + 1) / (highest(false) + 1);
}

function expressionGlyph(gene) {
  if (!gene.expression) return "";
  const [most, height, gap] = [84, 22, 5];
  const levels = ownLevels(gene);
  const step = Math.min(12, (most - gap) / levels.length);
  const bars = levels.map(({ isTarget, share }, index) => {
    const size = Math.max(1, share * height);
    const x = index * step + (isTarget ? 0 : gap);
    return svg("rect", {
      class: isTarget ? "solid" : "plain",
      x,
      y: height - size,
      width: 0.8 * step,
      height: size,
    });
  });
  const top = levels.find(({ share }) => share === 1);
  const label = top ? `Highest in ${top.name}: ${whole(top.value)}` : "Not expressed";
  return html(
    "span",
    { class: "own", title: label },
    picture(levels.length * step + gap, height, label, bars),
    top && roughly(top.value),
  );
}

function keyItem(symbol, text) {
  return html("span", {}, symbol, text);
}

const dotKey = (kind) => picture(12, 16, "", svg("circle", { class: kind, cx: 6, cy: 8, r: 4.5 }));

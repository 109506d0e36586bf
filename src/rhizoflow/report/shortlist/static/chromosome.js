// The genes of a region, along the chromosome and as high as their scores.

const FIRST_REGIONS = 3;
const LETTER_WIDTH = 7.4;
let drawnRegions = FIRST_REGIONS;

// About `count` round numbers between the two.
function ticks(low, high, count) {
  const rough = (high - low) / count || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

// A mark that opens a gene. Only a labelled one is a stop for the keyboard: the table has the rest.
function pickable(gene, isStop, attributes, ...children) {
  const label = `${nameOf(gene)}: rank ${gene.rank}, score ${twoDecimals(gene.score)}`;
  const keydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    reveal(gene);
  };
  const access = isStop
    ? { tabindex: 0, role: "button", "aria-label": label, keydown }
    : { "aria-hidden": "true" };
  return svg(
    "g",
    { ...attributes, ...access, click: () => reveal(gene) },
    svg("title", {}, [label, gene.description].filter(isPresent).join("\n")),
    children,
  );
}

function overlap(first, second) {
  return (
    first.left < second.right &&
    second.left < first.right &&
    first.top < second.bottom &&
    second.top < first.bottom
  );
}

// Labels the best points, above them or else beside them, where no label or stem is in the way.
function placeLabels(points, left, right) {
  const taken = points
    .slice(0, 60)
    .map(({ x, y }) => ({ left: x - 5, right: x + 5, top: y - 5, bottom: Infinity }));
  const most = Math.round((right - left) / 90);
  const wanted = points.filter(({ gene }, index) => gene.isCalled || index < 5).slice(0, most + 1);
  for (const point of wanted) {
    const text = figureName(point.gene);
    const half = (text.length * LETTER_WIDTH) / 2;
    const offsets = [
      [0, -14],
      [half - 4, -14],
      [4 - half, -14],
      [half + 8, -2],
      [-half - 8, -2],
    ];
    const places = offsets
      .map(([dx, dy]) => [point.x + dx, point.y + dy])
      .map(([x, y]) => ({ left: x - half, right: x + half, top: y - 7, bottom: y + 7 }));
    const free = places.find(
      (place) =>
        place.left >= left && place.right <= right && !taken.some((other) => overlap(place, other)),
    );
    if (free) {
      taken.push(free);
      point.label = svg(
        "text",
        { class: "label middle", x: free.left + half, y: free.top + 11 },
        text,
      );
    }
  }
}

// An arrow along its strand.
function geneBody(from, to, y, strand, isCalled) {
  const end = Math.max(to, from + 1);
  const tip = Math.min(4, end - from);
  const [back, front] = [strand === "-" ? tip : 0, strand === "+" ? tip : 0];
  const outline =
    `M${from} ${y}L${from + back} ${y - 4}H${end - front}L${end} ${y}` +
    `L${end - front} ${y + 4}H${from + back}z`;
  return svg("path", { class: isCalled ? "solid" : "plain", d: outline });
}

function regionPicture(region, width) {
  const [left, right, top, floor, height] = [44, width - 6, 42, 166, 214];
  const highest = Math.min(1, Math.max(0.1, Math.ceil(genes[0].score * 5) / 5));
  const span = region.end - region.start || 1;
  const xOf = (base) =>
    left + (right - left) * Math.min(1, Math.max(0, (base - region.start) / span));
  const yOf = (score) => floor - ((floor - top) * score) / highest;
  const points = region.genes
    .map((position) => genes[position])
    .map((gene) => {
      const [from, to] = [xOf(gene.location.start), xOf(gene.location.end)];
      return { gene, from, to, x: (from + to) / 2, y: yOf(gene.score) };
    });
  placeLabels(points, left, width);

  const radius = points.length * 5 > width ? 2.2 : 3.5;
  const marks = points.map(({ gene, from, to, x, y, label }) =>
    pickable(
      gene,
      Boolean(label),
      { class: "pick" },
      svg("line", {
        class: gene.isCalled ? "stem called" : "stem",
        x1: x,
        x2: x,
        y1: y,
        y2: floor,
      }),
      geneBody(
        from,
        to,
        floor + (gene.location.strand === "-" ? 21 : 12),
        gene.location.strand,
        gene.isCalled,
      ),
      svg("circle", {
        class: gene.isCalled ? "solid" : "ring",
        cx: x,
        cy: y,
        r: radius + 1.8 * gene.isCalled,
      }),
      svg("circle", { class: "target", cx: x, cy: y, r: 9 }),
      label,
    ),
  );
  const levels = ticks(0, highest, 5).map((score) => [
    svg("line", {
      class: score ? "grid" : "axis",
      x1: left,
      x2: right,
      y1: yOf(score),
      y2: yOf(score),
    }),
    svg("text", { class: "end", x: left - 7, y: yOf(score) + 4 }, String(score)),
  ]);
  const positions = ticks(region.start, region.end, width / 110).map((base) => [
    svg("line", { class: "axis", x1: xOf(base), x2: xOf(base), y1: floor + 28, y2: floor + 33 }),
    svg(
      "text",
      { class: xOf(base) > width - 30 ? "end" : "middle", x: xOf(base), y: floor + 45 },
      `${base / 1e6} Mb`,
    ),
  ]);
  const drawing = picture(
    width,
    height,
    `Scores along ${region.name}`,
    svg("text", { class: "title", y: 13 }, region.name),
    svg(
      "text",
      { class: "middle", transform: `translate(9 ${(top + floor) / 2}) rotate(-90)` },
      "Score",
    ),
    svg("line", { class: "axis", x1: left, x2: right, y1: floor + 28, y2: floor + 28 }),
    levels,
    positions,
    marks.reverse(),
  );
  drawing.setAttribute("role", "group");
  return drawing;
}

function drawRegions() {
  const holder = byId("regions");
  const key = () => [
    keyItem(dotKey("solid"), `called ${specific}`),
    keyItem(dotKey("ring"), "not called"),
    genes.length < listing.scored && html("span", {}, "Only the listed genes are drawn."),
  ];
  holder.replaceChildren(
    ...listing.regions
      .slice(0, drawnRegions)
      .map((region) =>
        figure(
          regionPicture(region, holder.clientWidth),
          region.name,
          key(),
          `Filled: called ${specific}.`,
        ),
      ),
  );
  const rest = listing.regions.length - drawnRegions;
  byId("all-regions").hidden = rest <= 0;
  byId("all-regions").textContent = `Draw ${counted(rest, "more region")}, with lower scores`;
}

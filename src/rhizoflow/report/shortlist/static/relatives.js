// An opened gene's relatives in an atlas.

import { html, line, panel, picture, smallTable, svg } from "shortlist/dom.js";
import { abbreviation, dotKey, knownStar, loneDisc, tally } from "shortlist/glyphs.js";
import { databaseLinks, idLink } from "shortlist/links.js";
import { referenceName, specific, tissue } from "shortlist/listing.js";
import { capitalised, shortened } from "shortlist/words.js";

/** From 0 to 100: the family's mean as a bar, and the nearest genes as dots. @type {(members: Members, nearest: Relative[]) => Child} */
function percentileScale({ species, measured, percentile: mean }, nearest) {
  const ranked = nearest.filter((gene) => gene.species === species && gene.percentile !== null);
  const dots = ranked.map(({ id, percentile, isSpecific }, index) => {
    const place = { cx: `${percentile}%`, cy: [11, 6, 16][index % 3], r: 4.5 };
    const title = svg("title", `${id}: percentile ${percentile}`);
    return svg(isSpecific ? "circle.solid" : "circle.ring", place, title);
  });
  const label = mean === null ? "No mean" : `The family's mean percentile is ${mean}`;
  const bar = { y: 4, width: `${mean}%`, height: 14, rx: 2 };
  const isSilent = mean === null && measured > 0 && !ranked.length;
  return svg(
    "svg",
    { role: "img", "aria-label": label },
    ["0%", "50%", "100%"].map((x) => line("grid", x, -4, x, 26)),
    mean !== null && svg("rect.mean", bar, svg("title", label)),
    isSilent && svg("text", { x: 5, y: 15 }, "barely expressed"),
    dots.reverse(),
  );
}

/** @param {Gene} gene */
export function familyPanel({ family, nearest }) {
  const rows = family.map((members) => {
    const disc = loneDisc(members.specific, members.measured);
    return [
      html("span", capitalised(members.species)),
      percentileScale(members, nearest),
      html(members.specific ? "span.tally.specific" : "span.tally", tally(members), disc),
    ];
  });
  const ends = ["0", "50", "100"].map((end) => html("span", end));
  const bar = picture(20, 16, "", svg("rect.mean", { y: 3, width: 20, height: 10, rx: 2 }));
  return panel(
    `Its family's ${tissue} preference, by species`,
    html("div.scales", rows, html("span"), html("span.ends", ends), html("span.ends", specific)),
    html(
      "p.key",
      html("span", bar, "the family's mean"),
      html("span", dotKey("ring"), "a nearest gene, of any family"),
      html("span", dotKey("solid"), `one that is ${specific}`),
    ),
    html("p.aside", "Preference is a percentile among the expressed genes of a species."),
  );
}

/** @param {Gene} gene */
export function nearestPanel({ nearest, known }) {
  const rows = nearest.map(({ id, species, match, percentile, isSpecific }, index) => {
    const { symbol, name } = referenceName(id);
    const names = [symbol && html("b", symbol, " "), id === known && [knownStar(), " "]];
    const uniprot = html("span.uniprot", databaseLinks(id)[1]);
    const dot = html("span", { role: "img", "aria-label": specific }, "● ");
    return [
      species !== nearest[index - 1]?.species && [
        html("span.long", capitalised(species)),
        html("span.short", abbreviation(species)),
      ],
      [idLink(id), " ", names, html("span.name", shortened(name, 60), " "), uniprot],
      `${match}%`,
      isSpecific ? html("span.specific", dot, percentile) : (percentile ?? "–"),
    ];
  });
  const headings = [["", "species"], ["Gene"], ["Match", "figure"], ["Preference", "figure"]];
  const note = "Match is the share of k-mers in common, which falls much faster than identity.";
  return panel("Nearest genes", smallTable(headings, rows), html("p.aside", note));
}

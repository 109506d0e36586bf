// A card for each locus: its best three genes, why, and its map.

import { BEST_OF_A_LOCUS, locusMap } from "shortlist/chromosome.js";
import { byId, html, isPresent } from "shortlist/dom.js";
import { effectTag, knownMark, scoreMeter } from "shortlist/glyphs.js";
import { hasFunctionScore, listing, loci, scoreOf, tissue } from "shortlist/listing.js";
import { manhattanPlot } from "shortlist/manhattan.js";
import { jump, onVisit } from "shortlist/navigation.js";
import { briefly } from "shortlist/why.js";
import {
  counted,
  descriptionOf,
  fromMarker,
  nameOf,
  pValue,
  scoreText,
  spanName,
  whole,
} from "shortlist/words.js";

const MORE_LOCI = 50;
const MOST_PRINTED = 1000; // some 250 sheets
const view = { shown: loci.length > 15 ? 10 : 15, width: 0 };
const mapped = new Set(loci.slice(0, 3));
/** Those that a reader jumped to, which are shown wherever they come. @type {Set<Locus>} */
const visited = new Set();

/** @param {Place} place */
function candidate({ gene, rank, distance }) {
  const description = descriptionOf(gene);
  const name = jump("gene", gene.id, html("b", nameOf(gene)));
  const tags = [knownMark(gene), fromMarker(distance), effectTag(gene)].filter(isPresent);
  const score = scoreMeter(scoreOf(gene), !hasFunctionScore && gene.isCalled, scoreText(gene));
  return html(
    "li",
    html(
      "div.top",
      html("span.place", rank),
      html("span.who", name, " ", gene.symbol && html("span.id", gene.id)),
      score,
    ),
    description && html("div.description", { title: description }, description),
    html("p.because", briefly(gene)),
    tags.length > 0 &&
      html(
        "p.tags",
        tags.map((tag) => html("span", tag)),
      ),
  );
}

/** @param {Locus} locus */
function facts(locus) {
  const { name, lead, markers, traits, places } = locus;
  const unscored = places.filter(({ rank }) => rank === null).length;
  const texts = [
    !name.endsWith(`${whole(locus.start)}-${whole(locus.end)}`) && spanName(locus),
    traits.join(", "),
    lead?.[3] && `p = ${pValue(lead[3])}`,
    markers > 1 && counted(markers, lead?.[3] ? "significant marker" : "marker"),
    unscored > 0 && `${counted(unscored, "gene")} without a score`,
  ];
  return texts.filter(Boolean).map((text) => html("span", text));
}

/** @type {(locus: Locus, isMapped: boolean) => HTMLElement} */
function card(locus, isMapped) {
  const { name, places } = locus;
  const best = places.slice(0, BEST_OF_A_LOCUS).filter(({ rank }) => rank !== null);
  const click = () => {
    mapped[isMapped ? "delete" : "add"](locus);
    const next = card(locus, !isMapped);
    article.replaceWith(next);
    next.querySelector("button")?.focus({ preventScroll: true });
  };
  const actions = [
    best.length > 0 &&
      html(
        "button.jump",
        { click, "aria-expanded": String(isMapped) },
        isMapped ? "Hide the map" : "Show the map",
      ),
    places.length > 0 && jump("genes-of", name, `List its ${counted(places.length, "gene")}`),
  ];
  const scores = best.map(({ gene }) => gene.functionScore ?? 0);
  const isReordered = scores.some((score, index) => score > scores[index - 1]);
  const none = places.length
    ? "None of its genes has a score."
    : "No annotated gene lies in this region.";
  const article = html(
    "article.locus",
    { id: `locus-${locus.number}`, tabindex: -1 },
    html("header", html("h3", name), html("p.facts", facts(locus)), html("p.actions", actions)),
    best.length ? html("ol.best", best.map(candidate)) : html("p.empty", none),
    isReordered && html("p.aside", `A known ${tissue} gene comes first, whatever its score.`),
    best.length > 0 && isMapped && locusMap(locus, view.width),
  );
  return article;
}

/** On paper, every locus has its card and its map. */
export function drawLoci(width = view.width, isPrinting = false) {
  if (!loci.length) return;
  view.width = width;
  const count = isPrinting ? MOST_PRINTED : view.shown;
  const shown = loci.filter((locus) => locus.number < count || visited.has(locus));
  if (listing.tracks.length) byId("manhattan").replaceChildren(manhattanPlot(width));
  byId("cards").replaceChildren(
    ...shown.map((locus) => card(locus, isPrinting || mapped.has(locus))),
  );
  const rest = loci.length - shown.length;
  byId("loci-rest").textContent = rest
    ? `These are ${whole(shown.length)} of ${whole(loci.length)} loci. The search below finds any of them, and the table file has them all.`
    : "";
  byId("more-loci").hidden = !rest;
  byId("more-loci").textContent =
    rest > MORE_LOCI ? `Show ${MORE_LOCI} more` : `Show the last ${rest}`;
}

export function startLoci() {
  byId("more-loci")?.addEventListener("click", () => {
    view.shown += MORE_LOCI;
    drawLoci();
  });
  onVisit("locus", (name) => {
    const locus = loci.find((other) => other.name === name);
    if (!locus) return;
    for (const set of [mapped, visited]) set.add(locus);
    drawLoci();
    byId(`locus-${locus.number}`).focus({ preventScroll: true });
    byId(`locus-${locus.number}`).scrollIntoView();
  });
}

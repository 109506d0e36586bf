// Links to other databases. Only an ID of a known form gets one.

import { html } from "shortlist/dom.js";
import { referenceName } from "shortlist/listing.js";

/** @type {{name: string, ids: RegExp, address: (id: string) => string}[]} */
const DATABASES = [
  {
    name: "TAIR",
    ids: /^AT[1-5CM]G\d{5}$/i,
    address: (id) => `https://www.arabidopsis.org/locus?name=${id.toUpperCase()}`,
  },
  {
    name: "RAP-DB",
    ids: /^Os(0[1-9]|1[0-2])g\d{7}$/i,
    address: (id) => `https://rapdb.dna.naro.go.jp/locus/?name=Os${id.slice(2).toLowerCase()}`,
  },
  {
    name: "MaizeGDB",
    ids: /^(GRMZM\dG\d{6}|[A-Z]{2}\d{6}\.\d+_FG\d{3}|Zm00001(d|eb)\d{6})$/,
    address: (id) => `https://www.maizegdb.org/gene_center/gene/${id}`,
  },
];

/** The gene's own database, then UniProt: its entry if known, else a search. @param {string} id */
function pagesOf(id) {
  const database = DATABASES.find(({ ids }) => ids.test(id));
  const accession = encodeURIComponent(referenceName(id).accession);
  const uniprot = accession ? `/${accession}/entry` : database && `?query=${id}`;
  const pages = database ? [[database.name, database.address(id)]] : [];
  return uniprot ? [...pages, ["UniProt", `https://www.uniprot.org/uniprotkb${uniprot}`]] : pages;
}

/** @type {(id: string, text?: string) => HTMLElement[]} */
export const databaseLinks = (id, text) =>
  pagesOf(id).map(([name, href]) =>
    html("a", { href, target: "_blank", rel: "noopener", title: `${id} in ${name}` }, text ?? name),
  );

/** @type {(id: string, text?: string) => Child} */
export const idLink = (id, text = id) => databaseLinks(id, text)[0] ?? text;

/** @param {string} id */
export const shortLink = (id) => idLink(id, referenceName(id).symbol || id);

/** @param {string} id */
export function referenceLink(id) {
  const { symbol } = referenceName(id);
  return symbol ? [`${symbol} (`, idLink(id), ")"] : idLink(id);
}

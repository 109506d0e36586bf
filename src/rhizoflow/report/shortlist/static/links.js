// Links to other databases. Only an ID of a known form gets one.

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
const ACCESSION =
  /^(?:(?:sp|tr)\|)?([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?:\|\w+)?$/;

function link(address, text, attributes = {}) {
  return html("a", { href: address, target: "_blank", rel: "noopener", ...attributes }, text);
}

const databaseOf = (id) => DATABASES.find(({ ids }) => ids.test(id));

// The entry if its accession is known, else a search for the locus.
function uniprotAddress(id) {
  const accession = ACCESSION.exec(referenceNames.get(id)?.accession ?? id)?.[1];
  if (accession) return `https://www.uniprot.org/uniprotkb/${accession}/entry`;
  return databaseOf(id) ? `https://www.uniprot.org/uniprotkb?query=${id}` : "";
}

function idLink(id, text = id) {
  const database = databaseOf(id);
  const address = database ? database.address(id) : uniprotAddress(id);
  return address ? link(address, text, { title: `${id} in ${database?.name ?? "UniProt"}` }) : text;
}

const shortLink = (id) => idLink(id, referenceNames.get(id)?.symbol || id);

function referenceLink(id) {
  const symbol = referenceNames.get(id)?.symbol;
  return symbol ? [`${symbol} (`, idLink(id), ")"] : idLink(id);
}

function databaseLinks(id) {
  const database = databaseOf(id);
  const uniprot = uniprotAddress(id);
  return [
    database && link(database.address(id), database.name),
    uniprot && link(uniprot, "UniProt"),
  ];
}

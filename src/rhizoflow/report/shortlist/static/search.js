// What the search box finds.

function ownText(gene) {
  const { id, protein, symbol, synonyms, description, note } = gene;
  return (gene.ownText ??= [id, protein, symbol, synonyms, description, note]
    .join(" ")
    .toLowerCase());
}

function textWithRelatives(gene) {
  if (gene.textWithRelatives) return gene.textWithRelatives;
  const ids = [gene.known, ...(gene.nearest ?? []).map(({ id }) => id)];
  const names = ids
    .map((id) => referenceNames.get(id))
    .map((named) => [named?.symbol, named?.name]);
  return (gene.textWithRelatives = [ownText(gene), ids, names].join(" ").toLowerCase());
}

// Words must all occur; commas separate alternatives. Relatives count only if no gene's own text does,
// so that a gene's name finds that gene alone.
function search(among, query) {
  const alternatives = query
    .toLowerCase()
    .split(",")
    .map((part) => part.match(/\S+/g))
    .filter(isPresent);
  if (!alternatives.length) return { matching: among, isByRelative: false };
  const matchesIn = (textOf) =>
    among.filter((gene) =>
      alternatives.some((words) => words.every((word) => textOf(gene).includes(word))),
    );
  const direct = matchesIn(ownText);
  if (direct.length) return { matching: direct, isByRelative: false };
  return { matching: matchesIn(textWithRelatives), isByRelative: true };
}

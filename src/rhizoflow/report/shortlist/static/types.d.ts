// The scripts' types. `Listing` is what listing.py writes, and listing.js unpacks.

type Child = Node | string | number | false | null | undefined | Child[];
/** A function listens to the event of its name. */
type Attributes = Record<string, string | number | boolean | undefined | Listener>;
type Listener = { listen(event: Event): void }["listen"];

/** Of a family, in one species. */
type Members = { species: string; measured: number; specific: number; percentile: number | null };
type Relative = {
  species: string;
  id: string;
  match: number;
  percentile: number | null;
  isSpecific: boolean;
};
type Neighbour = { id: string; isPositive: boolean; species: string; similarity: number };
type Edge = { gene: Named; probability: number; evidence: PairEvidence | null };
type Match = [closeness: string, sharedKmers: number];
type PairEvidence = [
  source: string,
  target: string,
  interactions: number,
  sourceMatch: Match,
  targetMatch: Match,
];
type Span = { chromosome: string; start: number; end: number };
type Effect = [term: string, impact: string, change: string, position: number];
type Marker = [name: string, chromosome: string, position: number, pValue: number | null];

/** Every score is in ten-thousandths, and null for a gene without one. */
interface Named {
  id: string;
  symbol: string;
  description: string;
  probability: number | null;
  isCalled: boolean;
}

/** What only some genes have. From `protein` on, it is the evidence that only the best have. */
interface Extras {
  synonyms?: string[];
  note?: string;
  isKnown?: boolean;
  effect?: Effect;
  reasons?: [text: number, relative: string][];
  protein?: string;
  length?: number;
  probabilityRank?: number;
  trainedAs?: string;
  expression?: (number | null)[];
  preference?: number | null;
  measured?: string;
  isMeasuredItself?: boolean;
  known?: string;
  residues?: { sequence: string; shades: number[] };
  neighbours?: Neighbour[];
  partners?: Edge[];
  partnersNote?: string;
}

interface Gene extends Named, Extras {
  rank: number | null;
  functionScore: number | null;
  /** What the reference data call it, if they have it under another ID. */
  referenceId: string;
  basis: string;
  location?: Span & { strand: string };
  places: Place[];
  family: Members[];
  nearest: Relative[];
}

/** A gene as a member of one locus. */
type Place = { gene: Gene; locus: Locus; rank: number | null; distance: number | null };
type LocusFacts = Span & { name: string; lead: Marker | null; markers: number; traits: string[] };
type Locus = LocusFacts & { number: number; places: Place[] };

type GeneRow = [
  id: string,
  description: number,
  rank: number | null,
  functionScore: number | null,
  probability: number | null,
  isCalled: number,
  basis: number,
  chromosome: number,
  start: number,
  length: number,
  strand: number,
  extras: Extras & {
    symbol?: string;
    family?: [measured: number, specific: number, percentile: number | null][];
    nearest?: [id: string, match: number, percentile: number | null, isSpecific: boolean][][];
  },
];

interface Listing {
  tissue: string;
  specific: string;
  hasFunctionScore: boolean;
  texts: string[];
  genes: GeneRow[];
  withEvidence: number;
  withPartners: number;
  names: Record<string, [symbol: string, name: string, accession: string]>;
  lacksNames: boolean;
  species: string[];
  nearestSpecies: string[];
  ownTissues: { name: string; isTarget: boolean }[];
  expressionFile: string;
  expressionNote: string;
  variantsFile: string;
  loci: (LocusFacts & { genes: number[]; ranks: (number | null)[]; distances: number[] })[];
  tracks: { chromosome: string; length: number; positions: number[]; heights: number[] }[];
  threshold: number | null;
}

interface Column {
  name: string;
  title: Child;
  below?: Child;
  /** What it sorts by; null sorts last. */
  key: (gene: Gene) => string | number | null;
  cell: (gene: Gene) => Child;
  isBestHigh?: boolean;
}

/** What one part of a search found, and by what. */
interface Answer {
  part: string;
  by: "name" | "locus" | "relative" | "words" | "relative's words" | "nothing";
  genes: Gene[];
  loci: Locus[];
}

type Point = { x: number; y: number };
type Box = { left: number; right: number; top: number; bottom: number };
/** A dot of a plot that leads somewhere. */
type Mark = Point & { element: SVGElement; text: string; open: () => void };
type Cell = { column: number; row: number; x: number; node?: number; around: Cell[] };
type NetworkNode = Point & { gene: Named; isCandidate: boolean; linked: Set<NetworkNode> };

// The scripts' types. `Listing` is what listing.py writes, and listing.js unpacks.

type Child = Node | string | number | false | null | undefined | Child[];
/** A function listens to the event of its name. */
type Attributes = Record<string, string | number | boolean | undefined | Listener>;
type Listener = { listen(event: Event): void }["listen"];
type Point = { x: number; y: number };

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
type Edge = { gene: Named; probability: number; evidence: Evidence | null };
type Evidence = [sourceRelative: string, targetRelative: string, interactions: number];
type Span = { chromosome: string; start: number; end: number; strand: string };
type Named = {
  id: string;
  symbol: string;
  description: string;
  score?: number;
  isCalled?: boolean;
};

interface Gene extends Named {
  score: number;
  rank: number;
  protein: string;
  length: number;
  note: string;
  trainedAs: string;
  synonyms?: string[];
  location?: Span;
  expression?: (number | null)[];
  preference?: number | null;
  basis?: string;
  measured?: string;
  known?: string;
  family: Members[];
  nearest: Relative[];
  residues?: { sequence: string; shades: number[] };
  neighbours?: Neighbour[];
  partners?: Edge[];
  partnersNote?: string;
}

type Region = { name: string; start: number; end: number; genes: number[] };

interface Listing {
  tissue: string;
  specific: string;
  scored: number;
  genes: (Omit<Gene, "family" | "nearest"> & {
    family?: [measured: number, specific: number, percentile: number | null][];
    nearest?: [id: string, match: number, percentile: number | null, isSpecific: boolean][][];
  })[];
  names: Record<string, [symbol: string, name: string, accession: string]>;
  species: string[];
  nearestSpecies: string[];
  ownTissues: { name: string; isTarget: boolean }[];
  expressionFile: string;
  regions: Region[];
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
type Filter = { title: string; passes: (gene: Gene) => unknown };

type Cell = { column: number; row: number; x: number; node?: number; around: Cell[] };
type NetworkNode = Point & { gene: Named; isCandidate: boolean; linked: Set<NetworkNode> };

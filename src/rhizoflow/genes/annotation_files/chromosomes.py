"""What an annotation says of its chromosomes: their lengths and their other names."""

import re
from collections import defaultdict
from collections.abc import Mapping

from rhizoflow.genes.gene import Location

_STATED_LENGTH = re.compile(r"##sequence-region\s+(\S+)\s+1\s+(\d+)")
_FORMER_NAME = re.compile(r"#OriSeqID=(\S+)\s+Accession=(\S+)")  # the Genome Warehouse's
_ORGANELLES = {"chloroplast": "Pt", "plastid": "Pt", "mitochondrion": "Mt"}
_UNPLACED = ("", "0", "un", "unknown")


class Chromosomes:
    def __init__(self) -> None:
        self.lengths: dict[str, int] = {}  # where the file states one
        self._aliases: dict[str, str] = {}
        self._sequences_by_claim: dict[str, list[str]] = defaultdict(list)

    def read_comment(self, line: str) -> None:
        if stated := _STATED_LENGTH.match(line):
            self.lengths[stated[1]] = int(stated[2])
        elif former := _FORMER_NAME.match(line):
            self._aliases[former[1]] = former[2]

    def read_feature(self, location: Location, attributes: Mapping[str, str]) -> None:
        """A line for a whole sequence. One that starts later is a centromere or the like."""
        name = location.chromosome
        if location.start != 1:
            return
        self.lengths[name] = max(location.end, self.lengths.get(name, 0))
        self._aliases |= {alias: name for alias in attributes.get("Alias", "").split(",") if alias}
        genome = attributes.get("genome", "")
        claim = attributes.get("chromosome") or attributes.get("linkage-group", "")
        if genome in _ORGANELLES:
            self._sequences_by_claim[_ORGANELLES[genome]].append(name)
        elif claim and genome == "chromosome":
            self._aliases[claim] = name
        elif claim.lower() not in _UNPLACED and attributes.get("map") != "unlocalized":
            self._sequences_by_claim[claim].append(name)

    @property
    def aliases(self) -> dict[str, str]:
        """The name in the file, by each other name.

        NCBI's scaffolds say `chromosome=1` too, and not every chromosome says that it is one.
        The chromosome is the sequence that is longer than all the others together.
        """
        claimed = {}
        for claim, sequences in self._sequences_by_claim.items():
            longest = max(sequences, key=self.lengths.__getitem__)
            if 2 * self.lengths[longest] > sum(self.lengths[name] for name in sequences):
                claimed[claim] = longest
        return claimed | self._aliases

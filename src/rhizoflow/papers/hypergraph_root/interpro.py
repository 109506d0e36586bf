"""InterProScan's TSV: a protein's domains and GO terms."""

import hashlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from rhizoflow.errors import UserError
from rhizoflow.genes.identifiers import GO_TERM
from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.tables.rows import Row, tabbed_rows

INTERPROSCAN = "interproscan.sh"
_MD5, _INTERPRO_ENTRY, _GO_TERMS = 1, 11, 13
_FEWEST_COLUMNS = 11


class InterProMatches:
    """Found by the sequence's MD5 or else by ID. A protein without a match has none."""

    def __init__(self, path: Path) -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in tabbed_rows(path):
            if row.cells[0].startswith("#"):
                continue
            if len(row.cells) < _FEWEST_COLUMNS:
                raise UserError(f"{path}: line {row.line} is not InterProScan's TSV.")
            del row.cells[_GO_TERMS + 1 :]  # the pathways that follow are most of a file
            for name in (row.cells[0], row.cells[_MD5].lower()):
                self._rows[name].append(row)

    @classmethod
    def from_scan(cls, sequences: Mapping[str, str], threads: int) -> Self:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            write_fasta(scratch / "in.fasta", sequences.items())
            programs.run(
                INTERPROSCAN,
                *("--input", scratch / "in.fasta", "--outfile", scratch / "out.tsv"),
                # Its lookup service would send checksums of the sequences to the EBI.
                *("--formats", "tsv", "--goterms", "--disable-precalc", "--cpu", threads),
                cwd=scratch,
            )
            return cls(scratch / "out.tsv")

    def domains(self, name: str, sequence: str) -> list[int]:
        entries = {row.cell(_INTERPRO_ENTRY) for row in self._matches(name, sequence)}
        return sorted(int(entry[3:]) for entry in entries if re.fullmatch(r"IPR\d+", entry))

    def go_terms(self, name: str, sequence: str) -> list[str]:
        rows = self._matches(name, sequence)
        return sorted({term for row in rows for term in GO_TERM.findall(row.cell(_GO_TERMS))})

    def _matches(self, name: str, sequence: str) -> list[Row]:
        md5 = hashlib.md5(sequence.encode(), usedforsecurity=False).hexdigest()
        return self._rows.get(md5) or self._rows.get(name, [])

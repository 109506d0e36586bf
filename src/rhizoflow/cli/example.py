"""`rhizoflow example`: a real input for a first prediction."""

import logging
import shlex
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import replacing
from rhizoflow.locations import EXAMPLE_PROTEINS

log = logging.getLogger(__name__)


def write_example(folder: Path) -> None:
    path, proteins = folder / EXAMPLE_PROTEINS.name, EXAMPLE_PROTEINS.read_bytes()
    if path.exists() and path.read_bytes() != proteins:
        raise UserError(f"{path} is another file, and is left as it is. Name another folder.")
    with replacing(path) as scratch:
        scratch.write_bytes(proteins)
    log.info(
        f"Wrote {path}: Arabidopsis proteins from UniProt, under CC BY 4.0. Next, run:\n"
        f"  rhizoflow predict {shlex.quote(str(path))} --partners 5 -o scores.tsv "
        "--report shortlist.html"
    )

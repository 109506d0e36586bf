"""`rhizoflow example`: the inputs of a first prediction, and of the tutorial."""

import logging
import shlex
import subprocess
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import replacing
from rhizoflow.locations import EXAMPLE_PROTEINS, IS_WINDOWS

log = logging.getLogger(__name__)


def write_example(folder: Path) -> None:
    files = {
        folder / source.name: source.read_bytes()
        for source in EXAMPLE_PROTEINS.parent.iterdir()
        if source.name.startswith(("example", "simulated"))
    }
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise UserError(f"{path} is another file, and is left as it is. Name another folder.")
    for path, content in files.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    proteins = str(folder / EXAMPLE_PROTEINS.name)
    quoted = subprocess.list2cmdline([proteins]) if IS_WINDOWS else shlex.quote(proteins)
    log.info(
        f"Wrote {proteins}: Arabidopsis proteins from UniProt, under CC BY 4.0. Beside it are the "
        "tutorial's table of names and its simulated annotation, GWAS and variants. Next, run:\n"
        f"  rhizoflow predict {quoted} --partners 5 -o scores.tsv --report shortlist.html"
    )

"""The user's own expression values, which are shown beside a score."""

import logging
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.table import Expression, read_expression
from rhizoflow.expression.units import GENES_OF_A_GENOME
from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.proteome import Proteome

log = logging.getLogger(__name__)


def read_own_expression(
    path: Path, proteome: Proteome, tissue: str, samples: Path | None = None
) -> Expression:
    """Any table of the proteome's genes. Its `why_only_shown` says whether a score may use it."""
    targets = tissue.split(", ") if tissue else ()
    expression = read_expression(path, proteome.gene_named, targets, sheet=samples)
    if not expression.is_known.any():
        raise UserError(
            f"{path}: none of its genes ({some_of(expression.names, 3)}) is in the proteome. "
            f"{why_not_found(proteome, expression.names)}"
        )
    for subject, text in expression.reading.lines:
        log.info(f"{path.name}: {subject}: {text}")
    if why := expression.why_only_shown:
        line = f"{path.name}: its values are shown, but count towards no score: {why}."
        if len(expression.genes) >= GENES_OF_A_GENOME:
            line += " A sheet in --samples can give each column's tissue and unit."
        log.info(line)
    return expression

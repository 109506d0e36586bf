"""The user's own expression values. They are shown beside a score, and have no part in it."""

from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.table import Expression, read_expression
from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.proteome import Proteome


def read_own_expression(path: Path, proteome: Proteome, tissue: str) -> Expression:
    expression = read_expression(path, proteome.gene_named, tissue.split(", ") if tissue else ())
    if not expression.is_known.any():
        raise UserError(
            f"{path}: none of its genes ({some_of(expression.names, 3)}) is in the proteome. "
            f"{why_not_found(proteome, expression.names)}"
        )
    return expression

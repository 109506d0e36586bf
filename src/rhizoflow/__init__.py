"""Root-associated plant proteins from sequence alone."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rhizoflow.prediction.api import predict

__version__ = "0.1.0"
__all__ = ["predict"]


def __getattr__(name: str) -> object:
    """Imports torch only for those who call `predict`."""
    if name != "predict":
        raise AttributeError(name)
    from rhizoflow.prediction.api import predict

    return predict

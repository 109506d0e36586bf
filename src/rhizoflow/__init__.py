"""Root-associated plant proteins and their partners from sequence alone."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rhizoflow.api import predict, predict_pairs, predict_partners

__version__ = "0.3.0"
__all__ = ["predict", "predict_pairs", "predict_partners"]


def __getattr__(name: str) -> object:
    """The library is imported only for those who predict, so that --help is instant."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("rhizoflow.api"), name)

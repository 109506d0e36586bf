"""Root-associated plant proteins from sequence alone."""

__version__ = "0.1.0"

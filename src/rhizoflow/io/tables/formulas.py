from rhizoflow.io.tables.results import unguarded

__all__ = ["unguarded"]

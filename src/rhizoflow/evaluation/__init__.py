"""Experiments, the engine that runs them, and their metrics."""

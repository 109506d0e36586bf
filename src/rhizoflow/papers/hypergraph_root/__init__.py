"""Hypergraph-Root (doi:10.1038/s41598-026-35110-7): its rivals, experiments, tables and figures.

The network itself can be exported and applied, so it is in `rhizoflow.models.hypergraph`.
"""

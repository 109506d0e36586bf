"""The Hypergraph-Root network: its batches, layers and training."""

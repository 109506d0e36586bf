"""For each stage: what is wanted, and shards of what the store lacks. None imports torch."""

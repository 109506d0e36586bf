"""For each kind of shard: compute it and write it to the store."""

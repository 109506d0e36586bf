"""Files from addresses: downloaded once, checked, and shared."""

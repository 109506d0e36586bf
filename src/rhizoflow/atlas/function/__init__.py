"""A score for how likely a gene has a function in the tissue, and the reasons for it."""

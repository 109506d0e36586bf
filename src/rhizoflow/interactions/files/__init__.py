"""Tables of pairs, and the interaction databases' downloads."""

"""Finding relatives from sequence. Nothing here knows a tissue, a label or an interaction."""

"""The content-addressed store, and the arrays that it holds."""

"""Models of protein pairs."""

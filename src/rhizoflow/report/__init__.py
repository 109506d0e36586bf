"""Self-contained HTML pages, with their tables and figures."""

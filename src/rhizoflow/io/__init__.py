"""Files, downloads, external programs and the store."""

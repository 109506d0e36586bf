"""Bytes in and out: atomic writes, text, archives and pipes."""

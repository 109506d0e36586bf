"""Judging an atlas by leaving out one whole species at a time."""

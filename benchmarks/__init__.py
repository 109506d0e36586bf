"""Each baseline beside Rhizoflow, on real proteins and the same cores. Run by `make bench`."""

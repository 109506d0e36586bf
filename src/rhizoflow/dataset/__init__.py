"""From labelled inputs to a clean dataset and its splits."""

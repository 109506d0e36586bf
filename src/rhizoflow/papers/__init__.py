"""What only a paper needs, a folder each. The modules here serve more than one of them."""

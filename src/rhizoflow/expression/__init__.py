"""Tables of genes by samples, and the labels that follow from them."""

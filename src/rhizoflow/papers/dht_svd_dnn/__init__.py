"""DHT-SVD-DNN: Hilbert-transform descriptors of a PSSM, an SVD, and a two-branch network."""

"""DST-RoF and DHT-SVD-DNN: transforms of two PSSMs, and then a classifier."""

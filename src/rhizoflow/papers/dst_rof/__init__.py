"""DST-RoF: sine-transform descriptors of a PSSM, and Rotation Forest."""

"""Learning the score for function from known genes. Prediction imports nothing from here."""

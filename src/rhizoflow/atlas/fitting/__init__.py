"""Building an atlas. Prediction imports nothing from here."""

"""Exact probabilities, as fractions."""

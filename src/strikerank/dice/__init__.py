"""Dice expressions, result bands, and the sources that rolls come from."""

"""Creatures as other programs and people write them."""

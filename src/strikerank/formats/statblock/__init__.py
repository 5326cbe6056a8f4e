"""Stat blocks as books, forums and notes print them."""

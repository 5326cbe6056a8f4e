"""Exact odds of rolls and blows, and estimates of whole fights."""

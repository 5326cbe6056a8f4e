"""Between adventures: experience, training, spells, rank and the calendar."""

"""What exists in the game: the world, its creatures, and what they carry and suffer. No rules."""

"""Spirit magic, Rune magic and spirit combat."""

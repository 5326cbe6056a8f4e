"""What a character is and has, and how that changes: figures, class, Runes, experience and belongings."""

"""A campaign at the table: commands, questions, undo, and the file that it all lives in."""

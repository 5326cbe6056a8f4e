"""The table in a browser. It reads input, calls the campaign, and renders. No rule lives here."""

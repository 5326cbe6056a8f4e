"""The melee round: intents, movement, the strike-rank agenda, and tactics."""

"""Actors of the RuneQuest: Roleplaying in Glorantha system for Foundry VTT."""

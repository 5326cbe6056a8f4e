"""Blows, missiles, wrestling and riding, and the ground and weapons that they depend on."""

"""The rules, as plain functions that take their rolls from `Dice` and their choices from a `Decider`."""

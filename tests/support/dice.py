"""Dice that show what a test tells them to."""

from strikerank.dice.source import Roll


class FixedDice:
    """Rolls by purpose, in order: `FixedDice(attack=[40, 90], first_aid=12)`. Any other roll fails the test."""

    def __init__(self, **rolls):
        self.rolls = {purpose: list(given) if isinstance(given, list) else [given] for purpose, given in rolls.items()}
        self.calls = []

    def roll(self, call):
        self.calls.append(call)
        waiting = self.rolls.get(call.purpose.lower().replace(" ", "_"))
        assert waiting, f"{call.roller} made an unexpected {call.purpose} roll"
        total = waiting.pop(0)
        assert call.dice.minimum <= total <= call.dice.maximum, f"{call.dice} cannot give {total}"
        return Roll(total)


class MissingDice:
    """Every D100 is a plain failure, so that a round can pass with nobody hurt."""

    def roll(self, call):
        return Roll(call.bands.success + 1 if call.bands else call.dice.minimum)

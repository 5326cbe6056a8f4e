"""A bare roll of any dice."""

from msgspec import Struct

from strikerank.dice.expression import parse
from strikerank.dice.source import Call, SeededDice


class DiceRoll(Struct, frozen=True):
    expression: str
    total: int
    faces: tuple[int, ...]  # one for each die, in the order written


def roll(expression: str, *, seed: int | None = None) -> DiceRoll:
    """Roll dice such as "1D8+1+1D4". The total is never below 0."""
    dice = parse(expression)
    rolled = SeededDice(seed).roll(Call("gm", "roll", dice))
    return DiceRoll(dice.text, rolled.total, rolled.faces)

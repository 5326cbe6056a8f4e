"""Checking the values that a caller hands over."""

from collections.abc import Iterable

from strikerank.dice.asking import Answer
from strikerank.dice.expression import Expression
from strikerank.dice.source import Call
from strikerank.errors import BadInput

Names = str | Iterable[str]


def several(given: Names) -> list[str]:
    """One name stands for a list of one, so that it is never read letter by letter."""
    return [given] if isinstance(given, str) else list(given)


def whole(number: int, what: str) -> int:
    if isinstance(number, bool) or not isinstance(number, int):
        raise BadInput(f"The {what} must be a whole number, not {number!r}.")
    return number


def real_roll(total: int, purpose: str, dice: Expression) -> Answer:
    """A number from real dice. One that those dice cannot show is a mistake even if it is never needed."""
    answer = Answer(whole(total, f"{purpose} roll"))
    if why := answer.misfit(Call("", purpose, dice)):
        raise BadInput(why)
    return answer

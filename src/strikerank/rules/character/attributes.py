"""Figures that follow from characteristics, for sheets that do not print them.

The Quickstart prints no formulas. These are the current edition's, from public fan sources; they
reproduce its five adventurers' hit points, damage bonuses and DEX and SIZ strike ranks.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping

from strikerank.dice.expression import Expression

Characteristics = Mapping[str, int]


def _band(value: int) -> int:
    """0 for 9-12, and one more or less for each further 4 points."""
    return (value - 1) // 4 - 2


def hit_points(of: Characteristics) -> int | None:
    if "CON" not in of:
        return None
    power = _band(of.get("POW", 10))
    return max(3, of["CON"] + _band(of.get("SIZ", 10)) + power - (power > 0) + (power < 0))


def location_hit_points(total: int, offset: int) -> int:
    return max(2, -(-total // 3)) + offset


def bonus_step(of: Characteristics) -> int:
    """The damage bonus as a step on its ladder: -1 is -1D4, 0 is none, 1 is 1D4, 2 is 1D6, 3 is 2D6."""
    if "STR" not in of or "SIZ" not in of:
        return 0
    return _step(of["STR"] + of["SIZ"])


def bonus_at(step: int) -> Expression:
    return Expression([(max(-1, step), 4) if step < 2 else (step - 1, 6)])


def spirit_step(of: Characteristics) -> int:
    return _step(of.get("POW", 0) + of.get("CHA", of.get("APP", 0)))


def spirit_damage_at(step: int) -> Expression:
    if step < 0:
        return Expression([(1, 3)])
    return Expression([(1, 6), (step, 1)] if step < 2 else [(step - 1, 6), (max(3, step), 1)])


def _step(total: int) -> int:
    return bisect_left((12, 24, 32, 40), total) - 1 + max(0, (total - 41) // 16)


def dex_strike_rank(of: Characteristics) -> int:
    return 5 - bisect_left((5, 8, 12, 15, 18), of["DEX"]) if "DEX" in of else 0


def siz_strike_rank(of: Characteristics) -> int:
    return 3 - bisect_left((6, 14, 21), of["SIZ"]) if "SIZ" in of else 0


def stepped(dice: Expression, steps: int, ladder: Callable[[int], Expression]) -> Expression:
    """So many steps along a ladder, from the highest rung that these dice reach."""
    rung = next((step for step in range(30, -1, -1) if ladder(step).maximum <= dice.maximum), -1)
    below_none = any(count < 0 for count, _ in dice.terms)
    return ladder((-1 if below_none else rung) + steps)


def major(of: Characteristics, name: str) -> int:
    """What a characteristic that matters much adds to a category of skills."""
    return 5 * _band(of.get(name, 10))


def minor(of: Characteristics, name: str) -> int:
    band = _band(of.get(name, 10))
    return 5 * (band - (band > 0) + (band < 0))


def species_maximum(dice: Expression) -> int:
    """The highest roll, a point for each die, and one for each full 6 that is added: 21 for a human."""
    count = sum(number for number, sides in dice.terms if sides > 1)
    return dice.maximum + count + max(0, sum(number for number, sides in dice.terms if sides == 1)) // 6

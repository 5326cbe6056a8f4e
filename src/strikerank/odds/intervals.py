"""Estimates from many fights, each with its 95% interval."""

from collections.abc import Mapping
from math import hypot, sqrt

from msgspec import Struct

_Z = 1.959964


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float


def share(count: int, out_of: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    seen, slack = count / out_of, _Z**2 / out_of
    middle = (seen + slack / 2) / (1 + slack)
    half = _Z * sqrt(seen * (1 - seen) / out_of + slack / (4 * out_of)) / (1 + slack)
    return Estimate(seen, max(0, min(seen, middle - half)), min(1, max(seen, middle + half)))


def mean(counts: Mapping[int, int]) -> Estimate:
    """From how often each value came up."""
    number = sum(counts.values())
    total, squares = (sum(value**power * times for value, times in counts.items()) for power in (1, 2))
    half = _Z * sqrt((squares * number - total**2) / max(1, number - 1)) / number
    return Estimate(total / number, max(0, total / number - half), total / number + half)


def difference(after: Estimate, before: Estimate) -> Estimate:
    """Newcombe's interval, taking the two as independent."""
    change = after.value - before.value
    down = hypot(after.value - after.low, before.high - before.value)
    return Estimate(change, change - down, change + hypot(after.high - after.value, before.value - before.low))

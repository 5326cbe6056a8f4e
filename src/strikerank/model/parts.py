"""A number that explains itself is a list of named parts that add up to it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct


class Part(Struct, frozen=True, array_like=True, gc=False):
    name: str
    amount: int


def total(parts: Iterable[Part]) -> int:
    amount = 0
    for part in parts:
        amount += part.amount
    return amount


def explain(parts: Sequence[Part]) -> str:
    """'Broadsword 90, Bladesharp 3 +15, foe prone +20'."""
    said = (f"{part.name} {part.amount:{'+' if place else ''}}" for place, part in enumerate(parts))
    return ", ".join(said).replace(" -", " −")

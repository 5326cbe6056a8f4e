"""The four power levels."""

from typing import Any

from msgspec import Struct


class Level(Struct, frozen=True, kw_only=True):
    number: int
    budget: int
    characteristic_points: int
    packages: tuple[int, ...]  # the points in each skill of the first package, the second and the third
    ceiling: int | None
    power: int  # for a cult's member or an apprentice
    spirit_magic: int
    largest_spell: int
    sorcery: int | None
    mixed_magic: int
    cash: int  # times POW
    trait_scale: int  # if that option is on


_COLUMNS: dict[str, tuple[Any, ...]] = {
    "number": (1, 2, 3, 4),
    "budget": (210, 500, 1100, 2500),
    "characteristic_points": (0, 2, 8, 15),
    "packages": ((20,), (30,), (40, 20), (60, 35, 35)),
    "ceiling": (75, 100, 150, None),
    "power": (4, 8, 35, 80),
    "spirit_magic": (4, 8, 20, 40),
    "largest_spell": (4, 6, 10, 20),
    "sorcery": (6, 10, 15, None),
    "mixed_magic": (6, 12, 15, 50),
    "cash": (3, 6, 10, 200),
    "trait_scale": (1, 1, 2, 5),
}
LEVELS = {row[0]: Level(**dict(zip(_COLUMNS, row, strict=True))) for row in zip(*_COLUMNS.values(), strict=True)}

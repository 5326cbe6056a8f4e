"""The RuneQuest Quickstart (2017). docs/rulings.md gives the reasons where it is unclear."""

from dataclasses import replace
from functools import lru_cache

from strikerank.dice.bands import RESULTS, Bands
from strikerank.rules.ruleset import Cell, Matrix, Ruleset


@lru_cache(maxsize=1024)
def bands(chance: int) -> Bands:
    """The Ability Results table (p3). Halves round up, which round() would not do."""
    return Bands(
        critical=min(95, max(1, (chance + 10) // 20)),
        special=min(95, max(1, (chance + 2) // 5)),
        success=min(95, max(5, chance)),
        fumble=101 - min(5, max(1, (110 - chance) // 20)),
    )


def resistance(active: int, passive: int) -> int:
    return 50 + 5 * (active - passive)


def _matrix(*rows: tuple[Cell, ...]) -> Matrix:
    return {
        (attack, defense): cell
        for attack, row in zip(RESULTS, rows, strict=True)
        for defense, cell in zip(RESULTS, row, strict=True)
    }


def _loses_item(cell: Cell) -> Cell:
    return replace(cell, defender_fumbles=True)


_MISS = Cell()
_HIT, _SPECIAL, _CRITICAL = Cell("normal"), Cell("special"), Cell("critical")
_BLOCKED = Cell("normal", "chip")
_COUNTER = Cell(counter=True)
_BOTCH = Cell(attacker_fumbles=True)
_BOTCH_COUNTER = Cell(counter=True, attacker_fumbles=True)

# A row for each attack result and a column for each defense result, best first (p14).
_PARRY = _matrix(
    (
        _BLOCKED,
        Cell("special", "soak", capped=True),
        Cell("critical", "soak"),
        _CRITICAL,
        _loses_item(_CRITICAL),
    ),
    (_MISS, _BLOCKED, Cell("special", "soak"), _SPECIAL, _loses_item(_SPECIAL)),
    (_MISS, _MISS, _BLOCKED, _HIT, _loses_item(_HIT)),
    (_COUNTER, _COUNTER, _COUNTER, _MISS, _loses_item(_MISS)),
    (_BOTCH_COUNTER, _BOTCH_COUNTER, _BOTCH_COUNTER, _BOTCH, _loses_item(_BOTCH)),
)
_DODGE = _matrix(
    (_MISS, _CRITICAL, _CRITICAL, _CRITICAL, _CRITICAL),
    (_MISS, _MISS, _SPECIAL, _SPECIAL, _SPECIAL),
    (_MISS, _MISS, _MISS, _HIT, _HIT),
    (_MISS, _MISS, _MISS, _MISS, _HIT),
    (_BOTCH, _BOTCH, _BOTCH, _BOTCH, _HIT),
)

QUICKSTART = Ruleset(
    name="quickstart",
    title="RuneQuest Quickstart",
    ranks=12,
    round_seconds=12,
    turn_rounds=25,
    ready_ranks=5,
    meters_per_rank=3,
    repeat_parry=-20,
    bands=bands,
    resistance=resistance,
    parry=_PARRY,
    dodge=_DODGE,
)

"""The RuneQuest Quickstart (2017). docs/reference/rulings.md gives the reasons where it is unclear."""

from dataclasses import replace
from functools import lru_cache

from strikerank.dice.bands import Bands
from strikerank.dice.expression import Expression, parse
from strikerank.model.events import Hit
from strikerank.model.parts import Part
from strikerank.model.weapon import Wounding
from strikerank.model.world import MINUTE
from strikerank.rules.character import attributes
from strikerank.rules.editions.growth import RQG_GROWTH
from strikerank.rules.ruleset import (
    ActionRules,
    Build,
    Cell,
    CombatRules,
    Harm,
    HealingRules,
    MagicRules,
    Ruleset,
    matrix,
)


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


def harm(hit: Hit, weapon: Expression, bonus: Expression, wounds: Wounding | None) -> Harm:
    """A special rolls the whole line twice; a critical is its maximum."""
    line = weapon + bonus
    if hit == "critical":
        return Harm(fixed=(maximum(line),))
    return Harm(line.times(2) if hit == "special" else line)


def maximum(dice: Expression) -> Part:
    return Part(f"maximum of {dice}:", dice.maximum)


def loses_item(cell: Cell) -> Cell:
    return replace(cell, defender_fumbles=True)


_MISS = Cell()
_HIT, _SPECIAL, _CRITICAL = Cell("normal"), Cell("special"), Cell("critical")
_BLOCKED = Cell("normal", "chip")
_COUNTER = Cell(counter="soak")
_BOTCH = Cell(attacker_fumbles=True)
_BOTCH_COUNTER = Cell(counter="soak", attacker_fumbles=True)

# Page 14.
_PARRY = matrix(
    (
        _BLOCKED,
        Cell("special", "soak"),
        Cell("critical", "soak"),
        _CRITICAL,
        loses_item(_CRITICAL),
    ),
    (_MISS, _BLOCKED, Cell("special", "soak"), _SPECIAL, loses_item(_SPECIAL)),
    (_MISS, _MISS, _BLOCKED, _HIT, loses_item(_HIT)),
    (_COUNTER, _COUNTER, _COUNTER, _MISS, loses_item(_MISS)),
    (_BOTCH_COUNTER, _BOTCH_COUNTER, _BOTCH_COUNTER, _BOTCH, loses_item(_BOTCH)),
)
_DODGE = matrix(
    (_MISS, _CRITICAL, _CRITICAL, _CRITICAL, _CRITICAL),
    (_MISS, _MISS, _SPECIAL, _SPECIAL, _SPECIAL),
    (_MISS, _MISS, _MISS, _HIT, _HIT),
    (_MISS, _MISS, _MISS, _MISS, _HIT),
    (_BOTCH, _BOTCH, _BOTCH, _BOTCH, _HIT),
)

QUICKSTART = Ruleset(
    name="quickstart",
    family="quickstart",
    title="RuneQuest Quickstart",
    about="The free starter booklet of 2017. The simplest, and the place to begin.",
    differences={
        "Round": "12 strike ranks",
        "Attack and parry": "One skill; each further parry −20",
        "Dodge": "Must match the attack’s level",
        "Special": "All the damage, twice",
        "Critical": "Maximum damage, no armor",
        "Parrying item": "Stops its hit points; loses 1 or more",
        "Wounds": "Out at 2; bleeding, shock, severed limbs",
        "Fatigue and load": "None",
        "Spirit magic": "POW×5; lasts 25 rounds",
        "Rune magic": "On the Rune; a pool of points",
    },
    build=Build(
        hit_points=attributes.hit_points,
        location_hit_points=attributes.location_hit_points,
        dex_strike_rank=attributes.dex_strike_rank,
        siz_strike_rank=attributes.siz_strike_rank,
        category_bonuses=lambda characteristics: {},  # it prints none
        move=8,
        meters_a_move=3,
    ),
    growth=RQG_GROWTH,  # it has none of its own
    ranks=12,
    round_seconds=12,
    turn_rounds=25,
    bands=bands,
    resistance=resistance,
    actions=ActionRules(ready_ranks=5, meters_per_rank=3),
    combat=CombatRules(parry=_PARRY, dodge=_DODGE, harm=harm, repeat_parry=-20, to_shield_arm=True),
    healing=HealingRules(
        first_aid={"critical": parse("1D3+3"), "special": parse("2D3"), "success": parse("1D3"), "fumble": parse("1D3")}
    ),
    magic=MagicRules(
        spell_seconds={"spirit": 5 * MINUTE, "rune": 15 * MINUTE}, spell_range={"spirit": 50, "rune": 160}
    ),
)

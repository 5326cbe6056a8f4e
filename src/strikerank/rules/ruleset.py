"""A ruleset is a value: the tables and few functions in which editions and house rules differ."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from msgspec import Struct

from strikerank.dice.bands import RESULTS, Bands, Result
from strikerank.dice.expression import Expression
from strikerank.model.body_rules import BodyRules, Load
from strikerank.model.events import Hit
from strikerank.model.parts import Part
from strikerank.model.weapon import Wounding
from strikerank.rules.character.growth import Growth

# What an item loses to a blow: nothing; 1; 1 if the damage is more than its hit points; 1, or all if it is more;
# the excess over its hit points; or as much as it stops.
Wear = Literal["none", "chip", "notch", "chip or break", "excess", "soak"]
Characteristics = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Cell:
    """What one pairing of attack and defense results does."""

    hit: Hit = ""
    block: Wear | Literal[""] = ""  # the item stops up to its hit points, and wears so
    capped: bool = False  # the damage counts for no more than a critical's
    pierces: bool = False  # it ignores armor, as a critical always does
    adjacent: bool = False  # what gets past the item hits the arm that holds it
    counter: Wear | Literal[""] = ""  # the parrying item damages the attacking weapon
    counter_hit: Hit = "normal"
    attacker_fumbles: bool = False
    defender_fumbles: bool = False


Matrix = Mapping[tuple[Result, Result], Cell]


def matrix(*rows: tuple[Cell, ...]) -> Matrix:
    """A row for each attack result and a column for each defense result, best first."""
    return {
        (attack, defense): cell
        for attack, row in zip(RESULTS, rows, strict=True)
        for defense, cell in zip(RESULTS, row, strict=True)
    }


class Harm(Struct, frozen=True, gc=False):
    """A blow's damage: what is rolled, once, and what is fixed."""

    dice: Expression | None = None
    fixed: tuple[Part, ...] = ()


@dataclass(frozen=True, slots=True)
class Build:
    """How a sheet of this edition gets the figures that it does not print."""

    hit_points: Callable[[Characteristics], int | None]
    location_hit_points: Callable[[int, int], int]  # from the total, and the location's offset
    dex_strike_rank: Callable[[Characteristics], int]
    siz_strike_rank: Callable[[Characteristics], int]
    category_bonuses: Callable[[Characteristics], dict[str, int]]
    move: int
    meters_a_move: int  # in a round, for each point of Move
    load: Load = "limit"  # the rule that its ENC figures were made for
    parry_apart: bool = False  # attack and parry are separate skills
    weapon_minimums: bool = False
    one_use_magic: bool = False  # Rune spells are bought and used up one by one, and are not a pool
    rite_skills: bool = False  # summonings and enchantments must also roll under Summon or Enchant


@dataclass(frozen=True, slots=True, kw_only=True)
class ActionRules:
    """What fits in a round."""

    ready_ranks: int  # to ready a weapon, missile or further spell
    meters_per_rank: int
    acts_after_attack: bool = False  # a melee attack leaves the rest of the round free
    late_rune_magic: bool = False  # it need not be named in the statement of intent
    free_parting_blows: bool = False  # whoever has reached a runner strikes, and keeps their own attack
    defends_when_busy: bool = False  # while evading or meditating


@dataclass(frozen=True, slots=True, kw_only=True)
class ChanceRules:
    """What a chance is made of."""

    long_odds: bool = False  # a resistance roll can be 1% or 99%
    over_100: bool = True  # what is over 100 comes off both sides of a contest
    live_bonuses: bool = False  # category bonuses follow a change of characteristics
    ride_cap: Literal["skill", "attack"] = "skill"  # what is no better than Ride, in the saddle
    cap_on_war_mounts: bool = True
    modifiers_apart: bool = False
    cult_lore: bool = False
    breath: int = 5  # the multiple of CON for the first round without air
    throw_skill: str = ""  # for an object, instead of DEX×5
    landing_skill: str = ""  # to take a fall on the legs, instead of DEX×5 to choose where


@dataclass(frozen=True, slots=True, kw_only=True)
class CombatRules:
    """What comes of a blow."""

    parry: Matrix
    dodge: Matrix | None  # None where there is no Dodge
    # From the weapon's dice, the damage bonus, and how it wounds, which is None for a magical missile.
    harm: Callable[[Hit, Expression, Expression, Wounding | None], Harm]
    repeat_parry: int | None  # None where an item parries once a round
    to_shield_arm: bool = False  # is where whatever gets past a shield goes
    shields_wear: bool = True
    shields_stop_all: bool = False  # of a normal hit
    split_dodge: bool = False
    defense: Callable[[Characteristics], int] | None = None  # comes off attacks
    knockback: bool = False  # comes with any heavy blow
    impales_stick: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class HealingRules:
    """How wounds mend."""

    first_aid: Mapping[Result, Expression]
    weekly_healing: Expression | None = None  # instead of the healing rate
    heal_spells: Literal["add up", "strongest", "once a day"] = "add up"
    healing_cults: tuple[str, ...] = ()  # whose spells always add up


@dataclass(frozen=True, slots=True, kw_only=True)
class MagicRules:
    """Spells, spirits and gods."""

    spell_seconds: Mapping[str, int]  # by kind of magic
    spell_range: Mapping[str, int]
    sure_magic: tuple[str, ...] = ()  # kinds that are cast on 01-95
    steady_magic_points: bool = False  # they come back one by one, and not a quarter at a time
    every_point_counts: bool = False  # any spell takes DEX's strike ranks, and 1 for each magic point
    failure_costs: int = 0  # magic points, for spirit magic
    ceremony: bool = False  # is what extra time before a spell adds
    brittle_countermagic: bool = False
    spells_by_points: bool = False  # magic points overcome and resist, and not POW
    spirit_combat_by_points: bool = False
    spirit_combat_escapes: bool = False  # it serves for Spirit Dance, even for one who has that
    intervention: bool = False
    common_magic: bool = False  # initiates have the common Rune spells without listing them


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruleset:
    name: str
    family: str  # the edition whose tables, house rules and ways of making characters it has
    title: str
    about: str
    differences: Mapping[str, str]  # by topic, for people. † marks what is not from a rulebook
    options: tuple[str, ...] = ()
    build: Build
    growth: Growth
    body_rules: BodyRules | None = None

    ranks: int  # strike ranks in a round
    round_seconds: int
    turn_rounds: int

    bands: Callable[[int], Bands]
    resistance: Callable[[int, int], int]

    actions: ActionRules
    chances: ChanceRules = ChanceRules()
    combat: CombatRules
    healing: HealingRules
    magic: MagicRules

    def but(self, **changes: Any) -> "Ruleset":
        """A copy with these fields changed, whichever group each is in."""
        for name in ("actions", "chances", "combat", "healing", "magic"):
            group = getattr(self, name)
            if own := {each.name: changes.pop(each.name) for each in fields(group) if each.name in changes}:
                changes[name] = replace(group, **own)
        return replace(self, **changes)

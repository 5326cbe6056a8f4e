"""The point-buy system's cultures, species and skill packages.

Wherever skills are named here, so can a category, "Lore", "attack", "parry" or "sorcery" be.
"""

from typing import Annotated

from msgspec import Meta, Struct

Figure = Annotated[int, Meta(ge=0, le=100_000)]
CHOSEN = "chosen"  # stands for the skills that the player picks for a rate


class Rate(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    skills: tuple[str, ...]
    times: Annotated[float, Meta(gt=0, le=100)] = 1
    # With ceilings, one for each power level, every point costs 1. A ceiling of 0 is none.
    ceilings: Annotated[tuple[Figure, ...], Meta(max_length=4)] = ()


class Origin(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    cost: Annotated[int, Meta(ge=-100_000, le=100_000)]
    aliases: tuple[str, ...] = ()
    species: str = "Human"  # whose dice it has. With none, its characteristics are typed in
    note: str = ""
    rates: tuple[Rate, ...] = ()
    other_skills: Annotated[float, Meta(gt=0, le=100)] = 1  # times the usual price
    chooses: Figure = 0  # skills, or with `chooses_weapons` weapons
    chooses_weapons: bool = False
    own_skills: dict[str, str] = {}  # those that no list has, with their categories
    opens: tuple[str, ...] = ()  # skills and extras that other origins cannot buy
    traits: tuple[str, ...] = ()  # already in the cost
    free_extras: dict[str, Figure] = {}
    needs_extras: dict[str, Figure] = {}
    stage_base: Figure = 0  # where the skills that its stage of life calls for start
    taller: Figure = 0  # the cost of each further 2 m
    serf: bool = False  # the lowest power level, half the points, and 5 less POW


class Package(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    skills: tuple[str, ...]
    picks: Annotated[tuple[tuple[str, ...], ...], Meta(max_length=7)] = ()  # one more skill from each of these


class Extra(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Something else that points buy. It is priced and recorded."""

    name: Annotated[str, Meta(min_length=1, max_length=80)]
    price: Annotated[int, Meta(ge=-100_000, le=100_000)]
    note: str = ""
    contribution: bool = False  # work that the player does for the campaign

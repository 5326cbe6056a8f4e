"""A ruleset is a value: the tables and few functions in which editions differ."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from strikerank.dice.bands import Bands, Result
from strikerank.model.events import Hit


@dataclass(frozen=True, slots=True)
class Cell:
    """What one pairing of attack and defense results does."""

    hit: Hit = ""
    # A blocking item stops up to its hit points. It then loses 1 ("chip") or all it stopped ("soak").
    block: Literal["", "chip", "soak"] = ""
    capped: bool = False  # the damage counts for no more than a critical's
    counter: bool = False  # the parrying item damages the attacking weapon
    attacker_fumbles: bool = False
    defender_fumbles: bool = False


Matrix = Mapping[tuple[Result, Result], Cell]


@dataclass(frozen=True, slots=True)
class Ruleset:
    name: str
    title: str
    ranks: int  # strike ranks in a round
    round_seconds: int
    turn_rounds: int
    ready_ranks: int  # to ready a weapon, missile or further spell
    meters_per_rank: int  # also the meters in a point of Move
    repeat_parry: int
    bands: Callable[[int], Bands]
    resistance: Callable[[int, int], int]
    parry: Matrix
    dodge: Matrix

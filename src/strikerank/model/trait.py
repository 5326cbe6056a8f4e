"""Advantages and disadvantages: as a pack lists them, and as a sheet holds them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from strikerank.model.effect import Effect, Modifier, State

Price = Annotated[int, Meta(ge=0, le=100_000)]


class TraitType(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    kind: Literal["advantage", "disadvantage"]
    note: str = ""
    aliases: tuple[str, ...] = ()  # accepted as input, and never shown
    status: Literal["applied", "dormant", "narrative"] = "narrative"

    # What it costs, or for a disadvantage earns: for each level, the total at each level, or by what is picked.
    price: Price = 0
    steps: tuple[Price, ...] = ()
    picks: dict[str, Price] = {}
    asks: str = ""  # what the player names, if it is not one of the picks: "skill", say
    most: int | None = 1  # levels. None has no limit
    advised: int | None = None  # more than this is only a warning

    # What it does. Each modifier counts once for each level.
    modifiers: tuple[Modifier, ...] = ()
    states: tuple[State, ...] = ()
    power: str = ""
    switched: bool = False  # the GM says when it applies


class Trait(Struct, frozen=True, omit_defaults=True):
    name: str
    level: int = 1
    pick: str = ""
    effect: Effect | None = None  # kept with it, so that a change to the pack never changes a character
    switched: bool = False

    @property
    def title(self) -> str:
        return self.name + f" {self.level}" * (self.level > 1) + f" ({self.pick})" * bool(self.pick)

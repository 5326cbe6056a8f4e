"""Anything named that bends the rules for one creature: an ability, a condition, a spell."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# The states that rules ask about. An effect can impose any of them.
State = Literal["unaware"]


class Modifier(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A change to whatever `to` names: a kind of roll, a skill, a category, or a figure such as armor."""

    to: str
    add: int = 0
    times: Annotated[float, Meta(ge=0, le=1000)] = 1.0


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    modifiers: tuple[Modifier, ...] = ()
    states: tuple[State, ...] = ()
    kind: str = ""  # what sort of thing it is, for the rule that made it to find it again
    power: str = ""  # the key of its behaviour in the registry of powers
    ends: int | None = None  # on the world's clock
    other: str = ""  # the creature that it holds or comes from
    weapons: tuple[str, ...] = ()  # if any, its modifiers apply to these alone
    location: str = ""
    note: str = ""
    page: int | None = None

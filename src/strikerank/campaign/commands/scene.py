"""The scene and its dangers: light and ground, mounts, falls and fire."""

from typing import Annotated, Literal

from msgspec import Meta

from strikerank.campaign.commands.command import Command, Text
from strikerank.campaign.commands.rolls import typed_d100
from strikerank.campaign.sitting import Sitting
from strikerank.errors import BadInput
from strikerank.fight.muster import saddle_up
from strikerank.model.names import find, slug
from strikerank.powers.harming import trespass
from strikerank.rules import hazards, mounts
from strikerank.rules.damage import roll_location

Height = Annotated[int, Meta(ge=1, le=500)]


class SetScene(Command, frozen=True):
    """Anything on the scene can be switched off by name, a bank of mist included."""

    name: Text
    on: bool = False

    def apply(self, sitting: Sitting) -> None:
        with sitting.logged() as arena:
            world, scenes = arena.world, arena.content.scenes
            world.effects = tuple(each for each in world.effects if slug(each.name) != slug(self.name))
            if self.on:
                world.effects += (scenes[find(self.name, scenes, "state of the scene")],)
            arena.tell(None, f"{self.name}: {'now' if self.on else 'no longer'} on the scene.")


class SetMounted(Command, frozen=True):
    """At once, bringing in the rider's own mount if it is not at the table."""

    creature: str
    on: bool = False

    def apply(self, sitting: Sitting) -> None:
        rider = sitting.creature(self.creature)
        with sitting.logged() as arena:
            mounts.unseat(arena, rider)
            arena.tell(rider, f"is on {saddle_up(arena, rider).name}." if self.on else "is on foot.", "mounted combat")


class Fall(Command, frozen=True):
    """The creature falls, or something is dropped or flung on it from above."""

    creature: str
    meters: Height
    what: Literal["self", "object", "large object"] = "self"
    flung_by: str = ""
    roll: Text = ""

    def apply(self, sitting: Sitting) -> None:
        creature = sitting.creature(self.creature)
        with sitting.logged(typed_d100(creature.id, "DEX roll", self.roll)) as arena:
            if self.what == "self":
                arena.tell(creature, f"falls {self.meters} m.", "falling")
                mounts.unseat(arena, creature)
                hazards.fall(arena, creature, hazards.fall_dice(self.meters))
                return
            arena.tell(creature, f"is hit by something from {self.meters} m above.", "falling")
            thrower = sitting.creature(self.flung_by) if self.flung_by else None
            hazards.drop_onto(arena, creature, self.meters, large=self.what != "object", flung_by=thrower)


class Ignite(Command, frozen=True):
    creature: str
    spread: Annotated[int, Meta(ge=0, le=100)] = hazards.SPREAD

    def apply(self, sitting: Sitting) -> None:
        creature = sitting.creature(self.creature)
        with sitting.logged() as arena:
            hazards.ignite(arena, creature, roll_location(arena, None, creature), self.spread)


class CutOffAir(Command, frozen=True):
    creature: str

    def apply(self, sitting: Sitting) -> None:
        creature = sitting.creature(self.creature)
        if not creature.sheet.living:
            raise BadInput(f"{creature.name} does not breathe.")
        with sitting.logged() as arena:
            hazards.cut_off_air(arena, creature)


class Trespass(Command, frozen=True):
    """Try a door or chest that a spell guards."""

    creature: str
    barrier: Text

    def apply(self, sitting: Sitting) -> None:
        with sitting.logged() as arena:
            barriers = {each.name: each for each in arena.world.effects if each.kind == "barrier"}
            trespass(arena, sitting.creature(self.creature), barriers[find(self.barrier, barriers, "guarded way")])

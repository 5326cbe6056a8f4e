"""Starting and ending fights, and changing who is in them."""

from typing import Annotated

from msgspec import Meta

from strikerank.campaign.commands.command import Command, Text
from strikerank.campaign.sitting import Sitting
from strikerank.errors import BadInput
from strikerank.fight.muster import USUAL_DISTANCE, begin, dismiss, join, recruit, saddle_up
from strikerank.fight.round import finish, open_round
from strikerank.fight.state import Fight
from strikerank.model.creature import Creature, Side
from strikerank.model.names import find, listed

Counts = dict[str, Annotated[int, Meta(ge=0, le=1000)]]


def _recruit(sitting: Sitting, counts: Counts, side: Side) -> list[Creature]:
    sheets = [sitting.library.named(name) for name, count in counts.items() for _ in range(count)]
    return recruit(sitting.state.world, sheets, side)


def _start(sitting: Sitting, title: str, creatures: list[Creature], distance: int, surprised: Side | None) -> None:
    state = sitting.state
    state.fights += 1
    state.fight = Fight((), state.world.clock, title)
    state.retry = None
    with sitting.logged() as arena:
        begin(arena, creatures, distance, surprised)
        arena.tell(None, f"The fight begins, with the sides {distance} m apart.")
        if surprised and not any(each.effect("this round") for each in creatures):
            arena.tell(None, "At that distance surprise costs nothing.", "surprise")


def _clear(sitting: Sitting, *, keep_party: bool) -> list[Creature]:
    arena = sitting.arena()
    for creature in arena.combatants:
        if not (keep_party and creature.side == "party" and not creature.dead and creature.withdrawn != "departed"):
            dismiss(arena, creature)
    return arena.combatants


class NewFight(Command, frozen=True):
    party: Counts = {}
    foes: Counts = {}
    keep_party: bool = False
    distance: int = USUAL_DISTANCE
    surprised: Side | None = None
    real_dice: bool = False
    mounted: bool = False

    def apply(self, sitting: Sitting) -> None:
        kept = _clear(sitting, keep_party=self.keep_party)
        party, foes = _recruit(sitting, self.party, "party"), _recruit(sitting, self.foes, "foes")
        for creature in (*kept, *party):
            creature.real_dice = self.real_dice and (creature.sheet.adventurer or creature in party)
        title = f"Against {listed(dict.fromkeys(each.sheet.name for each in foes))}"
        _start(sitting, title, [*kept, *party, *foes], self.distance, self.surprised)
        arena = sitting.arena()
        for creature in arena.combatants if self.mounted else ():
            mount = arena.content.creatures.get(creature.sheet.mount)
            if creature.side == "party" and mount and not mount.tactics.peaceful and not creature.effect("riding"):
                saddle_up(arena, creature)


class StartEncounter(Command, frozen=True):
    name: Text

    def apply(self, sitting: Sitting) -> None:
        library, world = sitting.library, sitting.state.world
        encounter = library.content.encounters[find(self.name, library.content.encounters, "encounter")]
        _clear(sitting, keep_party=False)
        party = recruit(world, library.side(encounter.party), "party")
        foes = recruit(world, library.side(encounter.foes), "foes")
        _start(sitting, encounter.name, party + foes, encounter.distance, None)


class AddCombatants(Command, frozen=True):
    party: Counts = {}
    foes: Counts = {}
    distance: Annotated[int, Meta(ge=0, le=10_000)] = USUAL_DISTANCE

    def apply(self, sitting: Sitting) -> None:
        newcomers = _recruit(sitting, self.party, "party") + _recruit(sitting, self.foes, "foes")
        if not newcomers:
            raise BadInput("Choose at least one combatant to add.")
        with sitting.logged() as arena:
            verb = "joins" if len(newcomers) == 1 else "join"
            arena.tell(None, f"{listed(each.name for each in newcomers)} {verb} the fight.")
            join(arena, newcomers, self.distance)


class RemoveCombatant(Command, frozen=True):
    creature: str

    def apply(self, sitting: Sitting) -> None:
        creature = sitting.creature(self.creature)
        with sitting.logged() as arena:
            arena.tell(creature, "is taken off the table.")
            dismiss(arena, creature)


class EndFight(Command, frozen=True):
    """At any moment. The round's bookkeeping is left undone, so that nobody dies of being ended on."""

    winner: Side | None = None

    def apply(self, sitting: Sitting) -> None:
        if sitting.state.fight.phase == "over":
            raise BadInput("The fight is already over.")
        with sitting.logged() as arena:
            finish(arena, self.winner)


class PlayOn(Command, frozen=True):
    """Another round after the end, to tend the wounded or to meet newcomers."""

    label = "playing on"

    def apply(self, sitting: Sitting) -> None:
        fight = sitting.state.fight
        if fight.phase != "over" or not fight.members:
            raise BadInput("There is no finished fight to carry on from.")
        fight.round += 1
        open_round(sitting.arena())

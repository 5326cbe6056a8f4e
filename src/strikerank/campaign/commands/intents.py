"""Saying what a combatant does, and changing one's mind."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from strikerank.campaign.commands.command import Command
from strikerank.campaign.sitting import Sitting
from strikerank.campaign.state import Pending
from strikerank.errors import BadInput
from strikerank.fight import agenda
from strikerank.fight.state import Intent


class Declare(Command, frozen=True):
    """Replace what a combatant has still to do this round, or with `then`, add to it."""

    creature: str
    intent: Intent
    target: str = ""
    meters: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    then: bool = False

    label = "a change of intent"

    def apply(self, sitting: Sitting) -> None:
        fight = sitting.state.fight
        if fight.phase == "over":
            raise BadInput("No fight is going on.")
        creature = sitting.creature(self.creature)
        intent = replace(self.intent, target=self.target or self.intent.target, anyway=self.anyway)
        if self.meters is not None:
            intent = replace(intent, meters=self.meters if intent.meters >= 0 else -self.meters)
        with sitting.logged() as arena:
            earlier = agenda.still_intended(arena, creature) if self.then else ()
            agenda.declare(arena, creature, (*earlier, intent))
        if fight.phase == "intent":
            pending = sitting.pending
            sitting.state.pending = replace(pending, declared=(*pending.declared, creature.id))


class Delay(Command, frozen=True):
    act: int
    rank: int

    def apply(self, sitting: Sitting) -> None:
        with sitting.logged() as arena:
            act = agenda.delay(arena, self.act, self.rank)
            arena.tell(sitting.creature(act.actor), f"holds back until strike rank {self.rank}.", "strike rank")


class Drop(Command, frozen=True):
    act: int

    def apply(self, sitting: Sitting) -> None:
        if sitting.act == self.act:
            # Its actor's next act may take over the step's name, but not its dice.
            sitting.state.pending = Pending()
        with sitting.logged() as arena:
            act = agenda.drop(arena, self.act)
            doing = arena.actions[act.intent.action].describe(arena, act.intent)
            arena.tell(sitting.creature(act.actor), f"decides not to {doing}.")

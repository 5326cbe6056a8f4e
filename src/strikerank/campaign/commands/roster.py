"""The roster, what players may see of each creature, and the GM's notes on one."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from strikerank.campaign.adventuring import cast_for_the_roster
from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.context import CommandContext
from strikerank.campaign.hiding import mark_hidden
from strikerank.campaign.loot import unlooted
from strikerank.errors import BadInput, Refused
from strikerank.fight.context import FightContext
from strikerank.fight.muster import bring, dismiss, join, take_off_table
from strikerank.model.audience import PUBLIC, private
from strikerank.model.creature import Creature
from strikerank.model.sheet import Sheet

Note = Annotated[str, Meta(max_length=10_000)]


def enroll(game: FightContext, sheet: Sheet) -> Creature:
    return enroll_creature(game, game.world.add(sheet, "party"))


def enroll_creature(game: FightContext, creature: Creature) -> Creature:
    creature.enrolled, creature.withdrawn = True, "away"
    game.tell(creature, "joins the party.", to=PUBLIC)
    if game.fight.phase == "over":
        join(game, [creature], 0)
    return creature


def take_off(context: CommandContext, creature: Creature) -> None:
    """Take it off the table. One of the roster sits out, as does anyone whom a player has.

    A companion lasts as long as its owner, and an adventure keeps its own. Others leave for good.
    """
    creature.enrolled |= creature.id in context.seating.seated
    kept = (run := context.state.adventure_run) is not None and creature.id in run.progress.kept
    (take_off_table if creature.enrolled or creature.link or kept else dismiss)(context.game(), creature)


def leave_behind(game: FightContext, companion: Creature) -> None:
    """It stays away when its owner comes to the table."""
    assert companion.link is not None
    companion.link = replace(companion.link, left_behind=True)
    take_off_table(game, companion)


class Enroll(TableCommand, frozen=True):
    """Add a creature, or a pack's group, to the roster. It comes to the table unless a fight is going on."""

    name: Text

    def apply(self, context: CommandContext) -> None:
        group = context.library.content.groups.get(self.name)
        if not group and (member := cast_for_the_roster(context, self.name)):
            with context.logged() as game:
                enroll_creature(game, member)
            return
        enrolled = {each.sheet.name for each in context.roster}
        sheets = (
            [each for each in context.library.side(group) if each.name not in enrolled]
            if group
            else [context.sheet(self.name)]
        )
        with context.logged() as game:
            for sheet in sheets:
                enroll(game, sheet)


class SetPresent(TableCommand, frozen=True):
    """Bring one of the roster to the table, or let them sit out. A companion is taken along, or left behind."""

    creature: str
    on: bool = False

    def apply(self, context: CommandContext) -> None:
        creature = context.state.world.creature(self.creature)
        with context.logged() as game:
            if creature.link:
                game.tell(creature, "comes along." if self.on else "is left behind.", to=private(creature))
                (bring if self.on else leave_behind)(game, creature)
            elif self.on != (creature.id in game.fight.members):
                game.tell(creature, "comes to the table." if self.on else "sits out.", to=PUBLIC)
                if self.on:
                    join(game, [creature], 10 if game.fighting else 0)
                else:
                    creature.enrolled = True
                    take_off_table(game, creature)
                    # Unlike those left out of a duel, they do not come back when it ends.
                    staging = game.fight.staging
                    others = tuple(key for key in staging.left_out if key != creature.id)
                    game.fight.staging = replace(staging, left_out=others)


class ClearField(TableCommand, frozen=True):
    """After a fight, take the foes off the table."""

    label = "clearing the field"

    def apply(self, context: CommandContext) -> None:
        game = context.game()
        if game.fight.phase != "over":
            raise BadInput("End the fight first.")
        before = context.state.copy()
        for creature in game.combatants:
            if creature.side == "foes" or creature.withdrawn == "departed":
                take_off(context, creature)
        if not self.anyway and (left := unlooted(before, context.state)):
            raise Refused(f"Nobody has looted {left}. That would go with the foes.")


class Show(TableCommand, frozen=True):
    """Set how much of a creature players see: nothing, how it looks, or its numbers."""

    creature: str
    shown: Literal["hidden", "words", "numbers"]

    label = "what players see"

    def apply(self, context: CommandContext) -> None:
        creature = context.state.world.creature(self.creature)
        if self.shown != "numbers" and creature.id in context.seating.seated:
            raise BadInput(f"{creature.name} is a player’s own adventurer.")
        creature.settings.revealed = self.shown == "numbers"
        mark_hidden(context, creature, hidden=self.shown == "hidden")


class SetNotes(TableCommand, frozen=True):
    creature: str
    notes: Note = ""

    label = "a note"

    def apply(self, context: CommandContext) -> None:
        context.creature(self.creature).settings.notes = self.notes.strip()

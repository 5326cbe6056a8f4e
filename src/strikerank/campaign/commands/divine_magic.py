"""Buying divine spells, praying for them back, and divine intervention."""

from typing import Annotated, Literal

from msgspec import Meta

from strikerank.campaign.commands.care import between_fights, time_passing
from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.commands.rolls import typed_d100
from strikerank.campaign.context import CommandContext
from strikerank.downtime.record import record
from strikerank.downtime.spells import unteachable
from strikerank.errors import BadInput, Refused
from strikerank.fight.context import FightContext
from strikerank.model.audience import PUBLIC, private
from strikerank.model.creature import Creature
from strikerank.model.names import find
from strikerank.model.world import DAY
from strikerank.rules.body.diseases import cure_diseases
from strikerank.rules.body.healing import make_whole
from strikerank.rules.combat.ground import disengage
from strikerank.rules.hooks import trait_that
from strikerank.rules.magic import divine, wizardry
from strikerank.rules.magic.pools import own_cult
from strikerank.rules.upkeep import pass_time


def _worshipper(context: CommandContext, creature_id: str) -> Creature:
    between_fights(context, "End it first.")
    creature = context.creature(creature_id)
    if creature.dead or not divine.one_use(creature) or "POW" not in creature.sheet.characteristics:
        raise BadInput(f"{creature.name} does not buy divine spells with POW.")
    return creature


class Sacrifice(TableCommand, frozen=True):
    creature: str
    spell: Text
    castings: Annotated[int, Meta(ge=1, le=100)] = 1
    cult: Text = ""  # its chief one, unless this says

    def apply(self, context: CommandContext) -> None:
        creature = _worshipper(context, self.creature)
        cult = own_cult(creature, self.cult)
        with context.logged() as game:
            spells = {key: each for key, each in game.content.spells.items() if each.magic == "rune"}
            spell = spells[find(self.spell, spells, "divine spell")]
            if (refusal := unteachable(spell)) and not self.anyway:
                raise Refused(refusal)
            points, power = spell.cost * self.castings, creature.sheet.characteristics["POW"]
            if points >= power:
                raise BadInput(f"That takes {points} POW, and {creature.name} has {power}.")
            least = wizardry.least_power(game, creature)
            if power - points < least and not self.anyway:
                raise Refused(f"That takes {points} POW, and {creature.name} can give only what is above {least}.")
            if divine.borrowed(creature, spell.name):
                game.tell(creature, f"has Rune Spell Access to {spell.name}.", to=private(creature))
            elif not least and creature.sheet.cult_at(cult).rank in ("", "lay") and not self.anyway:
                raise Refused(f"{creature.name} is not an initiate of any cult.")
            divine.sacrifice(game, creature, spell, points, cult)
            record(game, creature, "POW", f"sacrifice for {spell.name}", power, power - points)


class Pray(TableCommand, frozen=True):
    creature: str

    def apply(self, context: CommandContext) -> None:
        creature = _worshipper(context, self.creature)
        only_priests = f"Only priests and Rune Lords get divine spells back. {creature.name} must sacrifice again."
        if not (days := divine.days_of_prayer(creature)):
            lost = divine.never_regains(creature)
            raise BadInput(only_priests if lost else f"{creature.name} has used no divine spell.")
        if creature.sheet.career.element and not self.anyway:
            raise Refused(f"{creature.name}’s Rune spells come back a point each sunrise. Let time pass.")
        if not divine.renews(creature) and not self.anyway:
            raise Refused(only_priests)
        with time_passing(context, anyway=self.anyway) as game:
            pass_time(game, days * DAY)
            divine.renew(game, creature)


class CallOnTheGod(TableCommand, frozen=True):
    """Ask for divine intervention. A god harms nobody. Any `other` wish is for the GM to carry out."""

    creature: str
    wish: Literal["healing", "escape", "life", "other"] = "other"
    roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        with context.logged(typed_d100(creature.id, "divine intervention", self.roll)) as game:
            why = divine.cannot_call(game, creature)
            if "POW" not in creature.sheet.characteristics or creature.sheet.characteristics["POW"] < 1:
                raise BadInput(f"{creature.name} has no POW to give.")
            if self.wish == "life" and (bar := trait_that(creature.sheet, lambda each: each.stays_dead)):
                why = why or f"{creature.name} cannot be brought back ({bar.name})."
            if why and not self.anyway:
                raise Refused(why)
            if divine.intervene(game, creature):
                self._grant(game, creature)

    def _grant(self, game: FightContext, creature: Creature) -> None:
        if self.wish == "life" and creature.sheet.characteristics["POW"]:
            creature.dead = False
            make_whole(game, creature)
        for friend in game.friends_of(creature):
            if self.wish == "healing":
                cure_diseases(game, friend)
            if self.wish == "healing" and friend.wounds:
                make_whole(game, friend)
            elif self.wish == "escape" and game.fighting:
                disengage(game, friend)
                friend.withdrawn = "fled"
                game.tell(friend, "is snatched away to safety.", to=PUBLIC)

"""Runes and passions, and what is won back by meditating and worship."""

from typing import Annotated

from msgspec import Meta

from strikerank.campaign.commands.almanac import Worshipper, keep_holy_day, worshippers
from strikerank.campaign.commands.care import between_fights, time_passing
from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.commands.rolls import typed_d100
from strikerank.campaign.context import CommandContext
from strikerank.errors import BadInput, Refused
from strikerank.model.audience import PUBLIC, private
from strikerank.model.creature import Creature
from strikerank.model.names import find, slug
from strikerank.model.world import DAY, HOUR
from strikerank.rules.abilities import can_try, find_ability
from strikerank.rules.body import recovery
from strikerank.rules.body.health import awake
from strikerank.rules.character import inspiration, runes
from strikerank.rules.effects import end_situation
from strikerank.rules.magic.divine import one_use
from strikerank.rules.upkeep import pass_time

# Rolls that can be augmented, beside abilities.
OTHER_ROLLS = ("resistance", "casting")


class Augment(TableCommand, frozen=True):
    """A skill augments the next roll, anyone's. A Rune or passion inspires its owner for the situation."""

    creature: str
    support: Text
    ability: Text
    helped: str = ""
    roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        content = context.content
        helper, helped = context.creature(self.creature), context.creature(self.helped or self.creature)
        support = find_ability(content, helper, self.support)
        ability = (
            slug(self.ability) if slug(self.ability) in OTHER_ROLLS else find_ability(content, helped, self.ability)
        )
        with context.logged(typed_d100(helper.id, support, self.roll)) as game:
            why = inspiration.refusal(game, helper, support, helped, ability)
            if content.skill_type(support) and not can_try(content, helper, support):
                why = f"{helper.name} has never learned {support}."
            if absent := [each.name for each in (helper, helped) if each.dead or each.id not in game.fight.members]:
                why = f"{absent[0]} is dead, or not at the table."
            if why and not self.anyway:
                raise Refused(why)
            inspiration.augment(game, helper, support, helped, ability)


class RollPersonality(TableCommand, frozen=True):
    creature: str
    ability: Text
    roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        name = find_ability(context.content, creature, self.ability)
        with context.logged(typed_d100(creature.id, name, self.roll)) as game:
            inspiration.personality(game, creature, name)


class RollConflict(TableCommand, frozen=True):
    creature: str
    ability: Text
    other_ability: Text
    roll: Text = ""
    other_roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        one, other = (find_ability(context.content, creature, each) for each in (self.ability, self.other_ability))
        typed = typed_d100(creature.id, one, self.roll) | typed_d100(creature.id, other, self.other_roll)
        with context.logged(typed) as game:
            if one == other or not all(inspiration.inspiring(game, creature, each) for each in (one, other)):
                raise BadInput("Choose two different Runes or passions.")
            inspiration.conflict(game, creature, one, other)


class Defy(TableCommand, frozen=True):
    creature: str
    ability: Text

    def apply(self, context: CommandContext) -> None:
        creature = context.creature(self.creature)
        with context.logged() as game:
            strong = inspiration.compelling(game, creature)
            inspiration.defy(game, creature, find(self.ability, strong, "Rune or passion of 80 or more"))


class GainPassion(TableCommand, frozen=True):
    creature: str
    name: Annotated[str, Meta(max_length=80)]
    rating: Annotated[int, Meta(ge=1, le=1000)] = runes.NEW_PASSION

    def apply(self, context: CommandContext) -> None:
        creature, name = context.creature(self.creature), " ".join(self.name.split())
        if not slug(name):
            raise BadInput("Name the passion, such as Hate (Greydog Clan).")
        if slug(name) in map(slug, creature.sheet.passions):
            raise BadInput(f"{creature.name} has that passion already. Change it on the sheet.")
        with context.logged() as game:
            runes.set_passion(creature, name, self.rating)
            game.tell(creature, f"gains the passion {name} at {self.rating}.", "passions", to=private(creature))


class NewSituation(TableCommand, frozen=True):
    """Ends every inspiration, and allows a new try. The end of a fight does this by itself."""

    def apply(self, context: CommandContext) -> None:
        with context.logged() as game:
            for creature in game.combatants:
                end_situation(game, creature)
            game.tell(None, "A new situation begins.", "inspiration", to=PUBLIC)


def _able(context: CommandContext, creature_id: str) -> Creature:
    between_fights(context, "End it first.")
    creature = context.creature(creature_id)
    if not awake(creature):
        raise BadInput(f"{creature.name} is in no state for it.")
    return creature


class Meditate(TableCommand, frozen=True):
    """Meditate an hour for magic points, or a day on a `rune` that is in doubt."""

    creature: str
    distracted: bool = False
    rune: Text = ""
    roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        creature = _able(context, self.creature)
        with time_passing(context, typed_d100(creature.id, recovery.MEDITATE, self.roll), anyway=self.anyway) as game:
            if self.rune:
                rune = find(self.rune, inspiration.doubts(creature), "Rune in doubt")
                pass_time(game, DAY)
                inspiration.clear_doubt(game, creature, rune)
                game.tell(
                    creature,
                    f"meditates for a day, and is at one with {rune} again.",
                    "inspiration",
                    to=private(creature),
                )
            elif not self.anyway and not can_try(game.content, creature, recovery.MEDITATE):
                raise Refused(f"{creature.name} has never learned to meditate.")
            else:
                pass_time(game, HOUR)
                game.tell(creature, "meditates for an hour.", "meditation", to=private(creature))
                recovery.meditate(game, creature, distracted=self.distracted)


class Worship(TableCommand, frozen=True):
    """Keep the holy day of one creature's cult, or its first with points to regain. The typed roll is its own."""

    creature: str
    roll: Text = ""
    cult: Text = ""

    def apply(self, context: CommandContext) -> None:
        creature = _able(context, self.creature)
        if one_use(creature):
            raise BadInput(f"{creature.name}’s divine spells come back by prayer or a new sacrifice, not by worship.")
        spent = creature.magic.pools_spent
        index = creature.sheet.cult_index(self.cult) if self.cult else min(spent, default=None)
        if index is None or index not in spent:
            raise BadInput(f"{creature.name} has no points to regain by worship.")
        own = Worshipper(creature, index)
        fellows = worshippers(context, own.cult_name) if slug(own.cult_name) else []
        keep_holy_day(context, [own, *fellows], {own.key: self.roll}, anyway=self.anyway)

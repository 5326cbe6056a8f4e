"""One roll asked of several. Players who have a seat make theirs from their phones."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.campaign.commands.command import Amount, Stale, TableCommand, Text
from strikerank.campaign.commands.rolls import Multiplier, typed_d100
from strikerank.campaign.context import CommandContext
from strikerank.campaign.players.seats import sign
from strikerank.campaign.real_dice import Boxes
from strikerank.campaign.rollers import why_unable
from strikerank.campaign.state import CalledRoll, GroupResult
from strikerank.errors import BadInput, Refused, UnknownName
from strikerank.fight.context import FightContext
from strikerank.model.audience import numbers_known, private
from strikerank.model.content import Content
from strikerank.model.creature import Creature, Side
from strikerank.model.names import counted, listed
from strikerank.model.parts import Part
from strikerank.rules.abilities import USUAL_MULTIPLIER, ability_chance, find_ability, situation_parts
from strikerank.rules.checks import check, verdict
from strikerank.rules.combat.mounts import can_bear


def ability_of(content: Content, creature: Creature, typed: str) -> str:
    """The ability's name, or nothing if this creature lacks it. Not everyone has every passion."""
    try:
        return find_ability(content, creature, typed)
    except UnknownName:
        return ""


def _takes_part(game: FightContext, creature: Creature) -> bool:
    """Whoever has left a fight may act once it is over, but is still not with the group."""
    return not creature.withdrawn and not why_unable(game.fight, creature)


def chance_in(game: FightContext, call: CalledRoll, creature: Creature) -> list[Part]:
    """Its chance at the roll, or nothing if it cannot try."""
    name = ability_of(game.content, creature, call.ability)
    if not name or not _takes_part(game, creature):
        return []
    try:
        parts = ability_chance(game, creature, name, call.multiplier, anyway=call.anyway)
    except Refused:
        return []
    return [*parts, *situation_parts(call.modifier, creature, name)]


def still_to_roll(context: CommandContext) -> list[Creature]:
    call, everyone = context.state.called_roll, context.state.world.creatures
    return [everyone[key] for key in call.waiting if key in everyone] if call else []


def token_for(context: CommandContext, creature: Creature) -> str:
    """Names the question that its phone is asked. It is empty if there is none."""
    call = context.state.called_roll
    if call is None or creature.id not in call.waiting or not chance_in(context.game(), call, creature):
        return ""
    question = (call.ability, call.multiplier, call.modifier, context.state.fights, context.undos)
    return sign(context.seating.mask, "called", creature.id, *question)


def _roll(context: CommandContext, call: CalledRoll, typed: Sequence[tuple[Creature, str]], secret: bool) -> CalledRoll:
    """Roll for these creatures, each with its typed D100 or a blank, and add their results to the call."""
    group, results, said = [creature for creature, _ in typed], [], []
    boxes: Boxes = {}
    for creature, text in typed:
        boxes |= typed_d100(creature.id, ability_of(context.content, creature, call.ability), text)
    with context.logged(boxes, secret=secret or not all(map(numbers_known, group))) as game:
        for creature in group:
            if parts := chance_in(game, call, creature):
                made = check(game, creature, ability_of(game.content, creature, call.ability), parts)
                results.append(GroupResult(creature.id, made.result, made.roll, made.chance))
                said.append(f"{creature.name} {verdict(made)}")
            else:
                results.append(GroupResult(creature.id))
                said.append(f"{creature.name} cannot try")
        game.tell(None, f"{call.ability}: {'; '.join(said)}.", to=private(*group))
    done = {each.id for each in group}
    waiting = tuple(key for key in call.waiting if key not in done)
    return replace(call, waiting=waiting, results=(*call.results, *results))


class RollGroup(TableCommand, frozen=True):
    """Roll for everyone awake on a side, or `only` for those named. Typed rolls go in the order of their cards.

    Of the rest, those with a seat are asked, unless the roll is secret. The others are rolled. Where there was
    nowhere to type the rolls, `asks_real_dice` has it wait for those with real dice too.
    """

    side: Side
    ability: Text
    multiplier: Multiplier = USUAL_MULTIPLIER
    modifier: Amount = 0
    rolls: Text = ""
    secret: bool = False
    only: tuple[Text, ...] = ()
    asks_real_dice: bool = False

    def apply(self, context: CommandContext) -> None:
        game, words = context.game(), self.rolls.replace(",", " ").split()
        group = [each for each in game.combatants if each.side == self.side and _takes_part(game, each)]
        group = [each for each in group if (each.id in self.only if self.only else not can_bear(each))]
        if not group:
            raise BadInput("Nobody who is here can make that roll.")
        if len(words) > len(group):
            raise BadInput(f"That is {counted(len(words), 'roll')} for {len(group)} who can roll.")
        names = {ability_of(game.content, each, self.ability) for each in group} - {""}
        if not names:
            find_ability(game.content, group[0], self.ability)
        # Worship or Ride is a different specialty for each, so it stays as it was typed.
        name = names.pop() if len(names) == 1 else self.ability.strip()
        call = CalledRoll(name, self.multiplier, self.modifier, self.anyway)
        typed = {each.id: word.strip("-") for each, word in zip(group, words, strict=False)}
        real = (each.id for each in group if self.asks_real_dice and each.settings.real_dice)
        own_dice = set() if self.secret else {*context.seating.seated, *real}
        asked = [each for each in group if each.id in own_dice and not typed.get(each.id)]
        asked = [each for each in asked if chance_in(game, call, each)]
        if asked:
            if owing := still_to_roll(context):
                raise BadInput(
                    f"The last roll is still waiting for {listed(each.name for each in owing)}. Finish or close it."
                )
            call = replace(call, waiting=tuple(each.id for each in asked))
            with context.logged() as game:
                game.tell(
                    None, f"The GM asks {listed(each.name for each in asked)} to roll {name}.", to=private(*asked)
                )
        if now := [(each, typed.get(each.id, "")) for each in group if each.id not in call.waiting]:
            call = _roll(context, call, now, self.secret)
        if asked:
            context.state.called_roll = call


class SendCalledRoll(TableCommand, frozen=True):
    """A phone's answer to the roll that the GM has asked for."""

    creature: str
    token: Text
    roll: Text = ""

    is_an_answer = True

    def apply(self, context: CommandContext) -> None:
        call, creature = context.state.called_roll, context.creature(self.creature)
        if call is None or not self.token or self.token != token_for(context, creature):
            raise Stale("That has already been answered.")
        context.state.called_roll = _roll(context, call, [(creature, self.roll)], secret=False)


class RollForPlayers(TableCommand, frozen=True):
    """The GM makes the called roll for one `creature`, or for all who have yet to answer."""

    creature: str = ""
    roll: Text = ""

    def apply(self, context: CommandContext) -> None:
        call = context.state.called_roll
        owing = [each for each in still_to_roll(context) if self.creature in ("", each.id)]
        if call is None or not owing:
            raise Stale("That has already been rolled.")
        typed = [(each, self.roll if self.creature else "") for each in owing]
        context.state.called_roll = _roll(context, call, typed, secret=False)


class CloseCalledRoll(TableCommand, frozen=True):
    """Put the list of results away, and stop asking."""

    label = "closing the list of rolls"

    def apply(self, context: CommandContext) -> None:
        context.state.called_roll = None

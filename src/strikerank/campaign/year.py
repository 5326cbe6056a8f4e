"""A campaign's checklists: which are due, who takes part, and what a player's dice come to."""

from msgspec.structs import replace

from strikerank.campaign.adventuring import solo
from strikerank.campaign.context import CommandContext
from strikerank.dice.asking import AskingDice, RollWanted
from strikerank.dice.source import Dice
from strikerank.downtime import checklist
from strikerank.downtime.checklist import Checklist
from strikerank.downtime.year import Ending, Occasion, Plan, ends_today
from strikerank.downtime.year_end import go_through
from strikerank.model.events import Event, Told
from strikerank.rules.narration import story


def checklist_for(context: CommandContext, ending: Ending) -> Checklist:
    """As it is for the first that is due."""
    overdue = any(not ends_today(each, context.state.world) for each in due(context)[:1])
    return Checklist(context.state.year, ending, context.game().rules.growth, overdue=overdue)


def due(context: CommandContext) -> list[Occasion]:
    """Oldest first. A solo game has none, and neither has a campaign with nobody to do them."""
    state = context.state
    if solo(state) or all(each.dead for each in context.roster):
        return []
    return checklist.due(state.year, state.world, context.game().rules.growth)


def keep_waiting(context: CommandContext, waiting: list[Occasion]) -> None:
    """Store these as all that are due. After that the date can be renamed without moving them."""
    state = context.state
    state.year = replace(state.year, since=state.world.clock, waiting=tuple(waiting))


def plan_of(context: CommandContext, creature_id: str) -> Plan:
    return context.state.year.plans.get(creature_id, Plan())


def asked_of(context: CommandContext, creature_id: str) -> Occasion | None:
    """The first that is due, unless this adventurer sits it out."""
    return None if plan_of(context, creature_id).sits_out else next(iter(due(context)), None)


def rehearse(context: CommandContext, creature_id: str, ending: Ending, dice: Dice) -> list[Event]:
    """One adventurer's part, on a copy."""
    game = context.game(context.state.copy(), dice)
    events = game.events = []
    go_through(game, game.world.creature(creature_id), checklist_for(context, ending), plan_of(context, creature_id))
    return events


def in_short(events: list[Event]) -> str:
    """What came of it, without the dice or the GM's secrets."""
    return story([each for each in events if isinstance(each, Told) and each.audience is not None])


def outcome(context: CommandContext, creature_id: str, ending: Ending) -> str:
    """What the dice that a player has sent will bring, as things stand."""
    dice = AskingDice(context.state.year.rolled[creature_id], context.dice, waits_for=lambda key: True)
    try:
        return in_short(rehearse(context, creature_id, ending, dice)) or "Nothing changes."
    except RollWanted:
        return "Something has changed since these dice. They stand, and the rest are rolled when the GM finishes."

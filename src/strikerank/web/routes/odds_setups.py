"""From the campaign to a fight that can be played many times, and the what-ifs on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.campaign import fights
from strikerank.campaign.adventuring import adventure_context
from strikerank.campaign.context import CommandContext
from strikerank.errors import BadInput
from strikerank.model.adventure import Battle
from strikerank.model.creature import Creature
from strikerank.model.encounter import Encounter
from strikerank.odds import what_if
from strikerank.odds.script import script_of
from strikerank.odds.setup import Setup
from strikerank.rules.companions import companions_of


def setup_of_encounter(context: CommandContext, encounter: Encounter, party: Sequence[Creature]) -> Setup:
    """Each fight starts the encounter afresh, so that what-ifs can change it. It changes the context."""
    state = context.state
    if encounter.takes_part and not any(each.id in encounter.takes_part for each in party):
        raise BadInput(fights.meant_for_others(context, encounter))
    party, known = fights.take_sides(context, encounter, party)
    cast = dict(context.game().cast)
    owners = (*party, *known.values(), *filter(None, map(state.world.creatures.get, cast.values())))
    needed = {each.id for owner in owners for each in (owner, *companions_of(state.world, owner))}
    return Setup(
        rules=state.rules,
        options=state.options,
        world=replace(
            state.world, creatures={key: each for key, each in state.world.creatures.items() if key in needed}
        ),
        encounter=encounter,
        party=tuple(each.id for each in party),
        cast=cast,
        known={group: each.id for group, each in known.items()},
    )


def setup_of_the_table(context: CommandContext, battle: Battle | None = None) -> Setup:
    """The fight under way, or the `battle` that an adventure would begin there."""
    state = context.state
    if not (battle or context.game().fighting):
        raise BadInput("No fight is going on.")
    scripted = battle or (state.adventure_run and state.adventure_run.progress.fight)
    return Setup(
        rules=state.rules,
        options=state.options,
        world=state.world,
        fight=state.fight,
        script=script_of(adventure_context(context), battle) if scripted else None,
        cast=dict(context.game().cast),
        declared=context.pending.declared,
    )


def whole_number(typed: str, what: str, least: int, most: int) -> int:
    if typed.strip() not in map(str, range(least, most + 1)):
        raise BadInput(f"{what} must be a whole number from {least} to {most}.")
    return int(typed)


def what_if_setup(context: CommandContext, setup: Setup, change: str, value: str) -> tuple[str, Setup]:
    match change:
        case "foe":
            sheet = context.sheet(value)
            return f"One more {sheet.name}", what_if.with_foes(setup, [sheet])
        case "armor":
            points = whole_number(value, "The armor", -20, 20)
            return f"With {points:+} armor", what_if.with_armor(setup, points)
    return what_if.case(setup, context.library.content, change, value)

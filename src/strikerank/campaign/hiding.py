"""Hiding creatures from players: on the GM's word, or because they stand in an unrevealed area."""

from collections import Counter

from strikerank.campaign.context import CommandContext
from strikerank.campaign.state import State
from strikerank.fight.hiding import hide, in_unrevealed_area
from strikerank.model.audience import PUBLIC, players_own
from strikerank.model.creature import Creature
from strikerank.model.world import World
from strikerank.rules.companions import companions_of


def _in_unrevealed_area(context: CommandContext, creature: Creature) -> bool:
    return creature.id in context.state.fight.members and in_unrevealed_area(context.state.world.battlefield, creature)


def mark_hidden(context: CommandContext, *creatures: Creature, hidden: bool) -> None:
    """The GM's word on them and their companions. One who is to be shown stays hidden while in an unrevealed area."""
    changing = (each for each in creatures if each.settings.hidden != hidden)
    theirs = (each for owner in changing for each in companions_of(context.state.world, owner))
    creatures = tuple({each.id: each for each in (*creatures, *theirs)}.values())
    for creature in creatures:
        creature.settings.hidden_by_area = not hidden and _in_unrevealed_area(context, creature)
        if creature.settings.hidden_by_area:
            context.note(f"{creature.name} stays hidden while it stands in an unrevealed area.", secret=True)
    _hide(context, [each for each in creatures if hidden or each.settings.hidden_by_area])
    _reveal(
        context, [each for each in creatures if each.settings.hidden and not (hidden or each.settings.hidden_by_area)]
    )


def follow_unrevealed_areas(context: CommandContext) -> None:
    """Hide the foes who stand in one, and show those whom only that was hiding."""
    world, going, coming = context.state.world, [], []
    anywhere = "unrevealed" in world.battlefield.areas
    for creature in world.creatures.values():
        settings, inside = creature.settings, anywhere and _in_unrevealed_area(context, creature)
        if inside and not settings.hidden:
            settings.hidden_by_area = True
            going.append(creature)
        elif settings.hidden_by_area and not inside:
            settings.hidden_by_area = False
            coming.append(creature)
    _hide(context, going)
    _reveal(context, coming)


def note_foes_set_out(before: State, after: State) -> None:
    """Foes who are added or come into sight between fights belong to what comes next, until a round is fought."""
    fight = after.fight
    if any(each.phase != "over" and not each.interlude for each in (before.fight, fight)):
        fight.set_out = ()
    elif before.fights == after.fights:
        come = (after.in_sight().keys() - before.in_sight().keys()) | (set(fight.members) - set(before.fight.members))
        new = (key for key in fight.members if key in come and after.world.creatures[key].side == "foes")
        fight.set_out = tuple(key for key in dict.fromkeys((*fight.set_out, *new)) if key in fight.members)


def hide_past_foes(context: CommandContext) -> None:
    """A finished fight's foes leave players' sight. They stay at the GM's table, to be looted or shown again."""
    state = context.state
    cast = state.adventure_run.progress.kept if state.adventure_run else ()  # an adventure moves its own
    staying = {*cast, *state.fight.set_out}
    foes = (each for each in context.game().combatants if not (players_own(each) or each.id in staying))
    mark_hidden(context, *(each for each in foes if not each.settings.hidden), hidden=True)


def _hide(context: CommandContext, creatures: list[Creature]) -> None:
    if not creatures:
        return
    called = [each.name for each in creatures]
    with context.logged(automatic=True) as game:
        for creature in creatures:
            hide(game, creature)
        if (game.fight.round, game.fight.phase) in ((1, "intent"), (1, "over")) and not game.fight.decided:
            for one_of_a_kind in {each.sheet.name: each for each in creatures}.values():
                _close_the_gap(game.world, one_of_a_kind)
    _note_new_names(context, creatures, called)


def _reveal(context: CommandContext, creatures: list[Creature]) -> None:
    """Several of a kind who are seen at once all have numbers."""
    if not creatures:
        return
    called, alike = (
        [each.name for each in creatures],
        Counter(each.sheet.name for each in creatures if each.unnamed),
    )
    with context.logged(automatic=True) as game:
        for creature in creatures:
            creature.settings.hidden = False
            if creature.unnamed:
                game.world.number_in_sight(creature, numbered=alike[creature.sheet.name] > 1)
            game.tell(creature, "comes into view.", to=PUBLIC)
    _note_new_names(context, creatures, called)


def _note_new_names(context: CommandContext, creatures: list[Creature], called: list[str]) -> None:
    for creature, old in zip(creatures, called, strict=True):
        if creature.name != old:
            context.note(f"{old} is now {creature.name}, so that no number gives a hidden foe away.", secret=True)


def _close_the_gap(world: World, gone: Creature) -> None:
    """Before anything has happened, those of its kind who stay in sight are numbered afresh."""
    alike = (each for each in world.creatures.values() if each.sheet.name == gone.sheet.name and each.unnamed)
    staying = [each for each in alike if not each.settings.hidden and not each.enrolled]
    for each in staying:
        each.settings.hidden = True
    for each in staying:
        each.settings.hidden, each.emblem = False, None  # its emblem went with its old number
        world.number_in_sight(each, numbered=len(staying) > 1)

"""An adventure's fight that waits while the GM runs another."""

from msgspec.structs import replace

from strikerank.adventure import battles
from strikerank.adventure.context import AdventureContext
from strikerank.adventure.progress import Cue, SetAside
from strikerank.fight.entrances import change_side
from strikerank.fight.muster import begin, dismiss
from strikerank.fight.onlookers import leave_out
from strikerank.fight.state import Fight
from strikerank.model.adventure import Step
from strikerank.model.audience import PUBLIC
from strikerank.rules.body.health import fights_on


def set_aside(scenario: AdventureContext) -> None:
    game, progress = scenario.game, scenario.progress
    if progress.fight is None:
        return
    battles.check_no_pursuit(scenario)
    there, field = [each for each in game.combatants if not each.withdrawn], game.world.battlefield
    progress.aside = SetAside(
        replace(progress.fight, orders=""),
        progress.todo,
        tuple(each.id for each in there if each.side == "foes"),
        {each.id: field.where(each) for each in there},
        field,
        game.fight.staging,
        game.fight.round,
    )
    progress.fight, progress.todo = None, ()


def resume(scenario: AdventureContext, aside: SetAside) -> None:
    """Take it up at the start of its round, with everyone where they stood and as hurt as they now are."""
    game, progress, underway = scenario.game, scenario.progress, aside.fight
    battles.clear_the_field(scenario, staying=game.fight.set_out)
    progress.aside, progress.todo, cue = None, underway.afterwards, Cue(Step(), underway.who)
    if not aside.round:
        battles.start(scenario, cue, underway.battle)
        return
    foes = [each for each in map(game.find, aside.foes) if each and not each.dead]
    if not any(fights_on(replace(each, withdrawn="")) for each in foes if not each.link):
        forget(scenario, aside)
        scenario.queue_next(underway.battle.won, cue)
        return
    for each in foes:
        change_side(scenario.game, each, "foes")
    leave_out(game, [each for each in game.combatants if each.id in aside.staging.left_out])
    everyone, title = [*game.combatants, *foes], underway.battle.title
    progress.fight, progress.todo = underway, aside.todo
    game.world.battlefield = aside.ground
    game.fight = Fight((), game.world.clock, title, round=aside.round, staging=aside.staging)
    scenario.on_new_fight(game.fight)
    with scenario.logged(heading=title):
        game.tell(None, "The fight goes on.", to=PUBLIC)
        begin(game, everyone, underway.battle.distance, places=aside.places)


def forget(scenario: AdventureContext, aside: SetAside) -> None:
    """Do away with it, and with those of its foes who were kept only for it."""
    scenario.progress.aside = None
    for each in filter(None, map(scenario.game.find, aside.foes)):
        if not (each.enrolled or each.link or each.id in (*scenario.progress.kept, *scenario.game.fight.members)):
            dismiss(scenario.game, each)
        elif each.enrolled and each.id in scenario.progress.kept and each.id not in scenario.game.fight.members:
            change_side(scenario.game, each, "party")

"""Adventurers who sit out a fight that is meant for others, such as a duel."""

from msgspec.structs import replace

from strikerank.campaign.context import CommandContext
from strikerank.fight.muster import join
from strikerank.model.audience import PUBLIC
from strikerank.model.creature import Creature

_DISTANCE = 3  # meters from the foes, when they come back


def left_out(context: CommandContext) -> list[Creature]:
    """Those who sit out this fight because it is not theirs."""
    fight = context.state.fight
    found = (context.state.world.creatures.get(key) for key in fight.staging.left_out if key not in fight.members)
    return [each for each in found if each and not each.dead]


def bring_back_the_left_out(context: CommandContext) -> None:
    """Once a fight is over, those who were left out of it come back with their companions."""
    fight = context.state.fight
    if fight.phase != "over":
        return
    if back := [each for each in left_out(context) if not each.link or each.link.owner in fight.members]:
        with context.logged(automatic=True) as game:
            for creature in back:
                game.tell(creature, "comes to the table.", to=PUBLIC)
            join(game, back, _DISTANCE)
            game.fight.staging = replace(game.fight.staging, left_out=())

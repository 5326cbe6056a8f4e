"""Adventurers who sit out a fight that is meant for others, such as a duel."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.fight.context import FightContext
from strikerank.fight.muster import join, take_off_table
from strikerank.fight.preparation import master_of
from strikerank.model.audience import PUBLIC
from strikerank.model.creature import Creature
from strikerank.model.encounter import Encounter
from strikerank.rules.combat.ground import rider_of

_DISTANCE = 3  # meters from the foes, when they come back


def taking_part(game: FightContext, encounter: Encounter, party: Sequence[Creature]) -> list[Creature]:
    """Those whom the encounter names, with their companions and the mounts that they ride."""
    named = [each for each in party if (rider_of(game, each) or master_of(game, each)).id in encounter.takes_part]
    if encounter.mounted:
        return named
    return [each for each in named if not (each.link and each.link.kind == "mount") or rider_of(game, each)]


def leave_out(game: FightContext, others: Sequence[Creature]) -> None:
    for creature in others:
        take_off_table(game, creature)
    game.fight.staging = replace(game.fight.staging, left_out=tuple(each.id for each in others))


def left_out(game: FightContext) -> list[Creature]:
    """Those who sit out this fight because it is not theirs."""
    found = (game.find(key) for key in game.fight.staging.left_out if key not in game.fight.members)
    return [each for each in found if each and not each.dead]


def bring_back_the_left_out(game: FightContext) -> None:
    """They come back with their companions."""
    if back := [each for each in left_out(game) if not each.link or each.link.owner in game.fight.members]:
        for creature in back:
            game.tell(creature, "comes to the table.", to=PUBLIC)
        join(game, back, _DISTANCE)
        game.fight.staging = replace(game.fight.staging, left_out=())

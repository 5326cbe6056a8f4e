"""Each character's record of what it has gained."""

from strikerank.downtime.calendar import calendar_of, today
from strikerank.model.creature import Creature
from strikerank.model.growth import Gain
from strikerank.rules.play import Play


def dated(
    play: Play, what: str, how: str, before: int | None = None, after: int | None = None, working: str = ""
) -> Gain:
    world = play.world
    return Gain(what, how, world.clock, calendar_of(world).written(today(world)), before, after, working)


def record(
    play: Play, creature: Creature, what: str, how: str, before: int | None = None, after: int | None = None
) -> None:
    creature.gains += (dated(play, what, how, before, after),)

"""Distance, engagement and speed (p8). There is no map: everyone stands somewhere along one line."""

from fractions import Fraction

from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, Modifier
from strikerank.model.parts import Part, total
from strikerank.model.world import HOUR
from strikerank.rules.gear import rearward
from strikerank.rules.health import fights_on
from strikerank.rules.modifiers import reckon
from strikerank.rules.play import Play

REACH = 1  # meters at which two creatures can touch
CRAWL = 1  # points of Move for someone on the ground
_KM_PER_HOUR = {"on foot": 1, "mounted": 2}


def distance(one: Creature, other: Creature) -> int:
    return abs(one.position - other.position)


def in_reach(one: Creature, other: Creature) -> bool:
    return other.id in one.engaged or distance(one, other) <= REACH


def engaged_foes(play: Play, creature: Creature) -> list[Creature]:
    """Those who still pin it in melee."""
    creatures = play.world.creatures
    return [foe for key in creature.engaged if fights_on(foe := creatures[key])]


def engage(one: Creature, other: Creature) -> None:
    if other.id not in one.engaged:
        one.engaged += (other.id,)
        other.engaged += (one.id,)


def disengage(play: Play, creature: Creature) -> None:
    for key in creature.engaged:
        foe = play.world.creatures[key]
        foe.engaged = tuple(each for each in foe.engaged if each != creature.id)
    creature.engaged = ()


def away_from(creature: Creature, other: Creature | None) -> int:
    """The direction that leads it away from the other."""
    if other is None or other.position == creature.position:
        return rearward(creature)
    return 1 if creature.position > other.position else -1


def push(play: Play, creature: Creature, meters: int, source: Creature | None) -> None:
    """Move it away from someone, and out of melee."""
    creature.position += meters * away_from(creature, source)
    disengage(play, creature)


def move_parts(creature: Creature) -> list[Part]:
    return reckon(creature, [Part("Move", creature.sheet.move)], ("move",))


def meters_a_round(play: Play, creature: Creature) -> int:
    move = max(0, total(move_parts(creature)))
    return (min(move, CRAWL) if creature.prone else move) * play.rules.meters_per_rank


def surprise(play: Play, creature: Creature, meters: int) -> None:
    """Being caught off guard costs strike ranks for a round, by how near the foe is (p7)."""
    ranks = 3 if meters <= 3 else 1 if meters <= 9 else 0
    if ranks:
        ends = play.world.clock + play.rules.round_seconds
        creature.effects += (Effect("Surprised", (Modifier("strike rank", ranks),), ends=ends, page=7),)


def travel_seconds(kilometers: float, *, all_mounted: bool) -> int:
    """A group goes at its slowest member's pace, so one walker is enough to slow it."""
    return round(Fraction(str(kilometers)) * HOUR / _KM_PER_HOUR["mounted" if all_mounted else "on foot"])

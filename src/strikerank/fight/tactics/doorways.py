"""Finding another way to a foe when a friend is fighting in the doorway."""

from functools import lru_cache
from itertools import islice, pairwise
from math import dist

from strikerank.fight.situation import Intents, Situation
from strikerank.fight.state import Intent
from strikerank.fight.tactics import arms
from strikerank.model.audience import players_own
from strikerank.model.battlefield import BODY, Battlefield
from strikerank.model.geometry import Point, brushes, turned
from strikerank.model.known_ground import known_ground
from strikerank.rules.combat.ground import engaged_foes, touching
from strikerank.rules.combat.room import off_the_ground

_BERTH = 0.9  # meters that it takes to get past a friend
_CLEAR_OF_IT = 3  # meters from the friend, for a corner that belongs to another opening
_LONGEST_DETOUR = 30  # meters
_NEAR_THE_FOE = 15  # meters
_CORNERS_TRIED = 8


@lru_cache(maxsize=500)
def _narrow(field: Battlefield, here: Point, foe: Point) -> bool:
    """Whether walls leave no way past two who fight there, on either hand."""
    if here == foe or (field.room_beside(here, BODY) and field.room_beside(foe, BODY)):
        return False
    lanes = (
        (turned(here, foe, hand * 130, 1.3 * _BERTH), turned(foe, here, -hand * 130, 1.3 * _BERTH)) for hand in (1, -1)
    )
    return not any(field.passable(*lane) for lane in lanes)


def _stoppers(seen: Situation) -> list[Point]:
    """Where friends are fighting in narrow places."""
    game, field, team = seen.game, seen.game.field, seen.team
    if team.stoppers is None:
        fighting = ((field.where(each), engaged_foes(game, each)) for each in team.fighters if each.engaged)
        team.stoppers = [at for at, foes in fighting if foes and _narrow(field, at, field.where(foes[0]))]
    return team.stoppers


def _open_way(seen: Situation, start: Point, goal: Point) -> bool:
    """Whether the shortest way between them passes none of those."""
    route = seen.game.field.route(start, goal)
    legs = pairwise((start, *(route or ())))
    return bool(route) and not any(brushes(*leg, at, _BERTH) for leg in legs for at in _stoppers(seen))


def queueing(seen: Situation) -> bool:
    """Whether friends who fight in a narrow place keep it from its foe."""
    me, field = seen.me, seen.game.field
    if not _stoppers(seen) or off_the_ground(me) or (foe := seen.foe) is None or touching(field, me, foe):
        return False
    return not _open_way(seen, field.where(me), field.where(foe))


@lru_cache(maxsize=500)
def _corners_facing(field: Battlefield, known: Battlefield, foe: Point) -> tuple[Point, ...]:
    """The known corners that are near a foe, and in its sight. Everyone in a queue asks, round after round."""
    return tuple(each for each in known.turning_points_near(foe, _NEAR_THE_FOE) if field.in_sight(each, foe))


def way_round(seen: Situation) -> Intents:
    """A move to the corner by which it can come at its foe from another side, if one is near enough."""
    me, field = seen.me, seen.game.field
    if seen.foe is None or not seen.stride:
        return ()
    here, there, stoppers = field.where(me), field.where(seen.foe), _stoppers(seen)
    # The place is shown to players, so it must be one that they know of.
    corners = _corners_facing(field, known_ground(field) if players_own(me) else field, there)
    lengths = sorted((dist(here, each) + dist(each, there), each) for each in corners)
    others = (
        corner
        for meters, corner in lengths
        if meters <= _LONGEST_DETOUR and all(field.between(corner, each) >= _CLEAR_OF_IT for each in (here, *stoppers))
    )
    for corner in islice(others, _CORNERS_TRIED):
        known = not (players_own(me) and field.within("unrevealed", corner))
        if known and _open_way(seen, corner, there) and _open_way(seen, here, corner):
            return (*seen.get_up(), Intent("move", to=corner), *arms.stand_fast(seen)[-1:])
    return ()

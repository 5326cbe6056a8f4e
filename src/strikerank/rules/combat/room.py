"""Bodies take room: nobody stops on another's spot, and nobody passes through a foe."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from math import dist, inf, tau

from strikerank.model.battlefield import BODY, Battlefield
from strikerank.model.creature import Creature, Side
from strikerank.model.effect import State
from strikerank.model.effect_data import Ridden, Riding
from strikerank.model.geometry import SLACK, Point, brushes, close_together, fan, turned
from strikerank.rules.body.health import incapacity
from strikerank.rules.combat.ground import REACH, part_from_the_distant, touching
from strikerank.rules.combat.surrounding import APART, clear_of, place_in_the_ring

_BRUSHING = 0.8  # meters from the middle of a foe, within which nobody slips past
_WIDEST_SEARCH = 25  # meters
_HEMMED_IN = 3  # meters within which foes bar the way to every free spot
_IN_THE_EARTH: tuple[State, ...] = ("buried", "merged")
_OTHER: dict[Side, Side] = {"party": "foes", "foes": "party"}


def passes_walls(creature: Creature) -> bool:
    return creature.sheet.spirit or creature.in_any_state(_IN_THE_EARTH)


def off_the_ground(creature: Creature) -> bool:
    """Whether bodies, low cover and rough ground are nothing to it."""
    return creature.sheet.spirit or creature.in_any_state((*_IN_THE_EARTH, "flying"))


def takes_room(creature: Creature) -> bool:
    """The fallen can be stepped over, and a rider and a mount take the room of one."""
    if incapacity(creature):
        return False
    if creature.effects or creature.sheet.states:
        return not (creature.effect(Ridden) or off_the_ground(creature))
    return not creature.sheet.spirit


def _within(center: Point, meters: float, points: Iterable[Point]) -> list[Point]:
    return [each for each in points if dist(center, each) < meters]


def runs_into(start: Point, end: Point, bodies: Iterable[Point]) -> bool:
    for at in bodies:  # noqa: SIM110 - there are seldom any, and a generator would be all of the cost
        if brushes(start, end, at, _BRUSHING):
            return True
    return False


def _faces_a_foe(field: Battlefield, at: Point, foes: Iterable[Point]) -> bool:
    for foe in foes:
        if dist(at, foe) < REACH + BODY and field.between(at, foe) <= REACH and field.in_sight(at, foe):
            return True
    return False


class Crowd:
    """Where bodies are, for a moment. Whoever moves one says so, with `stand` or `pass_by`.

    The hidden are in nobody's way but each other's, since a step round one would give it away.
    """

    def __init__(self, field: Battlefield, creatures: Iterable[Creature]) -> None:
        self.field = field
        self._standing: dict[str, Point] = {}
        self._hiding: dict[str, Point] = {}
        self._facing: dict[Side, dict[str, Point]] = {"party": {}, "foes": {}}  # each side's foes, moving or not
        self._passing: dict[Side, dict[str, Point]] = {"party": {}, "foes": {}}  # those of them who are on the move
        self._by_a_wall: dict[Side, dict[str, Point]] = {"party": {}, "foes": {}}  # those who stand by one
        for creature in creatures:
            if takes_room(creature):
                self.stand(creature)

    def stand(self, creature: Creature) -> None:
        key, point, other = creature.id, self.field.where(creature), _OTHER[creature.side]
        if creature.settings.hidden:
            self._hiding[key] = point
            return
        self._standing[key] = self._facing[other][key] = point
        self._passing[other].pop(key, None)
        if self.field.walled and not self.field.room_beside(point, _BRUSHING):
            self._by_a_wall[creature.side][key] = point

    def pass_by(self, creature: Creature) -> None:
        """It is on the move, and so only in its foes' way."""
        key, other = creature.id, _OTHER[creature.side]
        if creature.settings.hidden:
            self._hiding.pop(key, None)
            return
        self._facing[other][key] = self._passing[other][key] = self.field.where(creature)
        if self._standing.pop(key, None):
            self._by_a_wall[creature.side].pop(key, None)

    def holds(self, creature: Creature, point: Point) -> bool:
        """Whether it is counted as standing there."""
        return (self._hiding if creature.settings.hidden else self._standing).get(creature.id) == point

    def _bodies(self, mover: Creature) -> Iterable[Point]:
        standing = self._standing.values()
        return (*standing, *self._hiding.values()) if mover.settings.hidden else standing

    def _near(self, center: Point, meters: float, mover: Creature) -> list[Point]:
        """The spots within so far that are taken: by those who stand, and by foes on the move."""
        return _within(center, meters, (*self._bodies(mover), *self._passing[mover.side].values()))

    def free(self, point: Point, mover: Creature) -> bool:
        """Whether one who is not counted as standing can stop there."""
        foes = self._passing[mover.side].values()
        return clear_of(point, self._bodies(mover)) and clear_of(point, foes) and self.field.room_at(point)

    def in_the_way(self, start: Point, end: Point, mover: Creature) -> str:
        """The id of the nearest foe who bars a straight move, if any does."""
        found, least, near = "", inf, dist(start, end) + BODY
        for key, at in self._facing[mover.side].items():
            if (meters := dist(start, at)) < near and brushes(start, end, at, _BRUSHING) and round(meters, 3) < least:
                found, least = key, round(meters, 3)
        return found

    def obstacles(self, start: Point, meters: float, mover: Creature) -> list[Point]:
        """Where those stand who could bar a move of so far: foes, and friends who face one by a wall.

        Such a friend cannot make way.
        """
        field, near, foes = self.field, meters + BODY, self._facing[mover.side].values()
        found = _within(start, near, foes)
        for at in self._by_a_wall[mover.side].values():
            if dist(start, at) < near and _faces_a_foe(field, at, foes):
                found.append(at)
        return found

    def barred(self, start: Point, end: Point, mover: Creature) -> bool:
        """Whether anyone bars a straight move."""
        return runs_into(start, end, self.obstacles(start, dist(start, end), mover))

    def bumps(self, start: Point, end: Point, mover: Creature) -> bool:
        """Whether a straight move would run into anyone, friend or foe."""
        return runs_into(start, end, self._bodies(mover))

    def spots_around(
        self, center: Point, first: Point, mover: Creature, *, within: int = _WIDEST_SEARCH, past_foes: bool = False
    ) -> Iterator[Point]:
        """Free spots, nearest first and beginning towards `first`, that are not beyond a wall or a foe.

        The search ends where walls or foes are found to close every way.
        """
        if self.free(center, mover):
            yield center
        eye = self.field.off_the_wall(center, first)
        for meters in (BODY / 2, *range(BODY, within + 1)):
            shut_in, near = True, self._near(center, meters + BODY, mover)
            tried = barred = 0
            for angle in fan(180 / round(tau * meters)):
                point = turned(center, first, angle, meters)
                free = clear_of(point, near) and self.field.room_at(point)
                if (free or shut_in) and self.field.in_sight(eye, point):
                    shut_in, tried = False, tried + free
                    if free and not past_foes and self.barred(center, point, mover):
                        barred += 1
                    elif free:
                        yield point
                        near = self._near(center, meters + BODY, mover)
            if shut_in or (meters >= _HEMMED_IN and 0 < barred == tried):
                return

    def nearest_spot(self, center: Point, first: Point, mover: Creature) -> Point:
        """The first of `spots_around`. One who is hemmed in squeezes out, and in a full room stays."""
        found = next(self.spots_around(center, first, mover, within=_HEMMED_IN), None)
        return found or next(self.spots_around(center, first, mover, past_foes=True), center)

    def spot_beside(self, center: Point, start: Point, mover: Creature) -> Point | None:
        """The nearest free spot touching whoever is at `center`, to be got to without going through a wall."""
        return place_in_the_ring(self.field, center, start, tuple(self._near(center, 2 * BODY, mover)))


@lru_cache(maxsize=8)
def _in_walls(field: Battlefield, points: tuple[Point, ...]) -> tuple[int, ...]:
    """The indexes of those with no room for a body."""
    return tuple([index for index, at in enumerate(points) if not field.room_at(at)])


def _anyone_crowded(field: Battlefield, creatures: Sequence[Creature]) -> bool:
    """Places are looked at first, as they change less often than who is on their feet."""
    points = field.places(creatures)
    close = [points[index] for index in close_together(points, APART) if takes_room(creatures[index])]
    if len(close) > 1 and close_together(tuple(close), APART):
        return True
    return field.walled and any(takes_room(creatures[index]) for index in _in_walls(field, points))


def make_room(field: Battlefield, creatures: Sequence[Creature], giving_way: Container[str] = ()) -> None:
    """Shift whoever is on another's spot or in a wall, as after getting up. Those in melee keep theirs if they can."""

    def gives_way(one: Creature) -> tuple[bool, ...]:
        return one.settings.hidden, one.id in giving_way, not one.engaged, one.prone

    if not _anyone_crowded(field, creatures):
        return
    bodies = list(filter(takes_room, creatures))
    crowd, everyone = Crowd(field, ()), {each.id: each for each in creatures}
    bodies.sort(key=gives_way)
    for _, some in groupby(bodies, key=lambda each: each.settings.hidden):
        crowded = []
        for creature in some:
            if crowd.free(field.where(creature), creature):
                crowd.stand(creature)
            else:
                crowded.append(creature)
        _spread(crowd, crowded, bodies)
        for creature in crowded:
            mount = everyone.get(riding.other) if (riding := creature.effect(Riding)) else None
            for each in filter(None, (creature, mount)):
                field.put(each, field.where(creature))
                part_from_the_distant(field, each, everyone)


def _spread(crowd: Crowd, crowded: Iterable[Creature], bodies: Sequence[Creature]) -> None:
    """Each goes to the nearest free spot: by its foe if it is in melee, and otherwise away from its foes."""
    field = crowd.field
    searches: dict[tuple[Point, Side], Iterator[Point]] = {}
    for creature in crowded:
        here, side = field.where(creature), creature.side
        foes = (each for each in bodies if each.side != side and not each.settings.hidden)
        back = field.behind(creature, min(foes, key=partial(field.distance, creature), default=None))
        # A group on one point goes on with one search.
        spots = searches.setdefault((here, side), crowd.spots_around(here, back, creature))
        met = (each for each in bodies if each.id in creature.engaged and touching(field, creature, each))
        beside = next(
            (
                crowd.spot_beside(field.where(each), here, creature)
                for each in met
                if dist(field.where(each), here) > SLACK
            ),
            None,
        )
        field.put(creature, beside or next(spots, None) or crowd.nearest_spot(here, back, creature))
        crowd.stand(creature)

"""Where things are, and what the ground does to sight and movement. No rule reads a coordinate."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, dist

from msgspec import Struct
from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.model.creature import Creature, Side
from strikerank.model.geometry import (
    MIDDLE,
    SLACK,
    Point,
    Segment,
    angle_at,
    crossing,
    fan,
    inside,
    length_of,
    nearest_on,
    sides,
    toward,
    turned,
)
from strikerank.model.routes import Route, Routes
from strikerank.model.shapes import MOST_POINTS, Area, Backdrop, Shape
from strikerank.model.walls import CLEARANCE, Walls

WALLED_OFF = 1_000_000  # meters: further than anything that can be got to
BODY = 1  # meters across
CLIMBING_OVER = 3  # meters of movement that low cover costs to cross
_HALF = 0.5 - SLACK  # 1.5 m counts as 1, so that neighbors on a map's usual squares can touch
_SHELTERED = 2  # meters behind low cover
_ON_A_WALL = 0.01  # meters
_ABREAST = 15  # in a rank, unless more can pair off
_OBLIQUE = 45  # degrees


@lru_cache(maxsize=8)
def _built(segments: tuple[Segment, ...]) -> tuple[Walls, Routes]:
    """Kept by the walls themselves, so that a label or an undo does not lose the routes."""
    walls = Walls(segments)
    return walls, Routes(walls)


def _segments(shapes: Iterable[Shape]) -> tuple[Segment, ...]:
    return tuple((one, other) for each in shapes for one, other in pairwise(each.points) if one != other)


def _rearward(side: Side) -> int:
    """The party comes from the left, and its foes from the right."""
    return -1 if side == "party" else 1


def whole_meters(length: float) -> int:
    """What a move of that length costs."""
    return ceil(length - 0.05)


class Battlefield(Struct, frozen=True, dict=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """With no shapes it is open ground."""

    shapes: tuple[Shape, ...] = ()
    backdrop: Backdrop | None = None

    def with_shapes(self, shapes: Iterable[Shape]) -> "Battlefield":
        """The same with these as well, each checked and given an id."""
        last = max((each.id for each in self.shapes), default=0)
        added = tuple(replace(each, id=number) for number, each in enumerate(shapes, last + 1))
        if sum(len(each.points) for each in (*self.shapes, *added)) > MOST_POINTS:
            raise BadInput(f"A map can have at most {MOST_POINTS:,} points in its walls and other shapes.")
        for shape in added:
            shape.check()
        return replace(self, shapes=self.shapes + added)

    @cached_property
    def walled(self) -> bool:
        return any(each.blocks for each in self.shapes)

    @cached_property
    def _walls(self) -> Walls:
        return _built(_segments(each for each in self.shapes if each.blocks))[0]

    @cached_property
    def _routes(self) -> Routes:
        return _built(_segments(each for each in self.shapes if each.blocks))[1]

    @cached_property
    def _cover(self) -> tuple[Segment, ...]:
        return _segments(each for each in self.shapes if each.kind == "cover")

    @cached_property
    def areas(self) -> dict[str, list[tuple[Point, ...]]]:
        """The outlines of each kind that there is."""
        found: dict[str, list[tuple[Point, ...]]] = {}
        for shape in self.shapes:
            if shape.kind in ("rough", "dark", "light", "unrevealed"):
                found.setdefault(shape.kind, []).append(shape.points)
        return found

    # Distance.

    @staticmethod
    def where(creature: Creature) -> Point:
        return creature.position

    @staticmethod
    def places(creatures: Iterable[Creature]) -> tuple[Point, ...]:
        return tuple([each.position for each in creatures])

    @staticmethod
    def put(creature: Creature, point: Point) -> None:
        creature.position = point

    def between(self, one: Point, other: Point) -> int:
        """In a straight line, to the nearest meter."""
        return int(dist(one, other) + _HALF)

    def distance(self, one: Creature, other: Creature) -> int:
        return int(dist(one.position, other.position) + _HALF)

    def distances(self, creature: Creature, others: Iterable[Creature]) -> list[int]:
        here = creature.position
        return [int(dist(here, each.position) + _HALF) for each in others]

    def nearest_first(self, creature: Creature, others: Sequence[Creature]) -> list[Creature]:
        order = sorted(range(len(others)), key=self.distances(creature, others).__getitem__)
        return [others[place] for place in order]

    def distance_to(self, creature: Creature, point: Point) -> int:
        return self.between(creature.position, point)

    def behind(self, creature: Creature, other: Creature | None) -> Point:
        """A point a meter off that is away from the other, or else to the rear of its side."""
        x, y = here = creature.position
        if other is None or dist(here, other.position) < SLACK:
            return x + _rearward(creature.side), y
        return toward(here, other.position, -1)

    def away(self, creature: Creature, other: Creature | None, meters: float) -> Point:
        """The point so far in that direction, whatever is in the way. Below 0 is the other way."""
        return toward(creature.position, self.behind(creature, other), meters)

    # Sight.

    def in_sight(self, one: Point, other: Point) -> bool:
        """Whether no wall stands between."""
        return not (self.walled and self._walls.stop_sight(one, other))

    def sees(self, one: Creature, other: Creature) -> bool:
        return self.in_sight(one.position, other.position)

    def seen_from(self, center: Point, radius: float) -> tuple[Point, ...]:
        """The outline of what walls leave in sight of a circle's center. Empty if no wall is within it."""
        return self._walls.outline_seen(center, radius) if self.walled else ()

    def within(self, kind: Area, point: Point) -> bool:
        return any(inside(point, outline) for outline in self.areas.get(kind, ()))

    def in_circle(self, point: Point, center: Point, radius: float) -> bool:
        return dist(point, center) <= radius + SLACK

    def crosses(self, one: Point, other: Point, center: Point, radius: int) -> bool:
        """Whether the line between two points touches a circle."""
        return dist(center, nearest_on(center, one, other)) <= radius + SLACK

    def sheltered(self, target: Creature, attacker: Creature) -> bool:
        """Whether the target stands close behind low cover, as the attacker sees it."""
        here, there = target.position, attacker.position
        for one, other in self._cover:
            share = crossing(here, there, one, other)
            # Whoever stands at the cover shoots over it. In melee it is in the way of both.
            nearer = share is not None and (share <= 0.5 + SLACK or self.between(here, there) <= BODY)
            if share is not None and nearer and share * dist(here, there) <= _SHELTERED + SLACK:
                return True
        return False

    def moved_across(self, start: Point, target: Creature, archer: Creature) -> bool:
        """Whether its way from `start` was more across the archer's line than toward or away."""
        angle = abs(angle_at(start, target.position, archer.position))
        return _OBLIQUE + SLACK < angle < 180 - _OBLIQUE - SLACK

    # Movement.

    def passable(self, start: Point, end: Point) -> bool:
        """Whether walls let a body through in a straight line."""
        return not (self.walled and self._walls.stop_body(start, end))

    def room_at(self, point: Point) -> bool:
        """Whether walls leave room to stand."""
        return not self.walled or self._walls.room_at(point)

    def room_beside(self, point: Point, meters: float) -> bool:
        """Whether walls leave room for a body anywhere so far from a point. That is at most a meter."""
        return not self.walled or self._walls.room_at(point, meters + CLEARANCE)

    def off_the_wall(self, point: Point, first: Point) -> Point:
        """A point that is right on a wall has no side. This gives it one, as nearly towards `first` as may be."""
        if not self.walled or self._walls.room_at(point, _ON_A_WALL):
            return point
        beside = (turned(point, first, angle, 4 * _ON_A_WALL) for angle in fan(45))
        return next((each for each in beside if self._walls.room_at(each, _ON_A_WALL)), point)

    def route(self, start: Point, goal: Point) -> Route | None:
        """The shortest way round the walls, if there is any."""
        return self._routes.between(start, goal) if self.walled else (goal,)

    def shut_off(self, one: Creature, other: Creature) -> bool:
        """Whether walls leave no way between them. It is quicker to tell than `way`."""
        return self.walled and self._routes.enclosures.apart(one.position, other.position)

    def way(self, one: Creature, other: Creature) -> int | None:
        """How far one has to walk to the other, if it can."""
        return self.way_to(one, other.position)

    def way_to(self, creature: Creature, point: Point) -> int | None:
        route = self.route(creature.position, point)
        return int(length_of((creature.position, *route)) + _HALF) if route else None

    def turning_points(self) -> Sequence[Point]:
        """Places to stand just off the walls' corners."""
        return self._routes.turning_points

    def turning_points_near(self, point: Point, meters: int) -> list[Point]:
        """Those less than so far from a point."""
        near = self._routes.turning_points_around(point, meters + 1)
        return [each for each in near if self.between(each, point) < meters]

    def cost(self, start: Point, end: Point) -> float:
        """The movement that a step takes: double on rough ground, and more over low cover."""
        meters = dist(start, end)
        if not self.shapes:
            return meters
        if "rough" in self.areas and self.within("rough", toward(start, end, meters / 2)):
            meters *= 2
        # One who has stopped on top of it has paid already.
        for one, other in self._cover:
            if (share := crossing(start, end, one, other)) and share > SLACK:
                return meters + CLIMBING_OVER
        return meters

    def clear_run(self, start: Point, end: Point) -> bool:
        """Whether the straight way has no wall, low cover or rough ground."""
        edges = (side for outline in self.areas.get("rough", ()) for side in sides(outline))
        hindered = any(crossing(start, end, *each) is not None for each in (*self._cover, *edges))
        return self.passable(start, end) and not hindered and not self.within("rough", start)

    def as_far_as(self, start: Point, goal: Point) -> Point:
        """The last point on the straight way to a goal before a wall stops a body."""
        if self.passable(start, goal) and self.room_at(goal):
            return goal
        free, stopped = 0.0, dist(start, goal)
        while stopped - free > 0.05:
            half = (free + stopped) / 2
            point = toward(start, goal, half)
            free, stopped = (half, stopped) if self.passable(start, point) and self.room_at(point) else (free, half)
        return toward(start, goal, free)

    # Laying a fight out.

    def starting_point(self, side: Side, apart: int, number: int, pairs: int) -> Point:
        """Where the one with that number lines up, shoulder to shoulder, if the sides can pair off so many.

        Pairs fill the line from its ends inward, and the rest extend it. So the first named meet any extra foes.
        """
        rank, place = divmod(number, max(pairs, _ABREAST))
        if place < pairs:
            file = pairs - 1 - place // 2 if place % 2 else place // 2
        else:
            file = pairs + (place - pairs) // 2 if (place - pairs) % 2 else -1 - (place - pairs) // 2
        front = 0 if side == "party" else max(apart, BODY)
        return float(front + rank * BODY * _rearward(side)), float(file * BODY)

    def entry_point(self, newcomer: Creature, foes: Sequence[Creature], meters: int) -> Point:
        """Where it arrives, so far from the nearest of its foes, or nearer if that would wall it off from them."""
        back = _rearward(newcomer.side)
        x, y = nearest = max((foe.position for foe in foes), key=lambda point: point[0] * back, default=MIDDLE)
        point = (x + meters * back, y)
        return point if self.room_at(point) and self.route(nearest, point) else self.as_far_as(nearest, point)


class Gathering(Battlefield, frozen=True):
    """Between fights everyone is at hand, wherever their tokens stand."""

    def between(self, one: Point, other: Point) -> int:
        return 0

    def distance(self, one: Creature, other: Creature) -> int:
        return 0

    def distances(self, creature: Creature, others: Iterable[Creature]) -> list[int]:
        return [0 for _ in others]

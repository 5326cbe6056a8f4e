"""The shortest way round walls, which runs from corner to corner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from heapq import heapify, heappop, heappush
from itertools import chain, pairwise, product
from math import atan2, ceil, cos, dist, inf, pi, sin, tau
from typing import NamedTuple

from strikerank.model.enclosures import Enclosures
from strikerank.model.geometry import SLACK, Point, toward
from strikerank.model.walls import CLEARANCE, Walls

Route = tuple[Point, ...]  # where it turns, and then where it ends
_BERTH = CLEARANCE + 0.05
_SHORT = 3  # meters. In a tight spot, a leg this short need not hug its corners
_START = -1
_BLOCK = 5  # meters
_DETOURS = (3, 12, inf)  # meters. The search takes in more corners as the way proves longer
_REACHES = (0, 8, 16, 32, inf)  # meters. Likewise it takes in a corner's longer legs only when one could help
_MANY_CORNERS = 1_000  # among so many, it pays to find out how far one can see
_FAR, _HASTE = 40, 1.5  # and a goal so many meters off gets a quicker search, for a way at most so much longer
# The least length of the whole way, a corner, the one before, meters gone, and which of its reaches to take in.
_Waiting = tuple[int, int, int, float, int]


class _Corner(NamedTuple):
    """Somewhere to turn, just off a wall's end or outer angle."""

    point: Point
    outward: Point  # a direction, of length 1
    turn: float  # the sine of the widest angle to its tangent at which a route can pass

    def hugged_by(self, other: Point, meters: float) -> bool:
        """Whether a route to or from a point so far off would pass close round it."""
        across = (other[0] - self.point[0]) * self.outward[0] + (other[1] - self.point[1]) * self.outward[1]
        return meters < _SHORT or abs(across) <= (self.turn + 0.05) * meters


def _corners(walls: Walls) -> Iterator[_Corner]:
    leaving: defaultdict[Point, list[float]] = defaultdict(list)
    for one, other in walls.segments:
        for end, far in ((one, other), (other, one)):
            leaving[end].append(atan2(far[1] - end[1], far[0] - end[0]))
    for (x, y), angles in leaving.items():
        angles.sort()
        for first, second in zip(angles, (*angles[1:], angles[0] + tau), strict=True):
            wide = list(_round((x, y), first, second, pi / 2, _BERTH))
            # In a narrow gap there may be room only to turn closer in.
            roomy = all(walls.room_at(each.point) for each in wide)
            close = _round((x, y), first, second, pi / 6, CLEARANCE + 2 * SLACK)
            yield from wide if roomy else (each for each in close if walls.room_at(each.point))


def _round(end: Point, first: float, second: float, sharpest: float, berth: float) -> Iterator[_Corner]:
    """The turns that lead round from the wall at one bearing to the wall at the next."""
    bend = second - first - pi
    count = ceil(bend / sharpest - SLACK)
    for number in range(count):
        half = bend / count / 2
        angle, meters = first + pi / 2 + (2 * number + 1) * half, berth / cos(half)
        yield _Corner((end[0] + cos(angle) * meters, end[1] + sin(angle) * meters), (cos(angle), sin(angle)), sin(half))


class Routes:
    """It keeps what it has worked out, since simulated fights ask the same again and again."""

    def __init__(self, walls: Walls) -> None:
        self._walls = walls
        self._legs_from = cache(self._legs_within)
        self.between = lru_cache(maxsize=5_000)(self._search)

    @cached_property
    def enclosures(self) -> Enclosures:
        return Enclosures(self._walls)

    @cached_property
    def _corners(self) -> list[_Corner]:
        return list(_corners(self._walls))

    @cached_property
    def turning_points(self) -> list[Point]:
        return [each.point for each in self._corners]

    @cached_property
    def _blocks(self) -> dict[tuple[int, int], list[int]]:
        """The corners' numbers, filed by where they are."""
        blocks = defaultdict(list)
        for number, (x, y) in enumerate(self.turning_points):
            blocks[int(x // _BLOCK), int(y // _BLOCK)].append(number)
        return dict(blocks)

    @property
    def _large(self) -> bool:
        return len(self._corners) > _MANY_CORNERS

    def _within(self, center: Point, meters: float) -> Iterable[int]:
        """The numbers of all corners that are so near, and of some others."""
        blocks = self._blocks
        if meters * meters > len(blocks) * _BLOCK * _BLOCK / 4:
            return range(len(self._corners))
        columns, rows = (range(int((each - meters) // _BLOCK), int((each + meters) // _BLOCK) + 1) for each in center)
        return chain.from_iterable(blocks.get(block, ()) for block in product(columns, rows))

    def turning_points_around(self, center: Point, meters: float) -> list[Point]:
        """All that are so near, and some others."""
        points = self.turning_points
        return [points[number] for number in self._within(center, meters)]

    def _legs_within(self, number: int, reach: int) -> list[tuple[int, float]] | None:
        """The corners that may come next in one of the reaches, each with its distance. None if walls hide them all."""
        corners, here = self._corners, self._corners[number]
        nearest, farthest = _REACHES[reach] + SLACK, _REACHES[reach + 1] + SLACK
        if reach and self._large and self._walls.shut_in(here.point, _REACHES[reach]):
            return None
        return [
            (place, meters)
            for place in self._within(here.point, farthest)
            if nearest < (meters := dist(here.point, (there := corners[place]).point)) <= farthest
            and here.hugged_by(there.point, meters)
            and there.hugged_by(here.point, meters)
            and not self._walls.stop_body(here.point, there.point)
        ]

    def _first_legs(
        self, start: Point, goal: Point, shortest: float, longest: float, haste: float
    ) -> Iterator[_Waiting]:
        """To each corner by which the whole way could be of such a length."""
        corners = self._corners
        for number in self._within(toward(start, goal, dist(start, goal) / 2), longest / 2):
            point = corners[number].point
            gone, rest = dist(start, point), dist(point, goal)
            if shortest <= gone + rest < longest and corners[number].hugged_by(start, gone):
                yield int((gone + haste * rest) / SLACK), number, _START, gone, 0

    def _search(self, start: Point, goal: Point) -> Route | None:
        """A*, by whole millimeters, so that equal ways are chosen between alike however the map is turned.

        A leg from the start or to the goal is tried against the walls only when its turn comes.
        """
        stopped = self._walls.stop_body
        if not stopped(start, goal):
            return (goal,)
        if self.enclosures.apart(start, goal):
            return None
        corners, points, straight = self._corners, self.turning_points, dist(start, goal)
        haste = _HASTE if self._large and straight > _FAR else 1
        came_from: dict[int, int] = {}
        least = [inf] * len(corners)  # meters to each by way of another. A longer way there is not worth a turn
        waiting: list[_Waiting] = []
        for shortest, longest in pairwise((0, *(straight + each for each in _DETOURS))):
            waiting += self._first_legs(start, goal, shortest, longest, haste)
            heapify(waiting)
            while waiting and waiting[0][0] < longest / SLACK - 1:
                _, number, before, gone, reach = heappop(waiting)
                rest = dist(points[number], goal)
                if not reach:
                    if number in came_from or (before == _START and stopped(start, points[number])):
                        continue
                    came_from[number] = before
                    if corners[number].hugged_by(goal, rest) and not stopped(points[number], goal):
                        return (*self._turns_to(number, came_from), goal)
                if (legs := self._legs_from(number, reach)) is None:
                    continue
                for after, meters in legs:
                    if (further := gone + meters) < least[after] and after not in came_from:
                        least[after] = further + SLACK
                        whole = further + haste * dist(points[after], goal)
                        heappush(waiting, (int(whole / SLACK), after, number, further, 0))
                if (beyond := _REACHES[reach + 1]) < inf:
                    whole = gone + (beyond + haste * (beyond - rest) if beyond > rest else haste * rest)
                    heappush(waiting, (int(whole / SLACK) - 1, number, before, gone, reach + 1))
        return None

    def _turns_to(self, number: int, came_from: dict[int, int]) -> Iterator[Point]:
        """The turns that lead to a corner, in order."""
        turns = []
        while number != _START:
            turns.append(self.turning_points[number])
            number = came_from[number]
        return reversed(turns)

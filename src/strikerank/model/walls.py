"""What walls stop: sight, and bodies."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from math import atan2, degrees, dist

from strikerank.model.geometry import SLACK, Point, Segment, brushes, crossing, nearest_on, toward, turned

CLEARANCE = 0.4  # meters that the middle of a body keeps from a wall
_CELL = 4  # meters. Walls are filed by the cells that they come near
_STRIDE = 2  # meters between the points at which a line looks for cells
LONG = 200  # a wall longer than this is not filed, and always looked at
_BETWEEN_RAYS = 2  # degrees, in the outline of what can be seen
_HALF_DIAGONAL = 0.71  # of a square meter


def points_along(start: Point, end: Point) -> Iterator[Point]:
    """A meter apart."""
    for meters in range(int(dist(start, end)) + 1):
        yield toward(start, end, meters)
    yield end


def _shadows(point: Point, wall: Segment, meters: float) -> list[tuple[float, float]]:
    """The bearings, in degrees, that are hidden by the part of a wall that is within so far."""
    nearest = nearest_on(point, *wall)
    if (to_spare := meters - dist(point, nearest)) <= 0:
        return []
    ends = (toward(nearest, end, min(to_spare, dist(nearest, end))) for end in wall)
    first, last = sorted(degrees(atan2(y - point[1], x - point[0])) for x, y in ends)
    return [(first, last)] if last - first < 180 else [(-180, first), (last, 180)]


class Walls:
    def __init__(self, segments: Collection[Segment]) -> None:
        self.segments = tuple(segments)
        self._long = tuple(each for each in segments if dist(*each) > LONG)
        cells: defaultdict[tuple[float, float], dict[Segment, None]] = defaultdict(dict)
        margin = CLEARANCE + _STRIDE / 2 + 0.5
        for wall in segments:
            for x, y in points_along(*wall) if dist(*wall) <= LONG else ():
                for column in {(x - margin) // _CELL, (x + margin) // _CELL}:
                    for row in {(y - margin) // _CELL, (y + margin) // _CELL}:
                        cells[column, row][wall] = None
        self._cells = {cell: tuple(walls) for cell, walls in cells.items()}
        self._by_square = lru_cache(maxsize=20_000)(self._near_square)
        # Simulated fights ask about the same points again and again.
        self.stop_sight = lru_cache(maxsize=5_000)(partial(self._stops, 0))
        self.stop_body = lru_cache(maxsize=10_000)(partial(self._stops, CLEARANCE))
        self.room_at = lru_cache(maxsize=4_000)(self._room_at)
        self.outline_seen = lru_cache(maxsize=100)(self._outline_seen)

    def _near_square(self, x: float, y: float, meters: float) -> tuple[Segment, ...]:
        """Every wall that may be so near to somewhere in a square meter. It can be half a stride and the clearance."""
        middle, walls = (x + 0.5, y + 0.5), (*self._cells.get((x // _CELL, y // _CELL), ()), *self._long)
        return tuple(each for each in walls if dist(middle, nearest_on(middle, *each)) <= meters + _HALF_DIAGONAL)

    def around(self, point: Point) -> tuple[Segment, ...]:
        """Every wall that may be in the way of a body within a meter of a point."""
        return self._by_square(point[0] // 1, point[1] // 1, _STRIDE / 2 + CLEARANCE)

    def along(self, start: Point, end: Point) -> Iterable[tuple[Segment, ...]]:
        """In batches from its start on, every wall that may come within the clearance of a line. Some come twice."""
        meters = dist(start, end)
        if meters <= _STRIDE:
            return (self.around(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)),)
        steps = int(meters / _STRIDE) + 1
        return (self.segments,) if steps > len(self.segments) else self._cells_along(start, end, steps)

    def _cells_along(self, start: Point, end: Point, steps: int) -> Iterator[tuple[Segment, ...]]:
        yield self._long
        x, y = start
        dx, dy, last = (end[0] - x) / steps, (end[1] - y) / steps, None
        for step in range(steps + 1):
            cell = ((x + dx * step) // _CELL, (y + dy * step) // _CELL)
            if cell != last:
                last = cell
                yield self._cells.get(cell, ())

    def _stops(self, margin: float, start: Point, end: Point) -> bool:
        """Whether a line meets a wall, or comes within a margin of the end of one."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        # Most walls lie wholly to one side of the line, and this is the quickest way to tell.
        offset, width = dx * start[1] - dy * start[0], (margin + SLACK) * dist(start, end)
        left, right = offset - width, offset + width
        for walls in self.along(start, end):
            for one, other in walls:
                first, second = dx * one[1] - dy * one[0], dx * other[1] - dy * other[0]
                if (first > right and second > right) or (first < left and second < left):
                    continue
                if crossing(start, end, one, other) is not None:
                    return True
                if margin and left <= first <= right and brushes(start, end, one, margin):
                    return True
                if margin and left <= second <= right and brushes(start, end, other, margin):
                    return True
        return False

    def _outline_seen(self, center: Point, radius: float) -> tuple[Point, ...]:
        near = [each for each in self.segments if dist(center, nearest_on(center, *each)) < radius]
        outline = []
        for angle in range(0, 360, _BETWEEN_RAYS) if near else ():
            edge = turned(center, (center[0] + 1, center[1]), angle, radius)
            shares = (share for wall in near if (share := crossing(center, edge, *wall)) is not None)
            outline.append(toward(center, edge, min(shares, default=1) * radius))
        return tuple(outline)

    def shut_in(self, point: Point, meters: float) -> bool:
        """Whether walls within so far of a point hide everything beyond."""
        columns, rows = (range(int((at - meters) // _CELL), int((at + meters) // _CELL) + 1) for at in point)
        near = {wall for cell in product(columns, rows) for wall in self._cells.get(cell, ())}
        hidden_to = -180.0
        for first, last in sorted(span for wall in near for span in _shadows(point, wall, meters)):
            if first > hidden_to + SLACK:
                break
            hidden_to = max(hidden_to, last)
        return hidden_to >= 180

    def _room_at(self, point: Point, meters: float = CLEARANCE) -> bool:
        """Whether a body can stand there, or else no wall is within so far: at most half a stride more."""
        for one, other in self._by_square(point[0] // 1, point[1] // 1, meters):
            if dist(point, nearest_on(point, one, other)) <= meters - SLACK:
                return False
        return True

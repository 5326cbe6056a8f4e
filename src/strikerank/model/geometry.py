"""Points, lines and outlines on a plane, in meters. As on a screen, y runs down."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin, sqrt

Point = tuple[float, float]
Segment = tuple[Point, Point]
MIDDLE: Point = (0.0, 0.0)
SLACK = 0.001  # lengths this close are equal, so that turning or shifting a map changes no choice


def toward(start: Point, goal: Point, meters: float) -> Point:
    """The point so far along the line from `start` through `goal`. Below 0 is the other way."""
    length = dist(start, goal)
    if not length:
        return start
    x, y = start
    return x + (goal[0] - x) / length * meters, y + (goal[1] - y) / length * meters


def turned(start: Point, goal: Point, angle: float, meters: float) -> Point:
    """As `toward`, but turned by so many degrees."""
    if not angle:
        return toward(start, goal, meters)
    x, y = start
    heading = atan2(goal[1] - y, goal[0] - x) + radians(angle)
    return x + cos(heading) * meters, y + sin(heading) * meters


def angle_at(corner: Point, one: Point, other: Point) -> float:
    """The turn from facing `one` to facing `other`, from -180 to 180 degrees."""
    ax, ay, bx, by = one[0] - corner[0], one[1] - corner[1], other[0] - corner[0], other[1] - corner[1]
    return degrees(atan2(ax * by - ay * bx, ax * bx + ay * by))


@lru_cache(maxsize=128)
def fan(step: float, widest: float = 180) -> tuple[float, ...]:
    """0, then ever wider angles to each side in turn."""
    angles = (number * step for number in range(1, int(widest / step + SLACK) + 1))
    return (0, *(each for angle in angles for each in ((angle, -angle) if angle < 180 else (angle,))))


def crossing(start: Point, end: Point, one: Point, other: Point) -> float | None:
    """How far along the first segment, from 0 to 1, the second touches it. None if it does not, or is parallel."""
    dx, dy, ex, ey = end[0] - start[0], end[1] - start[1], other[0] - one[0], other[1] - one[1]
    across = dx * ey - dy * ex
    if -1e-9 < across < 1e-9:
        return None
    fx, fy = one[0] - start[0], one[1] - start[1]
    share = (fx * ey - fy * ex) / across
    return share if -1e-7 <= share <= 1 + 1e-7 and -1e-7 <= (fx * dy - fy * dx) / across <= 1 + 1e-7 else None


def nearest_on(point: Point, start: Point, end: Point) -> Point:
    """The point of a segment that is nearest."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along, length = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy, dx * dx + dy * dy
    if along <= 0:
        return start
    return end if along >= length else (start[0] + dx * along / length, start[1] + dy * along / length)


def brushes(start: Point, end: Point, point: Point, margin: float) -> bool:
    """Whether going from `start` to `end` comes within a margin of a point. Going away from it never does."""
    if (meters := dist(start, point)) > margin + dist(start, end):
        return False
    nearest = nearest_on(point, start, end)
    return nearest is not start and (gap := dist(point, nearest)) < margin - SLACK and gap < meters - SLACK


@lru_cache(maxsize=8)
def close_together(points: tuple[Point, ...], meters: float) -> frozenset[int]:
    """The indexes of those that are nearer than this to another. Along a diagonal, only close neighbors can be."""
    ordered, widest = sorted([(x + y, index) for index, (x, y) in enumerate(points)]), meters * sqrt(2)
    found: set[int] = set()
    first = 0
    for place, (along, index) in enumerate(ordered):
        while along - ordered[first][0] > widest:
            first += 1
        for _, other in ordered[first:place]:
            if dist(points[index], points[other]) < meters:
                found.update((index, other))
    return frozenset(found)


def sides(outline: Sequence[Point]) -> Iterator[Segment]:
    return pairwise((*outline, outline[0]))


def inside(point: Point, outline: Sequence[Point]) -> bool:
    x, y = point
    crossed = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides(outline)
    )
    return crossed % 2 == 1


def length_of(points: Sequence[Point]) -> float:
    return sum(map(dist, points, points[1:]))


def to_the_centimeter(point: Point) -> Point:
    """Adding 0.0 makes -0.0 plain."""
    return round(point[0], 2) + 0.0, round(point[1], 2) + 0.0

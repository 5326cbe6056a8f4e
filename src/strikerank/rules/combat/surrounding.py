"""Finding a place in the ring of those who stand round someone."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from math import acos, copysign, degrees, dist

from strikerank.model.battlefield import BODY, Battlefield
from strikerank.model.geometry import SLACK, Point, angle_at, fan, turned

APART = BODY - 10 * SLACK  # meters, the least between two who stand
_STEP = 15  # degrees between the spots that are tried by a wall


def clear_of(point: Point, others: Iterable[Point]) -> bool:
    for other in others:  # noqa: SIM110 - a generator would double its cost
        if dist(point, other) < APART:
            return False
    return True


def _edges(arcs: list[tuple[float, float]]) -> list[float]:
    """Where each run of overlapping arcs begins and ends, in order."""
    edges: list[float] = []
    for first, last in sorted(arcs):
        if edges and first <= edges[-1]:
            edges[-1] = max(edges[-1], last)
        else:
            edges += first, last
    return edges


def _gaps(center: Point, start: Point, near: Iterable[Point], also: Iterable[float]) -> list[float]:
    """The free bearings right next to someone, and of `also`. They are turns from `start`, the least first."""
    angles, taken = list(also), []
    for other in near:
        if (meters := dist(center, other)) > SLACK:
            middle, half = angle_at(center, start, other), degrees(acos(meters / 2 / BODY))
            angles += (middle + half + 180) % 360 - 180, (middle - half + 180) % 360 - 180
            least = degrees(acos(min(1, (BODY * BODY + meters * meters - APART * APART) / (2 * BODY * meters))))
            taken.append((middle - least, middle + least))
            if abs(middle) + least > 180:
                middle -= copysign(360, middle)
                taken.append((middle - least, middle + least))
    edges = _edges(taken)
    free = [each for each in angles if not bisect(edges, each) % 2]
    # By hundredths of a degree, so that turning the map changes no choice.
    return sorted(free, key=lambda angle: (int(100 * abs(angle) + 0.5), angle < 0))


@lru_cache(maxsize=1_000)
def place_in_the_ring(field: Battlefield, center: Point, start: Point, near: tuple[Point, ...]) -> Point | None:
    """`near` is where the bodies stand that could be in the way. Those who queue ask the same each round."""
    direct = turned(center, start, 0, BODY)
    if clear_of(direct, near) and field.room_at(direct):
        return direct
    # The nearest gap is next to someone, unless a wall is in the way.
    if field.room_beside(center, BODY):
        return next((turned(center, start, angle, BODY) for angle in _gaps(center, start, near, ())), None)

    def walled(angle: float) -> bool:
        point = turned(center, start, angle, BODY)
        return not (field.room_at(point) and field.passable(point, center))

    hands = {False, True}  # the ways round that no wall has closed yet
    for angle in _gaps(center, start, near, fan(_STEP)):
        if (angle < 0) in hands:
            passed = range(3 * _STEP, int(abs(angle)), _STEP)
            if not walled(angle) and not any(walled(copysign(each, angle)) for each in passed):
                return turned(center, start, angle, BODY)
            if abs(angle) > 2 * _STEP:
                hands.remove(angle < 0)
    return None

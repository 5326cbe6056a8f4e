"""Whether walls shut one place off from another, found without searching for a way.

Walls that touch, or are too close for a body to pass between, are linked. Two places are shut off from each other
if the line between them crosses some loop of links an odd number of times. Each loop has a random mark, and each
stretch of wall carries the exclusive or of its loops' marks. So the marks along a line cancel unless it is shut off.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from math import dist
from random import Random

from strikerank.model.geometry import SLACK, Point, Segment, crossing, nearest_on, toward
from strikerank.model.walls import CLEARANCE, LONG, Walls, points_along

_TOO_NARROW = 2 * (CLEARANCE - 2 * SLACK)
_Link = tuple[Point, ...]  # from one wall's first point to another's, along them and across any gap


def _gap(wall: Segment, other: Segment) -> Segment:
    """The nearest points of the two."""
    if (share := crossing(*wall, *other)) is not None:
        point = toward(*wall, share * dist(*wall))
        return point, point
    ways = [(end, nearest_on(end, *other)) for end in wall] + [(nearest_on(end, *wall), end) for end in other]
    return min(ways, key=lambda way: dist(*way))


def _links(walls: Walls) -> Iterator[_Link]:
    for wall in walls.segments:
        near = chain.from_iterable(map(walls.around, points_along(*wall))) if dist(*wall) <= LONG else walls.segments
        for other in dict.fromkeys(near):
            if wall < other and dist(*(gap := _gap(wall, other))) < _TOO_NARROW:
                yield wall[0], *gap, other[0]


def _marked(links: list[_Link]) -> Iterator[tuple[_Link, int]]:
    """A link outside a spanning tree closes one loop. One of the tree's is in every loop that leaves its branch."""
    leaving: defaultdict[Point, list[_Link]] = defaultdict(list)
    for link in links:
        leaving[link[0]].append(link)
        leaving[link[-1]].append(link[::-1])
    tree: dict[Point, _Link] = {}  # the link by which each point was reached, parents first
    for root in leaving:
        waiting: list[_Link] = [(root,)]
        while waiting:
            if (link := waiting.pop())[-1] not in tree:
                tree[link[-1]] = link
                waiting += leaving[link[-1]]
    random, loose = Random(0), defaultdict[Point, int](int)
    for link in links:
        if link not in (tree[link[-1]], tree[link[0]][::-1]):
            yield link, (mark := random.getrandbits(62))
            loose[link[0]] ^= mark
            loose[link[-1]] ^= mark
    for point, link in reversed(tree.items()):
        if len(link) > 1:
            yield link, loose[point]
            loose[link[0]] ^= loose[point]


def _left_of(start: Point, end: Point, point: Point) -> bool:
    return (end[0] - start[0]) * (point[1] - start[1]) > (end[1] - start[1]) * (point[0] - start[0])


class Enclosures:
    def __init__(self, walls: Walls) -> None:
        marks: defaultdict[Segment, int] = defaultdict(int)
        for link, mark in _marked(list(dict.fromkeys(_links(walls)))):
            for one, other in pairwise(link):
                marks[min(one, other), max(one, other)] ^= mark
        self._marks = {stretch: mark for stretch, mark in marks.items() if mark and stretch[0] != stretch[1]}
        self._stretches = Walls(self._marks)

    def apart(self, start: Point, goal: Point) -> bool:
        """Whether no body can get from one to the other. A point on the line counts as to its right, and so once."""
        if not self._marks:
            return False
        odd = 0
        for one, other in set(chain.from_iterable(self._stretches.along(start, goal))):
            astride = _left_of(start, goal, one) != _left_of(start, goal, other)
            if astride and _left_of(one, other, start) != _left_of(one, other, goal):
                odd ^= self._marks[one, other]
        return bool(odd)

"""Seeded fights on random maps."""

from itertools import combinations, islice, pairwise
from math import atan2, cos, degrees, dist, inf, radians, sin
from random import Random

import pytest
from fight.test_invariants import PICKS, play_out
from support.ground import BARN, box, on_a_map, order

from benchmarks.ground import maze, ruins
from strikerank.fight.round import MAX_ROUNDS, step
from strikerank.fight.run import fight_to_the_end
from strikerank.model import routes
from strikerank.model.battlefield import Battlefield
from strikerank.model.enclosures import Enclosures
from strikerank.model.geometry import length_of
from strikerank.model.shapes import Shape
from strikerank.model.walls import Walls
from strikerank.rules.combat.ground import engaged_foes
from strikerank.rules.combat.room import Crowd, passes_walls, takes_room
from strikerank.rules.combat.surrounding import place_in_the_ring

FOES = ("wolf:7", "bandit:7", "rock-lizard:7", "danakos varanik")


def side_of(start, end, point):
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def cross(a, b, c, d):
    """Worked out apart from the engine's geometry."""
    return side_of(a, b, c) * side_of(a, b, d) < 0 and side_of(c, d, a) * side_of(c, d, b) < 0


def random_map(seed, moved=lambda point: point, party="pregens", foes=FOES):
    """The context, with some under orders. `moved` is applied to every point."""
    random = Random(seed)

    def point():
        return moved((random.uniform(-12, 12), random.uniform(-12, 12)))

    kinds = random.choices(["wall", "wall", "cover", "rough", "dark"], k=random.randint(1, 7))
    shapes = [
        Shape(kind, tuple(point() for _ in range(random.randint(2 if kind in ("wall", "cover") else 3, 3))))
        for kind in kinds
    ]
    sides = [(party, point())], [(random.choice(foes), point()), (random.choice(foes), point())]
    context, *creatures = on_a_map(*sides, *shapes, seed=seed)
    for creature in random.sample(creatures, 3):
        kind = random.choice(["hold", "shoot", "guard", "attack", "go", "flee"])
        other = random.choice([each for each in creatures if each is not creature])
        order(context, creature, kind, other, point() if kind == "go" else None)
    return context


def test_nobody_crosses_a_wall_or_shares_a_spot():
    for seed in range(40):
        context = random_map(seed, party="pregens bison")
        context.events, fight = None, context.fight
        walls = [each for shape in context.field.shapes if shape.blocks for each in pairwise(shape.points)]
        while fight.phase != "over" and fight.round < 15:
            stood, moving = {each.id: each.position for each in context.combatants}, fight.phase == "intent"
            earlier = fight.paths
            step(context)
            for one in context.combatants:
                walked = fight.paths.get(one.id, ()) if fight.paths.get(one.id) != earlier.get(one.id) else ()
                if not passes_walls(one) and (walked or takes_room(one)):
                    way = (*(walked or [stood[one.id]]), one.position)
                    assert not any(cross(*leg, *wall) for leg in pairwise(way) for wall in walls), seed
            if moving or fight.phase == "intent":
                bodies = list(filter(takes_room, context.combatants))
                assert all(dist(a.position, b.position) > 0.98 for a, b in combinations(bodies, 2)), seed
                for one in bodies:
                    foes = list(filter(takes_room, engaged_foes(context, one)))
                    assert len(foes) <= 6 and all(dist(one.position, each.position) < 1.51 for each in foes), seed


def test_nothing_breaks_on_a_map_with_a_gm_who_meddles():
    for seed in range(40):
        context = random_map(seed, party=" ".join(Random(seed).sample(PICKS, 3)), foes=PICKS)
        play_out(context, Random(seed), 80, meddling=True)


@pytest.mark.parametrize("inside", ["vasana", "hunter:2", "vasana bison"])
@pytest.mark.parametrize("outside", ["wolf:3", "bandit:3", "idrima"])
def test_a_sealed_room_ends_in_a_draw(inside, outside):
    context, *_ = on_a_map([(inside, (0, 0))], [(outside, (9, 0))], box("wall", -3, -3, 3, 3), seed=1)
    context.events = None
    fight_to_the_end(context)
    assert (context.fight.winner, context.fight.round) == (None, MAX_ROUNDS)
    assert not any(each.wounds for each in context.combatants)


def outcome(context):
    context.events = None
    fight_to_the_end(context)
    return context.fight.winner, context.fight.round, [(each.hit_points, each.withdrawn) for each in context.combatants]


def turning(angle, right, down):
    return lambda at: (at[0] * cos(angle) - at[1] * sin(angle) + right, at[0] * sin(angle) + at[1] * cos(angle) + down)


@pytest.mark.parametrize("moved", [turning(0, 1234.5, -77.25), turning(1, 0, 0), turning(3.5, -40, 900)])
def test_a_map_that_is_shifted_or_turned_plays_blow_for_blow_the_same(moved):
    for seed in range(6):
        assert outcome(random_map(seed)) == outcome(random_map(seed, moved)), seed


@pytest.mark.parametrize("moved", [turning(0, 13.3, 7), turning(2, 5, 5)])
def test_so_does_a_doorway_where_equal_ways_abound(moved):
    def held(move, seed):
        barn = Shape("wall", tuple(map(move, BARN.points)))
        context, vasana, *_ = on_a_map([("vasana", move((-0.5, 0)))], [("wolf:5", move((-14, 0)))], barn, seed=seed)
        order(context, vasana, "hold")
        return outcome(context)

    for seed in range(8):
        assert held(moved, seed) == held(lambda point: point, seed), seed


def test_a_route_is_as_long_either_way_and_crosses_no_wall():
    for seed in range(60):
        random = Random(seed)
        points = [(random.uniform(-12, 12), random.uniform(-12, 12)) for _ in range(26)]
        walls = list(zip(points[2::2], points[3::2], strict=True))
        field, (start, goal) = Battlefield(tuple(Shape("wall", each) for each in walls)), points[:2]
        if field.room_at(start) and field.room_at(goal):
            there, back = field.route(start, goal), field.route(goal, start)
            assert (there is None) == (back is None), seed
            if there:
                assert length_of((start, *there)) == pytest.approx(length_of((goal, *back)), abs=0.1), seed
                assert not any(cross(*leg, *wall) for leg in pairwise((start, *there)) for wall in walls), seed


def wall_field(seed, count):
    """The battlefield, and two points on it with room to stand."""
    random = Random(seed)
    field = Battlefield().with_shapes(ruins(random, count) if seed % 2 else maze(random, count))
    points = ((random.uniform(-1, 12), random.uniform(-1, 12)) for _ in range(99))
    return field, *islice(filter(field.room_at, points), 2)


def test_the_short_cuts_of_a_large_map_change_no_route(monkeypatch):
    for seed in range(12):
        field, start, goal = wall_field(seed, 50)
        walls = Walls([shape.points for shape in field.shapes])
        with monkeypatch.context() as patch:
            patch.setattr(routes, "_MANY_CORNERS", 0)
            quick = routes.Routes(walls).between(start, goal)
        assert quick == field.route(start, goal), seed


def test_what_is_found_to_be_shut_off_is_what_a_search_cannot_get_to(monkeypatch):
    found = set()
    for seed in range(150):
        random = Random(seed)
        points = [(random.uniform(-12, 12), random.uniform(-12, 12)) for _ in range(22)]
        walls, (start, goal) = Walls(list(zip(points[2::2], points[3::2], strict=True))), points[:2]
        if walls.room_at(start) and walls.room_at(goal):
            found.add(apart := Enclosures(walls).apart(start, goal))
            with monkeypatch.context() as patch:
                patch.setattr(Enclosures, "apart", lambda *_: False)
                assert apart == (routes.Routes(walls).between(start, goal) is None), seed
    assert found == {True, False}


def test_putting_off_the_longer_legs_loses_no_shorter_way(monkeypatch):
    for seed in range(8):
        random = Random(seed)
        walls = Walls([shape.points for shape in ruins(random, 60)])
        points = ((random.uniform(-25, 25), random.uniform(-25, 25)) for _ in range(99))
        start, goal = islice(filter(walls.room_at, points), 2)
        route = routes.Routes(walls).between(start, goal)
        with monkeypatch.context() as patch:
            patch.setattr(routes, "_REACHES", (0, inf))
            whole = routes.Routes(walls).between(start, goal)
        assert length_of((start, *route)) == pytest.approx(length_of((start, *whole)), abs=0.01), seed


def test_a_place_in_the_ring_is_the_nearest_that_is_free():
    def at(angle, meters=1):
        return cos(radians(angle)) * meters, sin(radians(angle)) * meters

    for seed in range(150):
        random = Random(seed)
        near = tuple(at(random.uniform(0, 360), random.uniform(0.9, 1.99)) for _ in range(random.randint(1, 7)))
        free = [abs(angle) for angle in range(-180, 181) if all(dist(at(angle), each) >= 1 for each in near)]
        place = place_in_the_ring(Battlefield(), (0, 0), (5, 0), near)
        assert place or not free, seed
        if place:
            assert all(dist(place, each) > 0.98 for each in near), seed
            assert abs(degrees(atan2(place[1], place[0]))) <= min(free, default=180) + 0.01, seed


def test_the_search_for_a_spot_ends_near_a_ring_of_foes(monkeypatch):
    ring = [("bandit", (1.01 * cos(radians(angle)), 1.01 * sin(radians(angle)))) for angle in range(0, 360, 60)]
    context, vasana, *_ = on_a_map([("vasana", (0, 0))], ring)
    crowd, tried = Crowd(context.field, context.combatants), []
    barred = crowd.barred
    monkeypatch.setattr(crowd, "barred", lambda start, end, mover: tried.append(end) or barred(start, end, mover))
    assert list(crowd.spots_around((0, 0), (1, 0), vasana)) == []
    assert max(dist((0, 0), each) for each in tried) == pytest.approx(3)

"""Shut doors in a fight with no GM."""

import pytest
from support.ground import BARN, box, on_a_map, wall

from strikerank.fight.opening_doors import open_a_way, shut_doors
from strikerank.fight.run import fight_to_the_end
from strikerank.model.shapes import Shape

DOOR = Shape("door", ((0, -0.6), (0, 0.6)))
PARTY = [("vasana", (8, 0))]


@pytest.mark.parametrize("more", [(), (box("unrevealed", -6, -4, 0, 4),)])
def test_a_lair_behind_a_shut_door_is_fought_out(more):
    game, *_ = on_a_map(PARTY, [("bandit", (-4, 2))], BARN, DOOR, *more, seed=1)
    fight_to_the_end(game)
    assert game.fight.winner


def test_only_the_doors_to_the_nearest_foe_are_opened():
    shed = wall((0, 20.6), (0, 24), (-6, 24), (-6, 16), (0, 16), (0, 19.4))
    far_door = Shape("door", ((0, 19.4), (0, 20.6)))
    game, *_ = on_a_map(PARTY, [("bandit", (-4, 2)), ("wolf", (-4, 20))], BARN, DOOR, shed, far_door)
    for _ in range(2):
        open_a_way(game)
        assert [each.points for each in shut_doors(game.field)] == [far_door.points]

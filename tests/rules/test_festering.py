"""The bad salve of page 41. Vasana's CON of 12 heals 2 a week."""

import pytest
from support.arena import alone, hurt
from support.rounds import give

from strikerank.rules.healing import heal
from strikerank.rules.recovery import WEEK, rest


def festering():
    arena, vasana = alone("vasana")
    hurt(arena, vasana, "Chest", 4)
    give(arena, vasana, "Festering")
    return arena, vasana


@pytest.mark.parametrize("points", [1, 3])
def test_magic_heals_one_less(points):
    arena, vasana = festering()
    assert heal(arena, vasana, "Chest", points) == points - 1


@pytest.mark.parametrize(("weeks", "left"), [(1, 4), (2, 2)])
def test_the_first_week_of_rest_only_clears_it(weeks, left):
    arena, vasana = festering()
    rest(arena, vasana, weeks * WEEK)
    assert vasana.damage_in("Chest") == left and not vasana.state("festering")

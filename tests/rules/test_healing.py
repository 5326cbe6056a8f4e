import pytest
from support.arena import alone, condition_names, hurt

from strikerank.rules.healing import heal
from strikerank.rules.health import health
from strikerank.rules.recovery import WEEK, rest
from strikerank.rules.upkeep import pass_time


def test_healing_ends_what_the_wound_caused():
    arena, vasana = alone("vasana")
    hurt(arena, vasana, "Abdomen", 4)
    assert heal(arena, vasana, "Abdomen", 9) == 4
    assert (vasana.hit_points, health(vasana).lame, condition_names(vasana)) == (12, False, {"prone"})


def test_healing_before_the_round_ends_saves_the_dying():
    arena, vasana = alone("vasana")
    hurt(arena, vasana, "", 13)
    heal(arena, vasana, None, 2)
    pass_time(arena, 12)
    assert condition_names(vasana) == {"unconscious", "prone"}


@pytest.mark.parametrize(
    ("severs", "wait", "spells", "left"),
    [
        (True, 600, [6], set()),
        (True, 0, [3, 3], {"left arm severed"}),
        (True, 612, [6], {"left arm severed"}),
        (False, 600, [3, 3], set()),
        (False, 0, [5], {"left arm maimed"}),
        (False, 612, [6], {"left arm maimed"}),
    ],
)
def test_saving_a_ruined_limb(severs, wait, spells, left):
    arena, vasana = alone("vasana")
    hurt(arena, vasana, "Left Arm", 9, severs=severs)
    pass_time(arena, wait)
    for points in spells:
        heal(arena, vasana, "Left Arm", points)
    assert condition_names(vasana) == left


def test_a_shattered_chest_that_did_not_kill_can_be_mended():
    arena, skeleton = alone("skeleton")
    hurt(arena, skeleton, "Chest", 12)
    heal(arena, skeleton, "Chest", 12)
    assert not skeleton.wounds


def test_a_new_wound_starts_the_week_of_rest_again():
    arena, vasana = alone("vasana")
    hurt(arena, vasana, "Abdomen", 2)
    rest(arena, vasana, WEEK - 1)
    hurt(arena, vasana, "Abdomen", 1)
    rest(arena, vasana, WEEK - 1)
    assert vasana.damage_in("Abdomen") == 3
    rest(arena, vasana, 1)
    assert vasana.damage_in("Abdomen") == 1  # CON 12 heals 2

import pytest
from support.arena import fight, finish_round, hurt, melee, stand_by
from support.dice import FixedDice

from strikerank.errors import Refused
from strikerank.fight.agenda import declare
from strikerank.fight.state import Intent


def tending(rounds):
    arena, yanioth, vostor, danakos = fight("yanioth vostor", "danakos", 100, dice=FixedDice(first_aid=50, healing=3))
    hurt(arena, vostor, "Chest", 4)
    declare(arena, yanioth, [Intent("nurse", vostor.id)])
    for _ in range(rounds):
        stand_by(arena, vostor, danakos)
        finish_round(arena)
    return arena, yanioth, vostor


@pytest.mark.parametrize(("rounds", "left"), [(4, 12), (5, 15)])
def test_a_medic_keeps_at_it_for_five_rounds(rounds, left):
    assert tending(rounds)[2].hit_points == left


def test_doing_anything_else_costs_the_patient_two_points():
    arena, _, vostor = tending(2)
    stand_by(arena, *arena.combatants)
    finish_round(arena)
    assert vostor.hit_points == 10


def test_it_cannot_be_begun_in_melee():
    arena, yanioth, _ = melee("yanioth", "danakos")
    hurt(arena, yanioth, "Chest", 2)
    with pytest.raises(Refused, match="in melee"):
        declare(arena, yanioth, [Intent("nurse", yanioth.id)])

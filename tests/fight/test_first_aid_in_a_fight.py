import pytest
from support.arena import fight, finish_round, hurt, melee, stand_by
from support.dice import FixedDice
from support.rounds import play, refused, undefended, when

from strikerank.errors import Refused
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.rules.arrival import put_under
from strikerank.rules.body.health import health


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


def test_it_takes_the_whole_round():
    arena, yanioth, vostor = tending(0)
    aid, draw = Intent("nurse", vostor.id), Intent("ready", item="Dagger")
    refused(arena, yanioth, aid, draw, because="whole round")
    refused(arena, yanioth, draw, aid, because="whole round")


def test_the_medic_can_choose_a_lesser_wound():
    arena, yanioth, vostor = tending(0)
    hurt(arena, vostor, "Head", 1)
    play(arena, (yanioth, Intent("nurse", vostor.id, location="Head")))
    assert yanioth.nursing.wound == vostor.wounds[1].number


def test_a_patient_out_of_reach_is_walked_to_first():
    arena, yanioth, vostor = tending(0)
    vostor.position = -26
    play(arena, (yanioth, Intent("nurse", vostor.id)))
    assert (yanioth.position, yanioth.nursing) == (-24, None)


def test_someone_befuddled_does_not_think_to_tend_their_own_wound():
    arena, _, vostor = tending(0)
    put_under(arena, vostor, "Befuddle")
    refused(arena, vostor, Intent("nurse", vostor.id), because="befuddled")


def test_a_potion_is_not_wasted_on_the_unhurt_or_on_one_who_dies_first():
    arena, harmast, vostor, danakos = undefended("harmast vostor", "danakos", 100)
    potion = Intent("potion", vostor.id, "healing potion")
    refused(arena, harmast, potion, because="can do nothing")
    hurt(arena, vostor, "Chest", 4)
    stand_by(arena, vostor, danakos)
    declare(arena, harmast, [potion])
    step(arena)
    hurt(arena, vostor, "Head", 15)
    finish_round(arena)
    assert not any(harmast.used.values())


def test_one_round_stops_the_bleeding_before_it_costs_a_point():
    arena, yanioth, vostor, _ = undefended("yanioth vostor", "danakos", 100)
    hurt(arena, vostor, "Chest", 12)
    acts = play(arena, (yanioth, Intent("bind", vostor.id)), first_aid=50)
    assert (when(acts), vostor.hit_points, health(vostor).dies_at) == ([12], 4, None)

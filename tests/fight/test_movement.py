import pytest
from support.arena import attack, fight, finish_round, hurt, melee, ranks, stand_by, track

from strikerank.errors import Refused
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.rules.ground import engaged_foes
from strikerank.rules.healing import heal


@pytest.mark.parametrize(("meters", "expected"), [(2, [5]), (3, [6]), (5, [6]), (12, [9]), (13, [])])
def test_three_meters_cost_a_rank_up_to_half_a_move(meters, expected):
    arena, sorala, danakos = fight("sorala", "danakos", meters + 1)
    stand_by(arena, danakos)
    step(arena)
    assert (sorala.position, ranks(arena, sorala)) == (meters, expected)


def test_move_8_is_24_meters():
    arena, vasana, danakos = fight("vasana", "danakos", 100)
    with pytest.raises(Refused, match="24 m"):
        declare(arena, vasana, [Intent("move", meters=25)])
    declare(arena, vasana, [attack(danakos)])
    step(arena)
    assert vasana.position == 24


def test_two_who_close_meet_in_the_middle():
    arena, vasana, danakos = fight("vasana", "danakos", 13, openings=False)
    step(arena)
    assert (vasana.position, danakos.position) == (6, 7)
    assert (ranks(arena, vasana), ranks(arena, danakos)) == ([9], [10])
    assert engaged_foes(arena, vasana) == [danakos]


def test_a_weapon_can_be_readied_on_the_move():
    arena, vasana, danakos = fight("vasana", "danakos", 50)
    stand_by(arena, danakos)
    declare(arena, vasana, [Intent("move", meters=9), Intent("shoot", danakos.id, "Composite Bow")])
    step(arena)
    assert track(arena, vasana) == [(5, "ready", "Composite Bow"), (8, "shoot", "Composite Bow")]


def test_getting_up_takes_five_ranks():
    arena, vasana, danakos = melee("vasana", "danakos")
    vasana.prone = True
    declare(arena, vasana, [Intent("stand"), attack(danakos)])
    step(arena)
    assert ranks(arena, vasana) == [5, 12]
    step(arena)
    assert not vasana.prone


def test_the_lame_cannot_stand_but_can_crawl():
    arena, vasana, danakos = fight("vasana", "danakos", 100)
    hurt(arena, vasana, "Left Leg", 4)
    with pytest.raises(Refused, match="too badly hurt"):
        declare(arena, vasana, [Intent("stand")])
    declare(arena, vasana, [attack(danakos)])
    step(arena)
    assert vasana.position == 3


@pytest.mark.parametrize("meters", [3, 4])
def test_an_item_within_three_meters_can_be_snatched_in_melee(meters):
    arena, vasana, _ = melee("vasana", "danakos")
    vasana.main_hand, vasana.dropped = "", {"Broadsword": -meters}
    if meters > 3:
        with pytest.raises(Refused, match="4 m away"):
            declare(arena, vasana, [Intent("ready", item="Broadsword")])
    else:
        declare(arena, vasana, [Intent("ready", item="Broadsword")])
        finish_round(arena)
        assert (vasana.main_hand, vasana.dropped) == ("Broadsword", {})


def test_a_fallen_foe_who_recovers_does_not_pin_someone_who_has_walked_off():
    arena, vasana, danakos = melee("vasana", "danakos")
    hurt(arena, danakos, "Head", 5)
    declare(arena, vasana, [Intent("move", meters=-20)])
    step(arena)
    heal(arena, danakos, "Head", 5)
    assert vasana.engaged == danakos.engaged == ()

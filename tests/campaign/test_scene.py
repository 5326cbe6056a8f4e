import pytest

from strikerank.campaign.commands.intents import Situate
from strikerank.campaign.commands.scene import CutOffAir, Fall, Ignite, SetMounted, SetScene
from strikerank.errors import BadInput
from strikerank.model.events import Checked, Rolled


def chances(game):
    return [slot.call.chance for slot in game.question.slots if slot.call.bands]


def test_darkness_comes_and_goes(duel):
    duel.do(SetScene("Pitch dark", True))
    assert chances(duel)[0] == 90 - 75
    duel.do(SetScene("Pitch dark", False))
    assert chances(duel) == [90, 30]


def test_a_situation_is_a_toggle_on_one_blow(duel):
    toggle = Situate(duel.question.act.number, "Caught unaware")
    duel.do(toggle)
    assert chances(duel) == [90 + 40]
    duel.do(toggle)
    duel.do(Situate(toggle.act, modifier=-20, defense_modifier=10))
    assert chances(duel) == [90 - 20, 30 + 10]


def test_aiming_waits_for_strike_rank_12_at_half_chance(duel):
    duel.do(Situate(duel.question.act.number, aim="Head"))
    if duel.up == "Bandit":
        duel.type("96 95")
    assert (duel.up, duel.question.act.rank, chances(duel)[0]) == ("Vasana", 12, 45)


def test_in_the_saddle_ride_caps_her_sword(duel):
    duel.do(SetMounted(duel["Vasana"].id, True))
    assert (duel["Bison"].side, chances(duel)[0]) == ("party", 70)
    duel.do(SetMounted(duel["Vasana"].id, False))
    assert chances(duel)[0] == 90
    duel.do(SetMounted(duel["Vasana"].id, True))
    assert len(duel.state.world.creatures) == 3


def test_a_fall_is_a_d6_for_every_3_meters(camp):
    events = camp.do(Fall(camp["Yanioth"].id, 6, roll="80"))
    assert [(each.roll, each.chance) for each in events if isinstance(each, Checked)] == [(80, 15 * 5)]
    assert "2D6" in [each.dice for each in events if isinstance(each, Rolled)]
    assert 13 - camp["Yanioth"].hit_points in range(2, 13)


def test_something_dropped_hurts_as_a_fall_does(camp):
    camp.do(Fall(camp["Yanioth"].id, 3, "object"))
    assert 13 - camp["Yanioth"].hit_points in range(1, 7)


def test_fire_burns_at_the_end_of_the_round(duel):
    duel.do(Ignite(duel["Vasana"].id, spread=0))
    duel.type("96 90")
    duel.type("96 95")
    assert duel["Vasana"].hit_points == 12
    duel.type("2")
    assert duel["Vasana"].hit_points == 12 - 2


def test_without_air_she_rolls_con_each_round(duel):
    duel.do(CutOffAir(duel["Vasana"].id))
    duel.type("96 90")
    duel.type("96 95")
    assert chances(duel) == [12 * 5]


def test_the_dead_do_not_breathe(camp):
    with pytest.raises(BadInput, match="does not breathe"):
        camp.do(CutOffAir(camp["Skeleton"].id))

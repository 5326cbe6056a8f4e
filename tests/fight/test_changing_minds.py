import pytest
from support.arena import attack, hurt, melee, ranks, track

from strikerank.errors import BadInput, Refused
from strikerank.fight.agenda import declare, delay, drop
from strikerank.fight.round import finish, step
from strikerank.fight.state import Intent


def under_way():
    """Sorala strikes on 5, Vasana on 7 and Danakos on 8."""
    arena, *creatures = melee("sorala vasana", "danakos")
    step(arena)
    return arena, *creatures


def order(arena):
    return [arena.name_of(act.actor) for act in arena.fight.agenda]


def test_a_delayed_act_comes_last_on_its_new_rank():
    arena, sorala, *_ = under_way()
    delay(arena, arena.fight.agenda[0].number, 8)
    assert (order(arena), ranks(arena, sorala)) == (["Vasana", "Danakos", "Sorala"], [8])


@pytest.mark.parametrize("rank", [4, 13])
def test_a_delay_is_neither_earlier_nor_past_the_round(rank):
    arena, *_ = under_way()
    with pytest.raises(BadInput, match="from 5 to 12"):
        delay(arena, arena.fight.agenda[0].number, rank)


def test_an_act_is_dropped_only_once():
    arena, *_ = under_way()
    number = drop(arena, arena.fight.agenda[1].number).number
    assert order(arena) == ["Sorala", "Danakos"]
    with pytest.raises(BadInput, match="already"):
        drop(arena, number)


def test_a_new_intent_replaces_what_is_unresolved():
    arena, _, vasana, danakos = under_way()
    declare(arena, vasana, [attack(danakos, "Battle Axe")])
    assert track(arena, vasana) == [(5, "ready", "Battle Axe"), (12, "attack", "Battle Axe")]


def test_a_change_is_dated_from_the_rank_that_is_up():
    arena, _, vasana, danakos = under_way()
    step(arena)
    declare(arena, vasana, [attack(danakos, "Battle Axe")])
    assert track(arena, vasana) == [(7, "ready", "Battle Axe")]


def test_a_change_with_no_time_left_for_any_of_it_is_refused():
    arena, sorala, *_ = under_way()
    step(arena)
    declare(arena, sorala, [Intent("ready", item="Small Axe")])
    step(arena)
    step(arena)
    step(arena)
    with pytest.raises(Refused, match="No time"):
        declare(arena, sorala, [Intent("ready", item="Sling")])


def test_a_change_buys_no_second_attack():
    arena, sorala, _, danakos = under_way()
    step(arena)
    with pytest.raises(Refused, match="only one"):
        declare(arena, sorala, [attack(danakos)])


def test_a_refused_change_leaves_the_old_plan():
    arena, _, vasana, _ = under_way()
    with pytest.raises(Refused):
        declare(arena, vasana, [Intent("move", meters=-3)])
    assert track(arena, vasana) == [(7, "attack", "Broadsword")]


def test_a_blow_meant_for_the_fallen_goes_to_another_foe_in_reach():
    arena, vasana, danakos, varanik = melee("vasana", "danakos varanik")
    declare(arena, vasana, [attack(danakos)])
    step(arena)
    hurt(arena, danakos, "Head", 5)
    step(arena)
    assert arena.fight.done[-1].intent.target == varanik.id


def test_a_fight_can_end_at_any_moment():
    arena, *_ = under_way()
    finish(arena, None)
    assert (arena.fight.phase, arena.fight.agenda) == ("over", [])

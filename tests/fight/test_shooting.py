import pytest
from msgspec.structs import replace
from support.arena import fight, finish_round, ranks, stand_by

from strikerank.errors import Refused
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.rules.blow import Blow
from strikerank.rules.defense import defenses
from strikerank.rules.gear import take_in_hand

BOW = "Composite Bow"


def archer(meters=50):
    arena, vasana, danakos = fight("vasana", "danakos", meters, openings=False)
    take_in_hand(vasana, vasana.sheet.weapon[BOW])
    return arena, vasana, danakos


def shots(arena, vasana, danakos):
    stand_by(arena, danakos)
    declare(arena, vasana, [Intent("shoot", danakos.id, BOW)])
    step(arena)
    planned = ranks(arena, vasana)
    finish_round(arena)
    return planned


def test_an_average_archer_shoots_on_3_and_11_and_reloading_carries_over():
    arena, vasana, danakos = archer()
    assert [shots(arena, vasana, danakos) for _ in range(3)] == [[3, 11], [7], [3, 11]]
    assert vasana.shots == {BOW: 5}


def test_dex_strike_rank_0_shoots_on_1_6_and_11():
    arena, vasana, danakos = archer()
    weapons = tuple(replace(each, strike_rank=0) for each in vasana.sheet.weapons)
    vasana.sheet = replace(vasana.sheet, weapons=weapons)
    assert shots(arena, vasana, danakos) == [1, 6, 11]


def test_the_last_arrow_flies_once_and_the_bow_never_parries():
    arena, vasana, danakos = archer()
    vasana.shots = {BOW: 19}
    parry = defenses(arena, Blow(danakos, vasana, danakos.sheet.weapon["Broadsword"]))[0]
    assert "no use for parrying" in parry.refusal
    assert shots(arena, vasana, danakos) == [3]
    with pytest.raises(Refused, match="no missiles left"):
        shots(arena, vasana, danakos)


def test_shooting_stops_when_melee_arrives():
    arena, vasana, danakos = archer(13)
    declare(arena, vasana, [Intent("shoot", danakos.id, BOW)])
    step(arena)
    assert ranks(arena, vasana) == [3]


def test_a_target_past_long_range_is_refused():
    with pytest.raises(Refused, match="carries 200 m"):
        shots(*archer(201))

import pytest
from msgspec.structs import replace
from support.line_up import CHEST, HEAD, attack, fight, finish_round, ranks, stand_by
from support.rounds import chances, damage, play, refused, undefended, when

from strikerank.campaign.choices import AskingDecider
from strikerank.campaign.state import Pending
from strikerank.errors import Refused
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.defense import choose_defense, defenses
from strikerank.rules.combat.gear import drop, take_in_hand

BOW = "Composite Bow"


def archer(meters=50):
    context, vasana, danakos = fight("vasana", "danakos", meters, openings=False)
    take_in_hand(vasana, vasana.sheet.weapon[BOW])
    return context, vasana, danakos


def shots(context, vasana, danakos):
    stand_by(context, danakos)
    declare(context, vasana, [Intent("shoot", danakos.id, BOW)])
    step(context)
    planned = ranks(context, vasana)
    finish_round(context)
    return planned


def test_an_average_archer_shoots_on_3_and_11_and_reloading_carries_over():
    context, vasana, danakos = archer()
    assert [shots(context, vasana, danakos) for _ in range(3)] == [[3, 11], [7], [3, 11]]
    assert vasana.gear.shots == {BOW: 5}


def test_dex_strike_rank_0_shoots_on_1_6_and_11():
    context, vasana, danakos = archer()
    weapons = tuple(replace(each, strike_rank=0) for each in vasana.sheet.weapons)
    vasana.sheet = replace(vasana.sheet, weapons=weapons)
    assert shots(context, vasana, danakos) == [1, 6, 11]


def test_the_last_arrow_flies_once_and_the_bow_never_parries():
    context, vasana, danakos = archer()
    vasana.gear.shots = {BOW: 19}
    parry = defenses(context, Blow(danakos, vasana, danakos.sheet.weapon["Broadsword"]))[0]
    assert "no use for parrying" in parry.refusal
    assert shots(context, vasana, danakos) == [3]
    with pytest.raises(Refused, match="no missiles left"):
        shots(context, vasana, danakos)


def test_shooting_stops_when_melee_arrives():
    context, vasana, danakos = archer(13)
    declare(context, vasana, [Intent("shoot", danakos.id, BOW)])
    step(context)
    assert ranks(context, vasana) == [3]


def test_a_target_past_long_range_is_refused():
    with pytest.raises(Refused, match="carries 200 m"):
        shots(*archer(201))


def test_a_shot_needs_a_missile_weapon_that_is_to_hand():
    context, vasana, danakos = archer()
    refused(context, vasana, Intent("shoot", danakos.id, "Broadsword"), because="not a missile weapon")
    refused(context, vasana, attack(danakos, BOW), because="no melee attack")
    drop(vasana, BOW, (-4, 0))
    refused(context, vasana, Intent("shoot", danakos.id, BOW), because="lies 4 m away")


def test_no_arrow_reaches_a_spirit():
    context, vasana, ghost = fight("vasana", "ghost", 30)
    refused(context, vasana, Intent("shoot", ghost.id, BOW), because="no weapon reaches")


def test_with_something_else_to_do_an_archer_shoots_once():
    context, vasana, danakos = archer()
    acts = play(context, (vasana, Intent("shoot", danakos.id, BOW), Intent("ready", item="Broadsword")), attack=90)
    assert (when(acts), vasana.gear.main_hand) == ([3, 8], "Broadsword")


def test_a_shot_at_the_very_limit_of_long_range_flies():
    assert shots(*archer(200)) == [3, 11]


def test_a_shot_meant_for_the_fallen_goes_to_the_nearest_foe():
    context, hunter, first, far, near = undefended("hunter", "bandit:3", 30)
    far.position = (40, 0)
    rolls = {"attack": [3, 75], "location": [HEAD, CHEST], "damage": 3}
    play(context, (hunter, Intent("shoot", first.id, "Self Bow")), **rolls)
    assert (damage(first), damage(far), damage(near)) == ({"Head": 7}, {}, {"Chest": 1})


def test_a_shot_before_melee_arrives_meets_no_crowd():
    context, hunter, vasana, danakos = undefended("hunter vasana", "danakos", 13)
    hunter.position = (-20, 0)
    play(context, (hunter, Intent("shoot", danakos.id, "Self Bow")), (danakos, attack(vasana)), attack=[90] * 3)
    assert chances(context, "attack")[:2] == [75, 38]


def test_a_bow_knocked_from_the_hand_shoots_no_more():
    context, vasana, danakos = archer()
    play(context, (vasana, Intent("shoot", danakos.id, BOW)), attack=100, fumble_distance=1)
    assert vasana.gear.shots == {BOW: 1}


def test_a_bow_put_away_and_readied_again_is_loaded():
    context, vasana, danakos = archer()
    assert shots(context, vasana, danakos) == [3, 11]
    take_in_hand(vasana, vasana.sheet.weapon[BOW])
    assert shots(context, vasana, danakos) == [3, 11]


def test_no_parry_or_dodge_is_offered_against_a_stray_shot():
    context, vasana, danakos = archer()
    context.decider = AskingDecider(Pending(), waits=False)
    choose_defense(context, Blow(danakos, vasana, vasana.sheet.weapon[BOW]), stray=True)
    (choice,) = context.decider.choices.values()
    assert {each.kind for each in choice.options} <= {"cover", "none"}

import pytest
from support.bout import bout
from support.dice import FixedDice
from support.line_up import HEAD, finish_round, melee, stand_by
from support.rounds import undefended

from strikerank.fight.agenda import delay, drop
from strikerank.fight.muster import dismiss
from strikerank.fight.round import finish, step
from strikerank.model.parts import Part
from strikerank.rules.body.damage import wound
from strikerank.rules.body.health import fights_on
from strikerank.rules.narration import story


def first_blow(party, foes):
    """Every attack is a blow to the head that knocks out."""
    context, one, other = melee(party, foes)
    one.settings.defense = other.settings.defense = "none"
    context.dice = FixedDice(attack=[50, 50], location=[HEAD, HEAD], damage=[10, 10])
    step(context)
    step(context)
    return context, one, other


def test_on_one_rank_the_higher_dex_can_forestall_the_lower():
    context, varanik, danakos = first_blow("varanik", "danakos")
    finish_round(context)
    assert (fights_on(varanik), danakos.hit_points) == (False, 15)


def test_with_equal_dex_both_blows_land():
    context, one, other = first_blow("danakos", "danakos")
    finish_round(context)
    assert (one.hit_points, other.hit_points, context.fight.phase, context.fight.winner) == (9, 9, "over", None)


@pytest.mark.parametrize("change", ["drop", "delay", "redeclare"])
def test_a_held_wound_takes_effect_once_the_tied_blow_is_called_off(change):
    context, _, other = first_blow("danakos", "danakos")
    number = context.fight.agenda[0].number
    assert fights_on(other)
    if change == "drop":
        drop(context, number)
    elif change == "delay":
        delay(context, number, 10)
    else:
        stand_by(context, other)
    assert not fights_on(other)


def test_the_first_striker_leaving_does_not_undo_its_blow():
    context, one, other = first_blow("danakos", "danakos")
    dismiss(context, one)
    finish_round(context)
    assert not fights_on(other)


def test_a_held_wound_takes_effect_if_the_fight_is_ended_between_tied_blows():
    context, one, other = undefended("bandit", "bandit")
    step(context)
    context.dice = FixedDice(attack=40, location=19, damage=7)
    step(context)
    assert not other.prone and not context.simultaneous
    finish(context, one.side)
    assert other.prone


def test_second_wind_is_told_with_its_own_blow_and_lost_after_the_tied_one():
    context, one, other = bout("rq3", "two-winds")
    context.events, context.simultaneous = [], True
    wound(context, other, other.sheet.location["Chest"], [Part("blow", 2)])
    assert ("loses 2 Second Wind" in story(context.events), other.strain.second_wind) == (True, 0)
    context.events, context.simultaneous = [], False
    wound(context, other, other.sheet.location["Left Leg"], [Part("blow", 1)], by=one)
    assert ("loses 1 Second Wind" in story(context.events), other.strain.second_wind) == (True, 2 + 1)
    assert story(context.events).count("Second Wind") == 1

import pytest
from msgspec.structs import replace
from support.line_up import attack, hurt, melee, stand_by, strike, track
from support.rounds import play, undefended

from strikerank.errors import Refused
from strikerank.fight import agenda
from strikerank.fight.action import action_of
from strikerank.fight.agenda import declare, drop
from strikerank.fight.round import step
from strikerank.model.events import Checked
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.defense import defenses
from strikerank.rules.combat.gear import take_in_hand

SHIELD = "Medium Shield"


def parries(context, attacker, defender):
    options = defenses(context, Blow(attacker, defender, attacker.sheet.weapon["Broadsword"]))
    return [each.key for each in options if each.kind == "parry" and not each.refusal]


def test_the_second_strikes_at_the_summed_rank_and_half_skill_and_neither_parries():
    context, sorala, danakos = melee("sorala", "danakos")
    sorala.gear.off_hand, danakos.settings.defense = "Small Axe", "none"
    stand_by(context, danakos)
    declare(context, sorala, [attack(danakos, second="Small Axe")])
    step(context)
    assert track(context, sorala) == [(5, "attack", "Broadsword"), (10, "attack", "Small Axe")]
    assert parries(context, danakos, sorala) == []
    context.events = []
    step(context)
    step(context)
    assert [event.chance for event in context.events if isinstance(event, Checked)] == [70, 18]


def test_ranks_that_add_up_to_twelve_fit():
    context, harmast, danakos = melee("harmast", "danakos")
    weapons = (replace(each, strike_rank=6) for each in harmast.sheet.weapons)
    harmast.sheet, harmast.gear.off_hand = replace(harmast.sheet, weapons=tuple(weapons)), "Dagger"
    declare(context, harmast, [attack(danakos, second="Dagger")])
    step(context)
    assert track(context, harmast) == [(6, "attack", "Broadsword"), (12, "attack", "Dagger")]


def test_ranks_that_add_up_past_twelve_are_refused():
    context, harmast, danakos = melee("harmast", "danakos")
    with pytest.raises(Refused, match="add up to 13"):
        declare(context, harmast, [attack(danakos, second="Dagger")])


@pytest.mark.parametrize(("second", "wound"), [("Broadsword", 0), ("Small Axe", 3)])
def test_it_takes_two_weapons_and_two_arms(second, wound):
    context, sorala, danakos = melee("sorala", "danakos")
    hurt(context, sorala, "Left Arm", wound)
    with pytest.raises(Refused, match="cannot hold"):
        declare(context, sorala, [attack(danakos, second=second)])


def test_a_shield_that_means_to_attack_cannot_parry():
    context, vasana, danakos = melee("vasana", "danakos")
    declare(context, vasana, [attack(danakos, SHIELD)])
    step(context)
    assert parries(context, danakos, vasana) == ["Broadsword"]
    drop(context, context.fight.agenda[0].number)
    assert parries(context, danakos, vasana) == [SHIELD, "Broadsword"]


def test_a_shield_that_has_parried_cannot_attack():
    context, vasana, danakos = melee("vasana", "danakos")
    step(context)
    strike(context, danakos, vasana, defense=SHIELD, attack=90, parry=90)
    with pytest.raises(Refused, match="has parried"):
        declare(context, vasana, [attack(danakos, SHIELD)])


def test_the_second_weapon_must_be_readied_in_the_off_hand():
    context, yanioth, danakos = undefended("yanioth", "danakos")
    acts = play(context, (yanioth, attack(danakos, "Battle Axe", second="Dagger")), attack=90)
    assert [(each.rank, each.intent.action) for each in acts] == [(5, "ready"), (10, "attack")]
    assert (yanioth.gear.main_hand, yanioth.gear.off_hand) == ("Battle Axe", "Dagger")


def test_only_another_one_handed_weapon_that_is_carried_pairs_with_the_first():
    context, vostor, _ = undefended("vostor", "danakos")
    seconds = {each.intent.second for each in action_of("attack").offers(context, vostor)}
    assert seconds == {"", "Short Spear", "Dagger", "Large Shield"}


def test_a_shield_parries_again_once_its_attack_is_called_off():
    context, vasana, danakos = undefended("vasana", "danakos")
    declare(context, vasana, [attack(danakos, SHIELD)])
    step(context)
    agenda.drop(context, next(act.number for act in context.fight.agenda if act.actor == vasana.id))
    assert SHIELD in parries(context, danakos, vasana)


def test_a_second_weapon_is_readied_in_the_off_hand_and_parries_beside_the_first():
    context, sorala, danakos = melee("sorala", "danakos")
    sorala.gear.off_hand = ""
    offers = {each.label: each.intent for each in action_of("ready").offers(context, sorala)}
    stand_by(context, danakos)
    declare(context, sorala, [offers["Ready Small Axe in the off hand"]])
    step(context)
    step(context)
    assert (sorala.gear.main_hand, sorala.gear.off_hand) == ("Broadsword", "Small Axe")
    assert parries(context, danakos, sorala) == ["Small Axe", "Broadsword"]


@pytest.mark.parametrize(("trained", "hands"), [(True, ("Broadsword", "Small Axe")), (False, ("Small Axe", ""))])
def test_a_weapon_that_is_trained_for_the_off_hand_goes_there(trained, hands):
    _, sorala, _ = melee("sorala", "danakos")
    sorala.gear.off_hand = ""
    take_in_hand(sorala, replace(sorala.sheet.weapon["Small Axe"], off_hand=trained))
    assert (sorala.gear.main_hand, sorala.gear.off_hand) == hands

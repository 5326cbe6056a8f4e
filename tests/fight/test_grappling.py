"""Vostor (STR 16, SIZ 13, DEX 15) wrestles Danakos (STR 15, SIZ 15, DEX 12), both at 25% (p15)."""

import pytest
from msgspec.structs import replace
from support.line_up import CHEST, LEFT_LEG, RIGHT_ARM, attack
from support.rounds import chances, damage, dice_for, give, plan_of, play, refused, undefended, when

from strikerank.fight.state import Intent
from strikerank.rules.combat.attack import helpless
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.defense import choose_defense, defenses
from strikerank.rules.combat.gear import take_in_hand
from strikerank.rules.combat.holds import hold_on


def grapple(target):
    return Intent("grapple", target.id, "Grapple")


def holding(location):
    context, vostor, danakos = undefended("vostor", "danakos")
    play(context, (vostor, grapple(danakos)), attack=25, location=location)
    return context, vostor, danakos


def holding_each_other():
    context, vostor, danakos = undefended("vostor", "danakos")
    play(context, (vostor, grapple(danakos)), (danakos, grapple(vostor)), attack=[25, 25], location=[CHEST, CHEST])
    assert hold_on(vostor, danakos) and hold_on(danakos, vostor)
    return context, vostor, danakos


def test_a_hit_grabs_the_rolled_location_and_does_no_damage():
    _, vostor, danakos = holding(LEFT_LEG)
    assert (hold_on(danakos, vostor).location, danakos.wounds) == ("Left Leg", ())


@pytest.mark.parametrize(
    ("defense", "caught"),
    [
        ("Broadsword", ("Right Arm", "")),
        ("Medium Shield", ("Left Arm", "Medium Shield")),
        ("Fist", None),
        ("Grapple", None),
        ("dodge", None),
    ],
)
def test_a_parry_gives_up_what_made_it_and_only_bare_hands_or_a_dodge_keep_a_hold_off(defense, caught):
    context, vostor, danakos = undefended("vostor", "danakos")
    danakos.settings.defense = defense
    play(context, (vostor, grapple(danakos)), attack=25, **{"dodge" if defense == "dodge" else "parry": 20})
    hold = hold_on(danakos, vostor)
    assert (hold and (hold.location, hold.data.shield)) == caught


def test_the_next_move_needs_a_hold_from_an_earlier_round():
    context, vostor, danakos = undefended("vostor", "danakos")
    refused(context, vostor, Intent("throw", danakos.id), because="no hold")
    refused(context, vostor, grapple(danakos), Intent("immobilize", danakos.id), because="already attacked")


@pytest.mark.parametrize("move", ["immobilize", "throw"])
def test_each_further_move_comes_on_the_dex_rank_and_a_miss_loses_the_hold(move):
    context, vostor, danakos = holding(CHEST)
    acts = play(context, (vostor, Intent(move, danakos.id)), attack=26)
    assert (when(acts), hold_on(danakos, vostor)) == ([2], None)


@pytest.mark.parametrize(("move", "chance"), [("immobilize", 55), ("throw", 70)])
def test_failing_the_resistance_roll_keeps_the_hold(move, chance):
    context, vostor, danakos = holding(CHEST)
    play(context, (vostor, Intent(move, danakos.id)), attack=25, resistance=chance + 1)
    assert (chances(context, "resistance"), hold_on(danakos, vostor).states, danakos.prone) == (
        [chance],
        ("held",),
        False,
    )


@pytest.mark.parametrize(
    ("location", "weapon", "because", "at_mercy"),
    [(RIGHT_ARM, "Broadsword", "cannot move the arm", False), (CHEST, "Broadsword", "held fast", True)],
)
def test_a_pinned_arm_is_out_of_use_and_a_pinned_trunk_is_helplessness(location, weapon, because, at_mercy):
    context, vostor, danakos = holding(location)
    play(context, (vostor, Intent("immobilize", danakos.id)), attack=25, resistance=55)
    refused(context, danakos, attack(vostor, weapon), because=because)
    assert helpless(danakos) == at_mercy


def test_a_pinned_leg_leaves_the_sword_free():
    context, vostor, danakos = holding(LEFT_LEG)
    play(context, (vostor, Intent("immobilize", danakos.id)), attack=25, resistance=55)
    play(context, (danakos, attack(vostor)), attack=80)
    assert not helpless(danakos)


@pytest.mark.parametrize(
    ("rolls", "wounds"), [({"dex_roll": 60}, {}), ({"dex_roll": 61, "location": CHEST, "damage": 5}, {"Chest": 2})]
)
def test_the_thrown_roll_dex_or_take_a_die_against_armor(rolls, wounds):
    context, vostor, danakos = holding(CHEST)
    play(context, (vostor, Intent("throw", danakos.id)), attack=25, resistance=70, **rolls)
    assert (danakos.prone, damage(danakos), hold_on(danakos, vostor)) == (True, wounds, None)
    assert dice_for(context, "damage") == ["1D6"] * len(wounds)


def test_two_throws_cancel():
    context, vostor, danakos = holding_each_other()
    orders = (vostor, Intent("throw", danakos.id)), (danakos, Intent("throw", vostor.id))
    play(context, *orders, attack=[25, 25], resistance=[40, 40])
    assert (chances(context, "resistance"), vostor.prone, danakos.prone) == ([70, 45], False, False)


def test_immobilizing_is_rolled_before_even_a_quicker_throw():
    context, vostor, danakos = holding_each_other()
    orders = (vostor, Intent("throw", danakos.id)), (danakos, Intent("immobilize", vostor.id))
    play(context, *orders, attack=25, resistance=45)
    assert helpless(vostor) and not danakos.prone


@pytest.mark.parametrize(("roll", "free"), [(45, True), (46, False)])
def test_the_held_cannot_leave_until_str_breaks_the_hold(roll, free):
    context, vostor, danakos = holding(CHEST)
    refused(context, danakos, Intent("flee"), because="is held")
    play(context, (danakos, Intent("break free")), resistance=roll)
    assert (hold_on(danakos, vostor) is None) == free


def test_a_wrestler_holds_one_foe_at_a_time():
    context, vostor, danakos, varanik = undefended("vostor", "danakos varanik")
    for foe in (danakos, varanik):
        play(context, (vostor, grapple(foe)), attack=25, location=CHEST)
    assert hold_on(varanik, vostor) and not hold_on(danakos, vostor)


def test_a_throw_breaks_the_holds_of_both():
    context, vostor, danakos = holding_each_other()
    play(context, (vostor, Intent("throw", danakos.id)), attack=25, resistance=50, dex_roll=60)
    assert (danakos.prone, hold_on(vostor, danakos), hold_on(danakos, vostor)) == (True, None, None)


def test_a_pinned_limb_stops_a_throw():
    context, vostor, danakos = undefended("vostor", "danakos")
    play(context, (vostor, grapple(danakos)), (danakos, grapple(vostor)), attack=[25, 25], location=[CHEST, LEFT_LEG])
    play(context, (vostor, Intent("throw", danakos.id)), (danakos, Intent("immobilize")), attack=25, resistance=45)
    assert not danakos.prone


def test_a_foe_who_strikes_instead_of_wrestling_keeps_the_blow():
    context, vostor, danakos = holding_each_other()
    danakos.gear.main_hand, danakos.gear.off_hand, danakos.gear.dropped = "Broadsword", "", {}
    play(context, (vostor, Intent("throw", danakos.id)), (danakos, attack(vostor)), attack=[25, 90], resistance=90)
    assert chances(context, "attack") == [25, 75]


def test_each_move_in_a_hold_is_the_rounds_one_attack():
    context, vostor, danakos = holding_each_other()
    refused(context, vostor, attack(danakos, "Kopis"), Intent("throw", danakos.id), because="already attacked")
    refused(context, vostor, attack(danakos, "Kopis"), Intent("break free"), because="one a round")


def test_a_fumbled_parry_of_a_grapple_loses_the_item():
    context, vostor, danakos = undefended("vostor", "danakos")
    danakos.settings.defense = "Broadsword"
    play(context, (vostor, grapple(danakos)), attack=25, parry=100, fumble_distance=1, location=CHEST)
    assert (danakos.gear.main_hand, hold_on(danakos, vostor).location) == ("", "Chest")


def test_someone_seized_during_a_retreat_does_not_get_away():
    context, vostor, danakos = undefended("vostor", "danakos")
    play(context, (vostor, grapple(danakos)), (danakos, Intent("retreat")), attack=25, location=CHEST)
    assert danakos.position == (1, 0)
    refused(context, danakos, Intent("retreat"), because="is held")


def test_a_miss_takes_no_hold_even_of_a_parrying_weapon():
    context, vostor, danakos = undefended("vostor", "danakos")
    danakos.settings.defense = "Broadsword"
    play(context, (vostor, grapple(danakos)), attack=26, parry=75)
    assert hold_on(danakos, vostor) is None


def test_a_grapple_is_met_with_bare_hands_rather_than_a_weapon_and_not_at_all_if_unseen():
    context, vostor, danakos = undefended("vostor", "danakos")
    blow, danakos.settings.defense = Blow(vostor, danakos, vostor.sheet.weapon["Grapple"]), "best"
    assert choose_defense(context, blow).key in ("Fist", "Grapple", "dodge")
    give(context, danakos, "unaware")
    assert [each.key for each in defenses(context, blow) if not each.refusal] == ["none"]


def with_a_two_handed_sword():
    context, vostor, danakos = undefended("vostor", "danakos")
    sword = replace(vostor.sheet.weapon["Kopis"], hands=2)
    vostor.sheet = vostor.sheet.but(
        weapons=tuple(sword if each.name == "Kopis" else each for each in vostor.sheet.weapons)
    )
    take_in_hand(vostor, sword)
    return context, vostor, danakos


def parries(context, defender, attacker):
    blow = Blow(attacker, defender, attacker.sheet.weapon["Broadsword"])
    return [each.key for each in defenses(context, blow) if each.kind == "parry" and not each.refusal]


def test_a_two_handed_weapon_is_dropped_to_grapple_and_taking_it_up_lets_go():
    context, vostor, danakos = with_a_two_handed_sword()
    play(context, (vostor, grapple(danakos)), attack=25, location=CHEST)
    assert (parries(context, vostor, danakos), list(vostor.gear.dropped)) == ([], ["Kopis"])
    assert hold_on(danakos, vostor) and plan_of(context, vostor) == ["immobilize"]
    play(context, (vostor, Intent("ready", item="Kopis")))
    assert (parries(context, vostor, danakos), hold_on(danakos, vostor)) == (["Kopis"], None)


def test_a_hold_that_an_earlier_version_saved_with_full_hands_lasts():
    context, vostor, danakos = with_a_two_handed_sword()
    play(context, (vostor, grapple(danakos)), attack=25, location=CHEST)
    vostor.gear.main_hand, vostor.gear.dropped = "Kopis", {}
    play(context, (vostor, Intent("wait")))
    assert hold_on(danakos, vostor)


@pytest.mark.parametrize(("shield", "kept"), [("Large Shield", "Large Shield"), ("", "Kopis")])
def test_a_grappler_keeps_what_is_in_the_other_hand(shield, kept):
    context, vostor, danakos = undefended("vostor", "danakos")
    vostor.gear.off_hand = shield
    play(context, (vostor, grapple(danakos)), attack=25, location=CHEST)
    assert parries(context, vostor, danakos) == [kept] and hold_on(danakos, vostor)

"""Figures are from the Quickstart's sheets: Vasana p42, Vostor p44, Harmast p46, the rock lizard p32."""

import pytest

from strikerank import AmbiguousName, BadInput, Refused, UnknownName, attack


def sword(defender="rock-lizard", **given):
    return attack("vasana", defender, weapon="broadsword", **given)


@pytest.mark.parametrize(
    ("attack_roll", "damage_roll", "result", "damage"),
    [(43, 7, "success", 4), (18, 14, "special", 11), (5, 999, "critical", 13)],
)
def test_damage_against_three_points_of_armor(attack_roll, damage_roll, result, damage):
    blow = sword(attack_roll=attack_roll, location_roll=12, damage_roll=damage_roll)
    assert (blow.attack.chance, blow.attack.result, blow.defense) == (90, result, None)
    assert (blow.location, blow.damage, blow.hit_points) == ("Forequarters", damage, 14 - damage)


def test_a_miss_ignores_the_other_rolls():
    blow = sword(attack_roll=91, defense_roll=1, location_roll=20, damage_roll=999)
    assert (blow.location, blow.damage, blow.conditions) == (None, 0, ())


def test_a_shield_passes_what_it_cannot_stop_to_its_arm():
    blow = sword("harmast", parry="shield", attack_roll=10, defense_roll=50, location_roll=20, damage_roll=20)
    assert (blow.defense.chance, blow.defense.result) == (80, "success")
    assert (blow.parry_item_damage, blow.location, blow.damage) == (12, "Left Arm", 20 - 12 - 6)


def test_the_defense_roll_serves_for_a_dodge():
    blow = sword("harmast", dodge=True, attack_roll=50, defense_roll=46)
    assert (blow.defense.chance, blow.defense.result, blow.location) == (46, "success", None)


def test_without_a_named_defense_even_a_shield_gives_no_cover():
    blow = attack("vasana", "vostor", weapon="bow", attack_roll=40, location_roll=12, damage_roll=9)
    assert (blow.damage, blow.parry_item_damage) == (4, 0)


@pytest.mark.parametrize(("location_roll", "damage", "item_damage"), [(12, 0, 1), (20, 4, 0)])
def test_a_shield_gives_cover_against_a_missile(location_roll, damage, item_damage):
    rolls = {"attack_roll": 40, "location_roll": location_roll, "damage_roll": 9}
    blow = attack("vasana", "vostor", weapon="bow", parry="large shield", **rolls)
    assert (blow.defense, blow.damage, blow.parry_item_damage) == (None, damage, item_damage)


def test_items_that_are_not_carried_are_put_in_hand():
    blow = attack("harmast", "vostor", weapon="battle axe", parry="medium shield")
    assert (blow.attack.chance, blow.defense.chance) == (40, 35)


def test_the_excess_over_100_comes_off_both_chances():
    blow = sword("harmast", parry="shield", defender_has=["prone"])
    assert (blow.attack.chance, blow.defense.chance) == (100, 70)


@pytest.mark.parametrize(
    ("has", "chance"),
    [
        ({"attacker_has": "Prone"}, 45),
        ({"defender_has": "prone"}, 110),
        ({"defender_has": ["unaware", "prone"]}, 150),
        ({"attacker_has": ["overloaded", "overloaded"]}, 80),
    ],
)
def test_conditions_change_the_chance(has, chance):
    assert sword(**has).attack.chance == chance


def test_the_defender_keeps_the_conditions_it_was_given():
    assert set(sword(attack_roll=96, defender_has=["prone", "unaware"]).conditions) == {"prone", "unaware"}


@pytest.mark.parametrize(("damage_roll", "dead"), [(16, False), (17, True)])
def test_a_total_of_zero_is_dead(damage_roll, dead):
    blow = sword(attack_roll=10, location_roll=12, damage_roll=damage_roll)
    assert ("dead" in blow.conditions, "unconscious" in blow.conditions) == (dead, not dead)
    assert "dying" not in blow.conditions


def test_a_parried_claw_is_hurt_in_its_first_limb():
    blow = attack("rock-lizard", "vasana", weapon="claw", parry="broadsword", attack_roll=60, defense_roll=50)
    assert "right front leg" in blow.story
    assert blow.damage == 0


def test_a_creature_can_attack_its_own_kind():
    blow = sword("vasana", parry="shield", attack_roll=50, defense_roll=70)
    assert (blow.attack.result, blow.defense.result) == ("success", "failure")


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({"attack_roll": 0}, BadInput, "1 to 100"),
        ({"defense_roll": 101}, BadInput, "1 to 100"),
        ({"attack_roll": 95, "location_roll": 21}, BadInput, "1 to 20"),
        ({"attack_roll": 95, "damage_roll": -1}, BadInput, "0 or more"),
        ({"attack_roll": 50, "damage_roll": 14}, BadInput, "3 to 13"),
        ({"attack_roll": 10, "damage_roll": 5}, BadInput, "6 to 26"),
        ({"parry": "kopis", "dodge": True}, BadInput, "not both"),
        ({"parry": "shield"}, AmbiguousName, "Large Shield or Medium Shield"),
        ({"parry": "lance"}, UnknownName, "Vostor"),
        ({"attacker_has": "Moonbeam 3"}, UnknownName, "Moonbeam"),
        ({"attacker_has": "Heal 2"}, BadInput, "over the moment it is cast"),
        ({"attacker_has": "Strength 3"}, BadInput, "takes 2 points"),
        ({"defender_has": "prone 2"}, BadInput, "takes no number"),
        ({"parry": "bow"}, Refused, "Composite Bow"),
        ({"parry": "fist"}, Refused, "Fist"),
        ({"weapon": "bow", "dodge": True}, Refused, "cannot be dodged"),
        ({"weapon": "bow", "parry": "kopis"}, Refused, "cannot be parried"),
        ({"dodge": True, "defender_has": "unaware"}, Refused, "Vostor"),
    ],
)
def test_mistakes_name_their_cause(given, error, cause):
    with pytest.raises(error, match=cause):
        attack("vasana", "vostor", **{"weapon": "broadsword", **given})

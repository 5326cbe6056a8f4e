"""Yanioth (50%: critical to 03, special to 10, fumble from 98) tends Vostor (16 hit points)."""

import pytest
from support.arena import condition_names, fight, hurt, strike
from support.dice import FixedDice

from strikerank.rules.first_aid import bind, nurse, refusal, treatable
from strikerank.rules.upkeep import pass_time


def wounded(location, damage, **rolls):
    arena, yanioth, vostor, _ = fight("yanioth vostor", "danakos", dice=FixedDice(**rolls))
    hurt(arena, vostor, location, damage)
    return arena, yanioth, vostor


def five_rounds(arena, medic, patient):
    for _ in range(5):
        nurse(arena, medic, patient)


def test_one_round_stops_bleeding_and_can_be_tried_again():
    arena, yanioth, vostor = wounded("Abdomen", 10, first_aid=[51, 50])
    for _ in range(2):
        bind(arena, yanioth, vostor)
        pass_time(arena, 12)
    pass_time(arena, 3600)
    assert (vostor.hit_points, condition_names(vostor)) == (5, {"abdomen disabled", "prone"})


def test_the_revived_stay_awake_until_the_next_wound():
    arena, yanioth, vostor = wounded("Head", 5, first_aid=50)
    bind(arena, yanioth, vostor)
    assert "unconscious" not in condition_names(vostor)
    hurt(arena, vostor, "Left Leg", 1)
    assert "unconscious" in condition_names(vostor)


def test_one_round_does_not_save_someone_with_no_hit_points():
    arena, yanioth, vostor = wounded("", 16, first_aid=1)
    bind(arena, yanioth, vostor)
    pass_time(arena, 12)
    assert vostor.dead


@pytest.mark.parametrize(("roll", "dice", "points"), [(50, "1D3", 3), (10, "2D3", 5), (3, "1D3+3", 6)])
def test_five_rounds_heal(roll, dice, points):
    arena, yanioth, vostor = wounded("Chest", 8, first_aid=roll, healing=points)
    five_rounds(arena, yanioth, vostor)
    assert (arena.dice.calls[-1].dice.text, vostor.damage_in("Chest")) == (dice, 8 - points)


def test_it_heals_one_wound_and_no_more_than_was_lost():
    arena, yanioth, vostor = wounded("Chest", 2, first_aid=1, healing=6)
    hurt(arena, vostor, "Chest", 1)
    five_rounds(arena, yanioth, vostor)
    assert vostor.hit_points == 15


def test_a_wound_can_be_tried_until_one_success():
    arena, yanioth, vostor = wounded("Chest", 4, first_aid=[51, 50], healing=1)
    five_rounds(arena, yanioth, vostor)
    assert treatable(vostor)
    five_rounds(arena, yanioth, vostor)
    assert (treatable(vostor), vostor.hit_points) == (None, 13)


def test_a_fumble_harms():
    arena, yanioth, vostor = wounded("Chest", 2, first_aid=98, harm=3)
    five_rounds(arena, yanioth, vostor)
    assert vostor.damage_in("Chest") == 5


def test_stopping_to_parry_costs_the_patient_two_points():
    arena, yanioth, vostor = wounded("Chest", 2)
    nurse(arena, yanioth, vostor)
    strike(arena, arena.combatants[-1], yanioth, defense="Medium Shield", attack=90, parry=90)
    assert (vostor.hit_points, yanioth.nursing) == (12, None)


def test_the_dead_are_past_it():
    _, yanioth, vostor = wounded("Head", 15)
    assert "past First Aid" in refusal(yanioth, vostor)


def test_someone_in_shock_can_tend_only_themselves():
    _, yanioth, vostor = wounded("Left Arm", 8)
    assert not refusal(vostor, vostor)
    assert "in shock" in refusal(vostor, yanioth)

"""Multimissile's copies. A hunter shoots at 75 for 1D6+1. A bandit has 11 hit points, and legs of 4 with armor 1."""

import pytest
from msgspec.structs import replace
from support.dice import FixedDice
from support.line_up import LEFT_LEG, fight
from support.spellwork import edit

from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.model.events import Checked
from strikerank.model.parts import total
from strikerank.rules.arrival import put_under
from strikerank.rules.editions import EDITIONS
from strikerank.rules.narration import story

MISS, LEFT_ARM = 90, 18


def shoot(rules="rqg", defense="none", **rolls):
    """One arrow and one copy."""
    context, hunter, bandit = fight("hunter", "bandit", 20, openings=False, rules=EDITIONS[rules])
    bow = replace(hunter.sheet.weapon["Self Bow"], rate=1)
    edit(hunter, weapons=(bow,), spirit_magic=())
    put_under(context, hunter, "Multimissile 1", item=bow.item)
    bandit.settings.defense = defense
    context.dice = FixedDice(**rolls)
    declare(context, hunter, [Intent("shoot", bandit.id, bow.name)])
    declare(context, bandit, [Intent("wait")])
    step(context)
    while context.fight.agenda:
        step(context)
    return context


@pytest.mark.parametrize(("rules", "rolls"), [("quickstart", {}), ("rqg", {}), ("rq3", {}), ("rq2", {"damage": 7})])
def test_a_critical_copy_does_not_impale(rules, rolls):
    context = shoot(rules, attack=[MISS, 1], location=LEFT_LEG, **rolls)
    assert context.combatants[1].damage_in("Left Leg") == 6 + 1


def test_a_special_copy_does_not_impale_a_shield():
    context = shoot(defense="", attack=[MISS, 10], location=LEFT_ARM, damage=5)
    assert [call.dice.text for call in context.dice.calls if call.purpose == "damage"] == ["1D6+1"]
    assert "catches" in story(context.events)


def test_a_copy_that_rolls_a_fumble_only_misses():
    assert "fumbles" not in story(shoot(attack=[MISS, 100]).events)


def test_a_copy_lands_before_the_arrow_has_felled_its_target():
    context = shoot(attack=[30, 80], location=LEFT_LEG, damage=5)
    shots = [each for each in context.events if isinstance(each, Checked) and each.purpose == "attack"]
    assert [total(each.parts) for each in shots] == [75, 75]
    assert context.combatants[1].prone

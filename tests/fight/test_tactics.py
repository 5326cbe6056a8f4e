from collections import Counter

import pytest
from support.arena import attack, fight, finish_round, hurt, melee

from strikerank.fight.agenda import declare
from strikerank.fight.tactics import suggest
from strikerank.rules.gear import drop, wear_down


def idea(arena, creature):
    return [(each.action, each.item) for each in suggest(arena, [creature])[creature.id]]


def test_attackers_spread_over_their_foes():
    arena, *creatures = fight("pregens", "rock-lizard:7", 10)
    targets = Counter(arena.fight.intents[lizard.id][0].target for lizard in creatures[5:])
    assert len(targets) == 5 and max(targets.values()) == 2


def test_a_chosen_foe_is_kept():
    arena, vasana, _, varanik = melee("vasana", "danakos varanik")
    declare(arena, vasana, [attack(varanik)])
    finish_round(arena)
    assert arena.fight.intents[vasana.id][0].target == varanik.id


def test_a_dropped_sword_is_picked_up_and_a_broken_one_replaced():
    arena, harmast, _ = melee("harmast", "danakos")
    drop(harmast, "Broadsword", -2)
    assert idea(arena, harmast) == [("attack", "Broadsword")]
    wear_down(arena, harmast, harmast.sheet.weapon["Broadsword"], 12)
    assert idea(arena, harmast) == [("attack", "Dagger")]


@pytest.mark.parametrize(
    ("name", "damage", "action"),
    [("rock-lizard", 6, "attack"), ("rock-lizard", 7, "flee"), ("varanik", 8, "surrender"), ("danakos", 12, "attack")],
)
def test_morale(name, damage, action):
    arena, _, foe = melee("vasana", name)
    hurt(arena, foe, "", damage)
    assert idea(arena, foe)[0][0] == action


def test_the_fallen_get_up():
    arena, vasana, _ = melee("vasana", "danakos")
    vasana.prone = True
    assert idea(arena, vasana) == [("stand", ""), ("attack", "Broadsword")]


@pytest.mark.parametrize(
    ("meters", "expected"), [(50, ("shoot", "Self Bow")), (2, ("attack", "Two-Handed Short Spear"))]
)
def test_an_archer_shoots_while_there_is_room(meters, expected):
    arena, hunter, _ = fight("hunter", "wolf", meters)
    assert idea(arena, hunter) == [expected]


def test_one_free_friend_goes_to_the_bleeding():
    arena, yanioth, vasana, vostor, _ = fight("yanioth vasana vostor", "danakos", 100)
    hurt(arena, vostor, "Abdomen", 10)
    assert [chain[0].action for chain in suggest(arena, [yanioth, vasana]).values()] == ["bind", "cast"]

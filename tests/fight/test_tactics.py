from collections import Counter

import pytest
from msgspec.structs import replace
from support.arena import attack, fight, finish_round, hurt, melee, set_tactics
from support.rounds import plan_of, undefended

from strikerank.fight.agenda import declare
from strikerank.fight.tactics import suggest
from strikerank.model.creature import Guard
from strikerank.rules.arrival import put_under
from strikerank.rules.blow import Blow
from strikerank.rules.defense import choose_defense
from strikerank.rules.gear import drop, wear_down
from strikerank.rules.ground import engage
from strikerank.rules.hazards import ignite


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


@pytest.mark.parametrize(("meters", "expected"), [(25, "attack Battle Axe"), (26, "Protection")])
def test_spells_are_cast_only_while_no_blow_could_be_struck(meters, expected):
    """Two half moves of 12 m close 24, and a blow reaches 1 more."""
    arena, _, varanik = fight("sorala", "varanik", meters)
    assert plan_of(arena, varanik) == [expected]


def test_a_spell_already_in_effect_is_skipped_and_so_is_one_that_would_bring_a_faint():
    arena, _, varanik = fight("sorala", "varanik", 100)
    put_under(arena, varanik, "Protection 2")
    assert plan_of(arena, varanik) == ["Bladesharp"]
    varanik.magic_spent = 10
    assert plan_of(arena, varanik) == ["attack Battle Axe"]


def test_an_adventurers_rune_points_are_left_to_the_player():
    arena, vasana, _ = fight("vasana", "danakos", 100)
    vasana.has_cast = ("Mobility",)
    assert plan_of(arena, vasana) == ["shoot Composite Bow"]


@pytest.mark.parametrize(("allowed", "expected"), [(True, "Shield"), (False, "Mobility")])
def test_others_open_with_rune_magic_if_their_sheet_allows(allowed, expected):
    arena, vasana, _ = fight("vasana", "danakos", 100)
    vasana.sheet = replace(vasana.sheet, adventurer=False)
    set_tactics(vasana, opening=("Shield 2", "Mobility"), rune_magic=allowed)
    assert plan_of(arena, vasana) == [expected]


@pytest.mark.parametrize(("meters", "expected"), [(60, "shoot Sling"), (20, "attack Broadsword")])
def test_a_swordsman_shoots_while_the_foe_closes(meters, expected):
    arena, sorala, _ = fight("sorala", "danakos", meters)
    assert plan_of(arena, sorala) == [expected]


def test_nobody_shoots_into_a_melee():
    arena, hunter, vasana, danakos = fight("hunter vasana", "danakos", 60)
    vasana.position = 59
    engage(vasana, danakos)
    assert plan_of(arena, hunter) == ["attack Two-Handed Short Spear"]


@pytest.mark.parametrize(
    ("name", "parries", "expected"),
    [("vostor", 0, "Large Shield"), ("vasana", 0, "Broadsword"), ("sorala", 0, "Broadsword"), ("sorala", 2, "dodge")],
)
def test_the_better_defense_is_chosen(name, parries, expected):
    """Sorala's sword parry of 70 is down to 30 on the third try, and her Dodge is 44."""
    arena, defender, danakos = melee(name, "danakos")
    defender.guard = Guard(parries=tuple(("Broadsword", rank) for rank in range(parries)))
    assert choose_defense(arena, Blow(danakos, defender, danakos.sheet.weapon["Broadsword"], rank=8)).key == expected


@pytest.mark.parametrize(("name", "expected"), [("yanioth", "Heal"), ("harmast", "potion healing potion")])
def test_a_friend_who_is_down_is_healed(name, expected):
    arena, healer, vostor, _ = fight(f"{name} vostor", "danakos", 100)
    hurt(arena, vostor, "Head", 5)
    assert plan_of(arena, healer) == [expected]


def test_the_foe_at_hand_comes_before_a_friend():
    arena, yanioth, vostor, _ = melee("yanioth vostor", "danakos")
    hurt(arena, vostor, "Abdomen", 10)
    assert plan_of(arena, yanioth) == ["attack Battle Axe"]


def test_someone_in_shock_heals_themselves():
    arena, _, danakos = melee("vasana", "danakos")
    hurt(arena, danakos, "Left Arm", 8)
    assert plan_of(arena, danakos) == ["Heal"]


@pytest.mark.parametrize(
    ("foes", "meters", "lost", "expected"),
    [
        ("bandit:2", None, 11, "surrender"),
        ("bandit:2", 20, 11, "flee"),
        ("bandit:2", None, 10, "attack Kopis"),
        ("bandit", None, 11, "attack Kopis"),
        ("wolf:2", None, 11, "attack Kopis"),
    ],
)
def test_the_outnumbered_give_up_at_a_third_of_their_hit_points_but_not_to_beasts(foes, meters, lost, expected):
    arena, vostor, *_ = undefended("vostor", foes, meters)
    hurt(arena, vostor, "", lost)
    assert plan_of(arena, vostor) == [expected]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"flee_at": 0.75}, "flee"),
        ({"flee_at": 0.7}, "attack Kopis"),
        ({"surrender_at": 0.75}, "surrender"),
        ({"flee_at": 0.75, "fearless": True}, "attack Kopis"),
        ({"opening": ("Befuddle",)}, "attack Kopis"),
        ({"opening": ("Befuddle",), "persists": True}, "Befuddle"),
        ({"peaceful": True}, "flee"),
    ],
)
def test_a_sheets_own_settings(settings, expected):
    arena, vostor, _ = melee("vostor", "danakos")
    set_tactics(vostor, **settings)
    hurt(arena, vostor, "", 4)
    assert plan_of(arena, vostor) == [expected]


@pytest.mark.parametrize(("prefers", "name"), [("nearest", "Yanioth"), ("weakest", "Harmast"), ("strongest", "Vostor")])
def test_a_preferred_target(prefers, name):
    arena, *_, wolf = fight("yanioth harmast vostor", "wolf", 10)
    set_tactics(wolf, prefers=prefers)
    arena.fight.intents = {}
    assert arena.name_of(suggest(arena, [wolf])[wolf.id][0].target) == name


def test_someone_on_fire_puts_it_out():
    arena, vasana, _ = melee("vasana", "danakos")
    ignite(arena, vasana, vasana.sheet.location["Chest"])
    assert plan_of(arena, vasana) == ["douse"]

"""Spells on the command line. Vasana's Broadsword is 90% and 1D8+1+1D4, and Harmast's chest has 6 points of armor."""

from collections import Counter

import pytest

SWORD = "attack vasana harmast --weapon broadsword --attack-roll 40 --location-roll 12"


@pytest.mark.parametrize(
    ("has", "chance", "damage"),
    [
        ("", 90, 13 - 6),
        ("--attacker-has 'Bladesharp 3'", 90 + 15, 13 + 3 - 6),
        ("--attacker-has fanaticism", 135, 13 - 6),
        ("--attacker-has Demoralize", 45, 13 - 6),
        ("--attacker-has 'Faceless Gaze'", 45, 13 - 6),
        ("--attacker-has Demoralize --attacker-has 'bladesharp 2'", 45 + 10, 13 + 2 - 6),
        ("--defender-has 'Protection 3'", 90, 13 - 6 - 3),
        ("--defender-has 'Shield 2'", 90, 13 - 6 - 4),
        ("--defender-has 'Shield 2' --defender-has 'Protection 1'", 90, 13 - 6 - 4 - 1),
    ],
)
def test_a_spell_changes_the_chance_or_the_damage(ask, has, chance, damage):
    blow = ask(f"{SWORD} --damage-roll 13 {has}")
    assert (blow["attack"]["chance"], blow["damage"]) == (chance, damage)


def test_strength_is_ten_more_and_a_step_of_damage_bonus(ask, run):
    # 1D8+1+1D6 reaches 15.
    blow = ask(f"{SWORD} --attacker-has Strength --damage-roll 15")
    assert (blow["attack"]["chance"], blow["damage"]) == (90 + 10, 15 - 6)
    assert "3 to 15" in run(f"{SWORD} --attacker-has Strength --damage-roll 16").err


def test_a_critical_adds_bladesharp_and_ignores_magic_armor(ask):
    has = "--attacker-has 'Bladesharp 1' --defender-has 'Protection 4'"
    assert ask(f"{SWORD.replace('roll 40', 'roll 1')} {has}")["damage"] == 13 + 1


def test_a_fanatic_cannot_parry_and_dodges_at_half(ask, run):
    blow = "attack harmast vasana --weapon broadsword --defender-has Fanaticism"
    assert ask(f"{blow} --dodge")["defense"]["chance"] == 22 / 2
    refused = run(f"{blow} --parry shield")
    assert (refused.code, "Fanaticism" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("has", "to_shield", "to_her"), [("", 12, 20 - 12 - 5), ("--defender-has 'Earth Shield'", 0, 0)]
)
def test_earth_shield_stops_everything_and_takes_nothing(ask, has, to_shield, to_her):
    rolls = "--attack-roll 10 --defense-roll 50 --damage-roll 20"
    blow = ask(f"attack harmast vasana --weapon broadsword --parry shield {rolls} {has}")
    assert (blow["parry_item_damage"], blow["damage"]) == (to_shield, to_her)


def test_the_list_has_the_booklets_spells_and_marks_ours(ask, run):
    spells = {row["name"]: row for row in ask("list spells")}
    printed = Counter(row["magic"] for row in spells.values() if not row["ours"] and row["page"] in range(19, 25))
    assert printed == {"spirit": 20, "rune": 43}
    assert [(spells[name]["cost"], spells[name]["variable"]) for name in ("Demoralize", "Heal")] == [
        (2, False),
        (1, True),
    ]
    assert spells["Disruption"]["ours"]
    assert "Bladesharp" in run("list spells").out

import pytest
from support.arena import CHEST, fight, strike


@pytest.mark.parametrize(("name", "weapon", "half"), [("yanioth", "Battle Axe", 28), ("danakos", "Broadsword", 37)])
def test_half_the_attack_rounds_the_players_way(name, weapon, half):
    arena, attacker, bandit = fight(name, "bandit")
    attacker.prone = True
    assert strike(arena, attacker, bandit, weapon, attack=90).attack.chance == half


def test_the_halving_comes_before_the_bonus_for_a_prone_foe():
    arena, vasana, danakos = fight("vasana", "danakos")
    vasana.prone = danakos.prone = True
    outcome = strike(arena, vasana, danakos, defense="Medium Shield", attack=90, parry=90)
    assert (outcome.attack.chance, outcome.defense.chance) == (45 + 20, 60)


@pytest.mark.parametrize(
    ("weapon", "prone", "most"),
    [("Broadsword", False, 13), ("Broadsword", True, 9), ("Fist", True, 7), ("Lance", False, 15)],
)
def test_the_damage_bonus_that_counts(weapon, prone, most):
    arena, vasana, danakos = fight("vasana", "danakos")
    vasana.prone = prone
    assert strike(arena, vasana, danakos, weapon, attack=1, location=CHEST).damage == most

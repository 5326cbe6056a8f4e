import pytest

from strikerank.rules.editions import DEFAULT

# The Ability Results table (p3): lowest and highest chance, last critical, last special, first fumble.
TABLE = [
    (1, 5, 1, 1, 96),
    (6, 7, 1, 1, 96),
    (8, 10, 1, 2, 96),
    (11, 12, 1, 2, 97),
    (13, 17, 1, 3, 97),
    (18, 22, 1, 4, 97),
    (23, 27, 1, 5, 97),
    (28, 29, 1, 6, 97),
    (30, 30, 2, 6, 97),
    (31, 32, 2, 6, 98),
    (33, 37, 2, 7, 98),
    (38, 42, 2, 8, 98),
    (43, 47, 2, 9, 98),
    (48, 49, 2, 10, 98),
    (50, 50, 3, 10, 98),
    (51, 52, 3, 10, 99),
    (53, 57, 3, 11, 99),
    (58, 62, 3, 12, 99),
    (63, 67, 3, 13, 99),
    (68, 69, 3, 14, 99),
    (70, 70, 4, 14, 99),
    (71, 72, 4, 14, 100),
    (73, 77, 4, 15, 100),
    (78, 82, 4, 16, 100),
    (83, 87, 4, 17, 100),
    (88, 89, 4, 18, 100),
    (90, 92, 5, 18, 100),
    (93, 95, 5, 19, 100),
    (96, 97, 5, 19, 100),
    (98, 100, 5, 20, 100),
]


@pytest.mark.parametrize(("low", "high", "critical", "special", "fumble"), TABLE)
def test_every_roll_at_every_chance(low, high, critical, special, fumble):
    for chance in range(low, high + 1):
        success = 5 if chance < 5 else 95 if chance > 95 else chance
        expected = ["critical"] * critical + ["special"] * (special - critical) + ["success"] * (success - special)
        expected += ["failure"] * (fumble - success - 1) + ["fumble"] * (101 - fumble)
        assert [DEFAULT.bands(chance).grade(roll) for roll in range(1, 101)] == expected


@pytest.mark.parametrize(
    ("chance", "roll", "result"),
    [
        (7, 2, "success"),
        (60, 60, "success"),
        (540, 95, "special"),
        (540, 96, "failure"),
        (540, 100, "fumble"),
        (120, 6, "critical"),
        (120, 24, "special"),
        (120, 25, "success"),
    ],
)
def test_edges(chance, roll, result):
    assert DEFAULT.bands(chance).grade(roll) == result


@pytest.mark.parametrize("chance", [0, -40])
def test_a_chance_modified_to_nothing_uses_the_first_row(chance):
    assert DEFAULT.bands(chance) == DEFAULT.bands(1)

"""The edges of each band in the tables of figures that follow from characteristics."""

import pytest

from strikerank.rules import attributes


@pytest.mark.parametrize(
    ("low", "high", "bonus"),
    [(2, 12, "-1D4"), (13, 24, "0"), (25, 32, "1D4"), (33, 40, "1D6"), (41, 56, "2D6"), (57, 72, "3D6")],
)
def test_damage_bonus(low, high, bonus):
    steps = (attributes.bonus_step({"STR": each - 1, "SIZ": 1}) for each in (low, high))
    assert [attributes.bonus_at(step).text for step in steps] == [bonus, bonus]


def test_strike_ranks():
    assert [attributes.siz_strike_rank({"SIZ": each}) for each in (6, 7, 14, 15, 21, 22)] == [3, 2, 2, 1, 1, 0]
    edges = (5, 6, 8, 9, 12, 13, 15, 16, 18, 19)
    assert [attributes.dex_strike_rank({"DEX": each}) for each in edges] == [5, 4, 4, 3, 3, 2, 2, 1, 1, 0]

from fractions import Fraction

import pytest

from strikerank import check_odds


# Rolls in each band of the Ability Results table (p3).
@pytest.mark.parametrize(
    ("chance", "rolls"),
    [
        (-20, (1, 0, 4, 90, 5)),
        (7, (1, 0, 6, 88, 5)),
        (50, (3, 7, 40, 47, 3)),
        (65, (3, 10, 52, 33, 2)),
        (100, (5, 15, 75, 4, 1)),
        (540, (27, 68, 0, 4, 1)),
    ],
)
def test_each_result_has_its_share_of_the_rolls(chance, rolls):
    results = ("critical", "special", "success", "failure", "fumble")
    assert check_odds(chance) == {result: Fraction(count, 100) for result, count in zip(results, rolls, strict=True)}

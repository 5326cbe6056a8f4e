from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from strikerank import BadInput, dice_odds

dice_terms = st.tuples(st.integers(-4, 4).filter(bool), st.integers(1, 12))


@settings(deadline=None)
@given(st.lists(dice_terms, min_size=1, max_size=4), st.integers(-30, 30))
def test_odds_agree_with_icepool(terms, constant):
    expected = icepool.Die([constant])
    for count, sides in terms:
        group = abs(count) @ icepool.d(sides)
        expected = expected + group if count > 0 else expected - group
    expected = expected.map(lambda total: max(0, total))

    odds = dice_odds("".join(f"{count:+}D{sides}" for count, sides in terms) + f"{constant:+}")

    assert odds.distribution == {total: Fraction(ways, expected.denominator()) for total, ways in expected.items()}
    assert (odds.min, odds.max, odds.mean) == (expected.min_outcome(), expected.max_outcome(), expected.mean())


@pytest.mark.parametrize(("dice", "total"), [("0", 0), ("7", 7), ("1D4-9", 0), ("-1D6", 0), ("1D4-1000000", 0)])
def test_a_certain_total(dice, total):
    assert dice_odds(dice).distribution == {total: 1}


@pytest.mark.parametrize("dice", ["200D101", "20D1000", "180D2+19D1000", "100D101-100D101+10000"])
def test_the_widest_dice_give_every_total(dice):
    odds = dice_odds(dice)
    assert len(odds.distribution) == odds.max - odds.min + 1


def test_many_dice_stay_exact():
    odds = dice_odds("200D6")
    assert (odds.mean, odds.distribution[1200]) == (700, Fraction(1, 6**200))


@pytest.mark.parametrize("dice", ["200D1000", "200D102", "-21D1000"])
def test_wider_dice_are_refused_with_the_limit(dice):
    with pytest.raises(BadInput, match="limit is 20,000"):
        dice_odds(dice)

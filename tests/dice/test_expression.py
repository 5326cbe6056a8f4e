import pytest

from strikerank.dice.expression import parse
from strikerank.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "text", "low", "high"),
    [
        ("1D6+2D4-2", "1D6+2D4-2", 1, 12),
        ("2d6 + 1 + 1d4", "2D6+1+1D4", 4, 17),
        ("+1d6", "1D6", 1, 6),
        ("+0d0", "0", 0, 0),
        ("0", "0", 0, 0),
        ("d20", "1D20", 1, 20),
        ("D%", "1D100", 1, 100),
        ("1D3+1D2", "1D3+1D2", 2, 5),
        ("5D6+100", "5D6+100", 105, 130),
        ("1D4–2", "1D4-2", 0, 2),
        ("1D8\u00a0−\u00a01D4", "1D8-1D4", 0, 7),
    ],
)
def test_dice_read_as_people_type_them(typed, text, low, high):
    dice = parse(typed)
    assert (dice.text, dice.minimum, dice.maximum) == (text, low, high)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "No dice"),
        ("1D", "sides is missing"),
        ("2d?", "sides is missing"),
        ("1d6+db", "'DB' is neither"),
        ("2D6 + poison", "'POISON' is neither"),
        ("3-5 (fixed)", "neither"),
        ("1/round", "neither"),
        ("1D6+", "nothing follows"),
        ("1D6 1D4", "missing before"),
        ("1D0", "from 1 to 1000 sides"),
        ("999999D6", "too many dice"),
        ("99999999", "too large"),
        ("1+" * 200, "at most 200 characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse(typed)


def test_a_line_rolled_twice_doubles_its_numbers_too():
    twice = parse("1D8+1+1D4").times(2)
    assert (twice.minimum, twice.maximum) == (6, 26)


@pytest.mark.parametrize(("whole", "half"), [("1D4", "1D2"), ("2D6", "2D3"), ("-1D4", "-1D2"), ("0", "0")])
def test_half_a_bonus(whole, half):
    assert parse(whole).halved() == parse(half)

import pytest
from support.dice import FixedDice

from strikerank.dice.asking import Answer, AskingDice, RollWanted, roll_key
from strikerank.dice.bands import Bands, d100
from strikerank.dice.expression import parse
from strikerank.dice.source import D100, Call, SeededDice

ATTACK = Call("ann", "attack", D100)


def totals(seed, text, count=2000):
    dice, call = SeededDice(seed), Call("gm", "test", parse(text))
    return [dice.roll(call).total for _ in range(count)]


def test_the_same_seed_gives_the_same_rolls_and_another_does_not():
    assert totals(1, "D%") == totals(1, "D%") != totals(-1, "D%")


@pytest.mark.parametrize(("text", "values"), [("D%", range(1, 101)), ("1D3", (1, 2, 3)), ("1D4-2", (0, 1, 2))])
def test_every_total_comes_up_and_none_is_below_zero(text, values):
    assert set(totals(1, text)) == set(values)


def test_a_hundred_shows_as_the_dice_do():
    assert [d100(5), d100(100)] == ["05", "00"]
    assert str(Bands(5, 18, 90, 100)) == "critical 01-05, special to 18, success to 90, fumble 00"


def test_answers_go_by_occurrence_and_the_rest_is_rolled():
    dice = AskingDice({roll_key("ann", "attack", 2): Answer(43)}, FixedDice(attack=7))
    assert [dice.roll(ATTACK).total, dice.roll(ATTACK).total] == [7, 43]
    assert [answer.typed for answer in dice.used.values()] == [False, True]


def test_real_dice_are_waited_for():
    with pytest.raises(RollWanted):
        AskingDice({}, FixedDice(), lambda call: True).roll(ATTACK)


def test_an_impossible_typed_roll_is_asked_again():
    with pytest.raises(RollWanted, match="cannot be 101"):
        AskingDice({roll_key("ann", "attack"): Answer(101)}, FixedDice()).roll(ATTACK)


def test_an_automatic_roll_of_other_dice_is_rolled_afresh():
    stale = {roll_key("ann", "attack"): Answer(4, dice="1D6", typed=False)}
    assert AskingDice(stale, FixedDice(attack=60)).roll(ATTACK).total == 60

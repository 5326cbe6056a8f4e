"""Who a link says is to fight."""

import pytest

from strikerank.campaign.note_duels import fighters
from strikerank.errors import BadInput

NAMES = {"y": "Ysabeau-Marie the Left-Handed", "o": "Mother Ondine Saltmarrow", "m": "Marie Redhand"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [("Ysabeau", "y"), ("Ysabeau-Marie", "y"), ("Marie", "m"), ("ondine saltmarrow and Redhand", "om")],
)
def test_any_name_will_do_and_a_first_name_comes_first(text, meant):
    assert "".join(each.id for each in fighters(text, NAMES)) == meant


def test_a_small_word_of_a_name_is_no_name():
    with pytest.raises(BadInput, match="No adventurer"):
        fighters("the", NAMES)


@pytest.mark.parametrize(("text", "meant"), [("Eowulf", "e"), ("Éowulf and Rene", "er"), ("René", "a"), ("zoe", "e")])
def test_accents_can_be_left_out_unless_they_tell_two_apart(text, meant):
    names = {"e": "Éowulf Zoë", "a": "René", "r": "Rene"}
    assert "".join(each.id for each in fighters(text, names)) == meant

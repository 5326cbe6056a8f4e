from types import SimpleNamespace

import pytest

from strikerank.web.views.cards import short_name


@pytest.mark.parametrize(
    ("name", "others", "short"),
    [
        ("Rock Lizard 3", ["Rock Lizard 1"], "Lizard 3"),
        ("Trollkin Warrior 1", ["Broo Warrior 1"], "Trollkin 1"),
        ("Dark Troll 1", ["Cave Troll 1", "Dark Elf 1"], "Dark Troll 1"),
        ("Large Earth Elemental", [], "Earth Elemental"),
        ("Large Earth Elemental", ["Small Earth Elemental"], "Large Earth"),
        ("Harvar the Grim, Sword of Humakt", [], "Harvar"),
    ],
)
def test_a_short_name_is_nobody_elses(name, others, short):
    assert short_name(name, [SimpleNamespace(name=each, hidden=False) for each in (name, *others)]) == short


def test_a_hidden_foe_changes_no_name():
    assert short_name("Trollkin Warrior 1", [SimpleNamespace(name="Broo Warrior 1", hidden=True)]) == "Warrior 1"

import pytest

from strikerank.model.creature import Creature, TableSettings
from strikerank.packs.library import our_library
from strikerank.web.views.cards import card_name, short_name


def called(name, hidden=False):
    return Creature(name, name, our_library().named("bandit"), settings=TableSettings(hidden=hidden))


@pytest.mark.parametrize(
    ("name", "others", "short"),
    [
        ("Rock Lizard 3", ["Rock Lizard 1"], "Lizard 3"),
        ("Trollkin Warrior 1", ["Broo Warrior 1"], "Trollkin 1"),
        ("Dark Troll 1", ["Cave Troll 1", "Dark Elf 1"], "Dark Troll 1"),
        ("Large Earth Elemental", [], "Earth Elemental"),
        ("Large Earth Elemental", ["Small Earth Elemental"], "Large Earth"),
        ("Harvar the Grim, Sword of Humakt", [], "Harvar"),
        ("Vasana Farnan’s Daughter of Ernaldori", [], "Vasana"),
        ("Vasana Farnan's Daughter", ["Vasana the Elder"], "Vasana Farnan's Daughter"),
        ("Harvar Ironfist of Alda-Chur", ["Harvar Ironfist of Alone"], "Harvar Alda-Chur"),
        ("Gunda Bloodaxe Hrolfsdottir", [], "Gunda Bloodaxe"),
        ("Broo Raider", ["Broo Raider 2"], "Broo Raider"),
        ("Broo Raider 2", ["Broo Raider"], "Broo Raider 2"),
        ("Large Earth Elemental 2", ["Large Earth Elemental"], "Earth Elemental 2"),
        ("Harmast Son of Hralf the Twice-Drowned", [], "Harmast"),
        ("Harmast Son of Hralf the Twice-Drowned", ["Harmast Son of Orl"], "Harmast Twice-Drowned"),
        ("The Widow of Greenstone", ["The Hermit of Greenstone"], "The Widow"),
        ("The Black Widow of Greenstone", [], "Black Widow"),
        ("Sir Ethil of Muse Roost", ["Sir Ranulf of Muse Roost"], "Sir Ethil"),
        ("Mother Ernaldesta Whitehand of Nochet", [], "Mother Ernaldesta"),
        ("Sir Ethilrist Blackhorse", [], "Sir Ethilrist"),
        ("Old King's Guard 2", [], "Guard 2"),
    ],
)
def test_a_short_name_is_nobody_elses(name, others, short):
    assert short_name(name, [called(each) for each in (name, *others)]) == short


@pytest.mark.parametrize(
    ("names", "cards"),
    [
        (
            ["Harmast Red", "Harmast Black", "Sorala Red"],
            [("Harmast", "Red"), ("Harmast", "Black"), ("Sorala Red", "")],
        ),
        (["Vasana Farnan’s Daughter", "Vasana the Elder"], [("Vasana", "Farn."), ("Vasana", "Elder")]),
        (["Harvar, Sword of Humakt", "Harvar, Sword of Humath"], [("Harvar", "Humakt"), ("Harvar", "Humath")]),
        (["Sir Ethil of Muse Roost", "Sir Ranulf of Muse Roost"], [("Sir Ethil", ""), ("Sir Ranulf", "")]),
        (["The Widow of Greenstone", "The Widow of Apple Lane"], [("The Widow", "Gree."), ("The Widow", "Apple")]),
        (["Harmast Son of Hralf", "Harmast Son of Orl"], [("Harmast", "Hralf"), ("Harmast", "Orl")]),
        (["Vasana", "Vasana the Elder", "Vasana 2"], [("Vasana", ""), ("Vasana", "Elder"), ("Vasana", "2")]),
    ],
)
def test_adventurers_with_one_first_name_differ_in_what_a_card_never_cuts(names, cards):
    party = list(map(called, names))
    for each in party:
        each.enrolled = True
    assert [card_name(each, party) for each in party] == cards


def test_an_adventurer_keeps_their_first_name():
    names = (
        "Hrolfgar Ironbeard Orlmarthsson of Greenstone",
        "Hrolfdis Ironbeard Orlmarthsdottir",
        "Old Ketha Red Hand",
    )
    party = list(map(called, names))
    for each in party:
        each.enrolled = True
    assert [short_name(name, party) for name in names] == ["Hrolfgar", "Hrolfdis", "Old Ketha"]


def test_a_hidden_foe_changes_no_name():
    assert short_name("Trollkin Warrior 1", [called("Broo Warrior 1", hidden=True)]) == "Warrior 1"


def test_the_partys_page_tells_namesakes_apart_though_one_sits_out(gm):
    gm.do("new-campaign", title="Namesakes")
    ids = gm.do("new-fight", **{"party.vasana": 1, "party.sorala": 1, "foes.wolf": 1}).creatures
    for creature, name in zip(ids, ("Harmast Baranthosson the Red", "Harmast Baranthosson the Black"), strict=False):
        gm.do("rename", creature=creature, name=name)
    gm.do("set-present", creature=ids[1], on="false")
    cards = gm.page("party").find(r"<h3 title=.*?<a [^>]*>(.*?)</a>")
    assert [each.strip() for each in cards] == ["Harmast Red", "Harmast Black"]

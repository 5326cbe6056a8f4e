"""The paper sheet's boxes, and the sheet that they spell out."""

import random

import msgspec
import pytest

from strikerank.campaign.saving import codec
from strikerank.creation.builder import METHODS, finished, surprise
from strikerank.creation.choices import Choices
from strikerank.errors import BadInput
from strikerank.formats.entries import entry_of
from strikerank.formats.paper.filling import blank, edited
from strikerank.formats.paper.form import Changes
from strikerank.packs.format import CreatureEntry
from strikerank.packs.library import our_library

LIBRARY = our_library()
FIGURES = {"STR": "16", "CON": "15", "SIZ": "14", "DEX": "17", "INT": "13", "POW": "14", "CHA": "11"}


def new(typed=(), rules="rqg"):
    return blank(Changes({"name": "Harrek"} | FIGURES | dict(typed)), LIBRARY, rules, adventurer=True)


def edit(name, typed, was=(), **how):
    sheet = LIBRARY.named(name)
    return edited(sheet, Changes(typed, dict(was)), LIBRARY, name=sheet.name, **how)


def total(sheet, name):
    return sheet.rating(sheet.skills[name])


def problems(filled):
    return {each.key for each in filled.form.problems}


@pytest.mark.parametrize("name", LIBRARY.content.creatures)
def test_an_untouched_sheet_changes_nothing(name):
    filled = edit(name, {})
    assert (codec.encode(filled.sheet), problems(filled)) == (codec.encode(LIBRARY.named(name)), set())


@pytest.mark.parametrize(
    ("method", "rules"), [(key, rules) for key, each in METHODS.items() for rules in each.editions]
)
def test_nor_does_that_of_a_built_character(method, rules):
    for seed in range(4):
        sheet = finished(surprise(Choices(method=method, rules=rules), LIBRARY, str(seed)), LIBRARY)
        assert edited(sheet, Changes(), LIBRARY, name=sheet.name).sheet == sheet


def test_blanks_follow_the_characteristics():
    # CON 15, and 1 for SIZ 13-16. STR + SIZ 30 gives 1D4. DEX 17 is SR 1, SIZ 14 is SR 2, and a broadsword 2.
    filled = new({"new-weapon/1/name": "Broadsword"})
    sheet, usual = filled.sheet, {key: each.usual for key, each in filled.form.boxes.items()}
    assert (sheet.hit_points, sheet.damage_bonus.text, sheet.location["Chest"].hit_points) == (16, "1D4", 7)
    assert (usual["hit_points"], usual["new-weapon/1/damage"], usual["new-weapon/1/strike_rank"]) == (
        "16",
        "1D8+1+1D4",
        "5",
    )
    assert sheet.ready == ("Broadsword",)


def test_typed_totals_beat_derived_ones():
    typed = {"hit_points": "19", "location/Head/hit_points": "9", "skill/Dodge": "61%", "ransom": "1,000 L"}
    typed |= {"new-weapon/1/name": "Broadsword 95", "new-weapon/1/damage": "1d8+3+1d4", "new-weapon/1/strike_rank": "4"}
    sheet = new(typed).sheet
    sword = sheet.weapon["Broadsword"]
    assert (sheet.hit_points, sheet.location["Head"].hit_points, sheet.location["Chest"].hit_points) == (19, 9, 8)
    assert (total(sheet, "Dodge"), total(sheet, "Broadsword"), sheet.ransom) == (61, 95, 1000)
    assert (sword.damage.text, sword.bonus.text, sword.strike_rank) == ("1D8+3", "1D4", 4)


def test_what_the_library_lacks_is_kept_by_name_with_a_suggestion():
    typed = {
        "new-skill-Agility/1": "Stilt Walking 35",
        "new-skill-Perception/1": "Scann 40",
        "spirit_magic": "Blaidsharp 2",
    }
    typed |= {"new-weapon/1/name": "Moon Chakram", "new-weapon/1/range": "30", "new-weapon/1/damage": "2D4"}
    typed |= {
        "new-cult/1/name": "Old Frog",
        "new-cult/1/rune_magic": "Croak of Doom",
        "new-passion/1": "Fear (Herons) 75",
    }
    filled = new(typed)
    sheet, boxes = filled.sheet, filled.form.boxes
    assert (problems(filled), total(sheet, "Stilt Walking"), sheet.passions) == (set(), 35, {"Fear (Herons)": 75})
    assert (sheet.weapon["Moon Chakram"].kind, sheet.weapon["Moon Chakram"].line.text) == ("projectile", "2D4")
    assert [each.text_then for each in boxes["new-skill-Perception/1"].hints] == ["Scan 40"]
    assert [(each.undefined, each.text_then) for each in boxes["spirit_magic"].hints] == [
        (("spirit", "Blaidsharp"), ""),
        (None, "Bladesharp 2"),
    ]
    assert (sheet.cult_names, sheet.rune_magic) == (("Old Frog",), ("Croak of Doom",))


def test_every_problem_is_at_its_own_box():
    wrong = {"name": "???", "CON": "1x", "hit_points": "0", "damage_bonus": "1D", "new-passion/1": "70"}
    wrong |= {"new-skill-Other/1": "Scan 50", "new-weapon/2/name": "dagger", "spirit_magic": "Heal 1, heal 2"}
    filled = new(wrong | {"skill/Scan": "45", "new-weapon/1/name": "Dagger", "new-item/1/stores": "5"})
    assert problems(filled) == {*wrong, "new-item/1/name"}
    with pytest.raises(BadInput, match="8 more are marked"):
        filled.check()


def test_shown_totals_stay_when_a_characteristic_changes_and_blanks_follow():
    sheet = edit("vasana", {"DEX": "19", "CON": "15"}).sheet
    assert (total(sheet, "Broadsword"), total(sheet, "Hide"), sheet.hit_points, sheet.dex_strike_rank) == (
        90,
        15,
        15,
        0,
    )
    assert sheet.weapon["Broadsword"].strike_rank == 4


def test_a_weapon_takes_its_skill_and_its_place_in_hand_to_a_new_name():
    sheet = edit("vasana", {"weapon/Broadsword/name": "Father’s Broadsword", "weapon/Lance/name": ""}).sheet
    assert (total(sheet, "Father’s Broadsword"), sheet.ready[0]) == (90, "Father’s Broadsword")
    assert not {"Broadsword", "Lance"} & {*sheet.skills, *sheet.weapon}
    assert problems(edit("vasana", {"weapon/Lance/name": ""}, standing="fighting")) == {"weapon/Lance/name"}


def test_a_list_keeps_what_play_added_and_took():
    was, typed = "Mobility, Demoralize, Glue", "Mobility, Glue, Light"
    assert edit("vasana", {"spirit_magic": typed}, {"spirit_magic": was}).sheet.spirit_magic == (
        "Mobility",
        "Light",
        "Heal 2",
    )


def test_a_spell_that_goes_is_no_longer_an_opening():
    assert edit("vasana", {"spirit_magic": "Heal 2"}).sheet.tactics.opening == ("Shield 2",)


@pytest.mark.parametrize("seed", range(40))
def test_any_sheet_that_is_accepted_can_be_stored_exported_and_opened_unchanged(seed):
    rng = random.Random(seed)
    name = rng.choice(sorted(LIBRARY.content.creatures))
    rules = rng.choice(["rqg", "rq3", "rq2"])

    def fill(typed):
        return edit(name, typed) if seed % 2 else new(typed, rules)

    typed, boxes = {}, list(fill({}).form.boxes.values())
    words = [
        "",
        "0",
        "7",
        "120",
        "1D6+1",
        "Dagger",
        "Sling",
        "Large Shield",
        "Odd Thing",
        "Scan 40",
        "Heal 2",
        "-",
        "<b>",
    ]
    for box in rng.sample(boxes, 25) + rng.sample([each for each in boxes if each.key.endswith("/name")], 4):
        trial = typed | {box.key: rng.choice([key for key, _ in box.options] or words)}
        typed = typed if fill(trial).form.problems else trial
    sheet = fill(typed).sheet
    assert edited(sheet, Changes(), LIBRARY, name=sheet.name).sheet == sheet
    entry = msgspec.convert(msgspec.to_builtins(entry_of(sheet, LIBRARY.content)), CreatureEntry)
    again = LIBRARY.sheet(entry)
    assert (again.cults, again.locations, again.passions) == (sheet.cults, sheet.locations, sheet.passions)


def test_spells_are_read_as_the_books_print_them():
    spirit = "Demoralize (2 pts.), Heal (4 pts.), Mobility (1 pt.), Bladesharp 3 points, Eelskin (2 pts.)"
    rune = "Heal Body (3), Shield (var.), Summon Air Elemental (small), River Eyes (var.)"
    filled = new({"spirit_magic": spirit, "new-cult/1/name": "Engizi", "new-cult/1/rune_magic": rune})
    assert filled.sheet.spirit_magic == ("Demoralize", "Heal 4", "Mobility", "Bladesharp 3", "Eelskin (2)")
    assert filled.sheet.cults[0].rune_magic == ("Heal Body", "Shield", "Summon Air Elemental", "River Eyes")


@pytest.mark.parametrize("rules", ["rq3", "rqg"])
@pytest.mark.parametrize("typed", ["Broadsword 75/55", "Broadsword 75% / 55%", "broadsword 75 55"])
def test_a_weapon_takes_its_attack_and_parry_after_its_name(typed, rules):
    sheet = new({"new-weapon/1/name": typed}, rules).sheet
    sword = sheet.weapon["Broadsword"]
    assert (total(sheet, sword.attack_skill), total(sheet, sword.parry_skill)) == (75, 55)


@pytest.mark.parametrize("typed", ["Ride 45 Boat 30", "Ride 45/30", "Ride (Horse) 45% 30"])
def test_two_figures_for_one_name_are_refused(typed):
    assert problems(new({"new-skill-Agility/1": typed})) == {"new-skill-Agility/1"}


@pytest.mark.parametrize("typed", ["Shield x2", "Shield ×2", "Shield×2", "Shield (x2)"])
def test_a_spell_may_be_counted_with_a_times_sign(typed):
    sheet = new({"new-cult/1/name": "Orlanth", "new-cult/1/rune_magic": typed}, "rq3").sheet
    assert sheet.cults[0].rune_magic == ("Shield 2",)


@pytest.mark.parametrize(("rules", "shown"), [("rq3", False), ("rqg", True)])
def test_spirit_damage_has_a_box_only_where_it_is_rolled(rules, shown):
    (row,) = new(rules=rules).form.rows["attributes"]
    assert ("spirit_damage" in {each.key for each in row.boxes}) == shown


def test_two_castings_of_a_two_point_spell_are_four_points():
    (cult,) = new({"new-cult/1/name": "Orlanth", "new-cult/1/rune_magic": "Mindblast x2"}, "rq3").sheet.cults
    assert (cult.rune_magic, cult.rune_points) == (("Mindblast 4",), 4)


@pytest.mark.parametrize("typed", ["All common Rune spells, Shield, Heal Wound", "common spells plus Shield"])
def test_the_common_rune_spells_can_be_listed_as_such(typed):
    filled = edit("vasana", {"cult/Orlanth/rune_magic": typed})
    # Those that the Quickstart gives to any god, and Command Cult Spirit.
    common = "Command Cult Spirit,Dismiss Magic,Divination,Extension,Find Enemy,Heal Wound,Multispell,Soul Sight"
    assert problems(filled) == set()
    assert sorted(filled.sheet.rune_magic) == sorted([*common.split(","), "Spirit Block", "Shield"])


TWO_WEAPONS = {"new-weapon/1/name": "Broadsword 75/60", "new-weapon/2/name": "Main Gauche 55/70"}


def test_an_off_hand_weapon_is_held_beside_the_first_at_the_chances_typed():
    sheet = new(TWO_WEAPONS | {"new-weapon/2/kind": "off hand"}, "rq3").sheet
    assert sheet.ready == ("Broadsword", "Main Gauche")
    assert (sheet.weapon["Main Gauche"].off_hand, sheet.weapon["Main Gauche"].kind) == (True, "melee")
    assert new(TWO_WEAPONS, "rq3").sheet.ready == ("Broadsword",)


def test_a_weapon_is_given_to_the_off_hand_later_unless_it_takes_both():
    plain = new(TWO_WEAPONS | {"new-weapon/3/name": "Greatsword 40"}, "rq3").sheet
    marked = edited(plain, Changes({"weapon/Main Gauche/kind": "off hand"}), LIBRARY, name="Harrek").sheet
    assert marked.ready == ("Broadsword", "Main Gauche")
    assert edited(marked, Changes({}), LIBRARY, name="Harrek").sheet == marked
    refused = edited(plain, Changes({"weapon/Greatsword/kind": "off hand"}), LIBRARY, name="Harrek")
    assert problems(refused) == {"weapon/Greatsword/kind"}

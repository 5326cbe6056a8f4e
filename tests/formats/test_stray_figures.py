"""Figures that stand in or beside a part of a stat block, and belong to something else."""

import pytest

from strikerank.formats.importing import read_text
from strikerank.packs.library import our_library

ODDA = "Odda\nSTR 13 CON 12 SIZ 14 INT 11 POW 10 DEX 12 CHA 9\n"
LOCATIONS = """Right Leg 01-04 01-03 3/5
Left Leg 05-08 04-06 3/5
Abdomen 09-11 07-10 4/5
Chest 12 11-15 4/6
Right Arm 13-15 16-17 2/4
Left Arm 16-18 18-19 2/4
Head 19-20 20 5/5"""


def read(text):
    (reading,) = read_text(ODDA + text, our_library(), {})
    return reading


def armor(reading):
    return [each.armor for each in reading.sheet.locations]


def arms(reading):
    return {each.name: each.skill for each in reading.entry.weapons}


def marked(reading, use):
    return [each.text for each in reading.account.marks if each.use == use]


@pytest.mark.parametrize(
    ("worn", "points", "other"),
    [
        ("2-point leather, medium shield (12 HP).", 2, "12"),
        ("2-point leather, medium shield (HP 12).", 2, "12"),
        ("2-point leather and a 12-point shield", 2, "12"),
        ("large shield (16), leather (2)", 2, "16"),
        ("2-point skin, regenerates 3 points per round.", 2, "3"),
        ("2-point skin that regenerates 3 points a round", 2, "3"),
        ("3-point scales, breathes fire for 4 points", 3, "4"),
        ("2-point leather, Protection 4 if prepared.", 2, "4"),
        ("2-point leather plus Protection 2", 2, "Protection 2"),
        ("Protection (2), leather (1)", 1, "2"),
        ("1-point skin, may wear 4-point scale", 1, "4"),
        ("1-point skin, 2-point leather", 2, "1"),
        ("None (Protection 2)", 0, "2"),
        ("None, but casts Protection 3 before a fight.", 0, "3"),
    ],
)
def test_a_figure_on_the_armor_line_may_not_be_armor(worn, points, other):
    reading = read(f"Armor: {worn}")
    assert (armor(reading), reading.sheet.hit_points) == ([points] * 7, 13)
    assert marked(reading, "armor") == ([str(points)] if points else [])
    assert [other in each for each in reading.account.unread] == [True]


def test_places_and_their_points_need_no_commas():
    assert armor(read("Armor: head 4 chest 5 legs 2")) == [2, 2, 0, 5, 0, 0, 4]


@pytest.mark.parametrize(
    "line",
    [
        "Carries a shield with 12 AP",
        "Equipment: medium shield (12 AP), rope",
        "Equipment: broadsword (HP 12)",
        "Magic Items: crystal (MP 8)",
        "Spirit Magic: Protection 2 (gives 2 points of armor)",
    ],
)
def test_the_points_of_a_thing_are_not_its_owners(line):
    reading = read(line)
    assert (armor(reading), reading.sheet.hit_points, reading.entry.magic_points) == ([0] * 7, 13, None)


@pytest.mark.parametrize(
    "companion",
    [
        "Mount: horse, Move 12, Hit Points 22",
        "War horse: Move 12, Hit Points 22, Armor 1, Kick 40% 1D8+2D6",
        "Thunderer (horse): Move 12,\nHP 22, Kick 40% 1D8",
        "War Horse\nMove 12\nHit Points 22\nArmor: 1 point skin\nKick 40% 1D8+2D6",
        "Mount: horse\nMove 12\nHit Points 22",
        "Her dog has Hit Points 6 and Move 10.",
        "Fang has Hit Points 6 and Move 10.",
        "Her shadowcat attacks with Claw 60% 1D6.",
        "wardogs (HP 8, Bite 40% 1D6)",
        "Allied spirit: INT 12, POW 16. Spirit Magic: Heal 6, Dispel Magic 4.",
        "Horse 1: Move 12, HP 22",
        "Riding animal: Move 12, HP 22",
        "Her horse is a bay. It has Move 12 and Hit Points 22.",
        "Allied spirit in her sword: INT 12, POW 16, MP 16. Spirit Magic: Heal 6",
        "Allied spirit (in sword) knows Heal 6, MP 16",
        "Fetch: POW 14, MP 14, Spirit Magic: Heal 3",
    ],
)
def test_a_companions_figures_are_not_the_creatures(companion):
    reading = read(f"Broadsword 50%\n{companion}\n\nDodge 30%")
    sheet = reading.sheet
    assert (sheet.hit_points, sheet.move, armor(reading), sheet.spirit_magic) == (13, 8, [0] * 7, ())
    assert (arms(reading), reading.entry.skills) == ({"Broadsword": 50}, {"Dodge": 30})
    # A line is read only if the mount or the spirit takes every number in it.
    whole = companion.startswith(("Mount:", "Allied spirit:", "Her horse"))
    assert reading.account.unread == ([] if whole else [" ".join(companion.split())])
    assert not whole or reading.account.mount.get("hit_points") == "22" or reading.sheet.nature.spirits


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Allied spirit: INT 12, POW 16.\nSpirit Magic: Heal 6", "Heal 6"),
        ("Mount: bison, Move 12\nHit Points 25", "Hit Points 25"),
        ("Giant beetle: Move 6, HP 22", "Giant beetle"),
        ("Armor: none normally; 4-point scale in battle", "the better counts"),
        ("Passions\nHonor 60%\nJuggle 20%", "Juggle"),
    ],
)
def test_what_could_belong_to_either_is_a_guess(text, doubt):
    assert any(doubt in each for each in read(text).account.guessed)


def test_an_animal_in_a_list_is_no_companion():
    reading = read("Ride horse: 40%\nHit Points 14\nRune Magic:\nCommand Horse (2)\nShield (1)")
    assert (reading.sheet.hit_points, len(reading.entry.rune_magic), reading.account.unread) == (14, 2, [])


@pytest.mark.parametrize(
    "long",
    ["Armor: leather on the limbs and a bronze cuirass", "Equipment: a coil of rope, three torches and a tinder box"],
)
@pytest.mark.parametrize("weapon", ["Broadsword", "broadsword", "2H Spear"])
def test_a_long_line_does_not_take_in_the_next(long, weapon):
    assert list(arms(read(f"{long}\n{weapon} 50%")).values()) == [50]


@pytest.mark.parametrize("joint", ["\n", ", "])
@pytest.mark.parametrize("above", ["Passions: Honor 60%", "Runes: Air 60%", "Languages: Heortling 60%"])
def test_skills_after_another_list_are_skills(above, joint):
    skills = read(f"{above}\n" + joint.join(["Boat 20%", "Devise 30%", "Scan 50%"])).entry.skills
    assert skills.items() >= {"Boat": 20, "Devise": 30, "Scan": 50}.items()


@pytest.mark.parametrize("last", ["Pts", "Points", "HP"])
@pytest.mark.parametrize("between", ["", "\n", "Location Melee Missile Points\n"])
def test_a_table_of_weapons_keeps_its_headings_above_the_locations(last, between):
    table = f"Weapon SR Attack% Damage Parry% {last}\nBroadsword 7 55% 1D8+1+1D4 35% 10\n"
    reading = read(table + between + LOCATIONS)
    (sword,) = reading.entry.weapons
    assert (sword.strike_rank, sword.skill, sword.parry, sword.hit_points) == (7, 55, 35, 10)
    assert (armor(reading), reading.account.unread) == ([3, 3, 4, 4, 2, 2, 5], [])


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} 50% 1D6+1D4 SR 7" for name in ("Claw x2", "Claw ×2", "Claw 2x", "2x Claw", "Claw (2)", "Claw 2")),
        *(f"Claw 50% 1D6+1D4 {aside} SR 7" for aside in ("x2", "(slash)", "ENC 2")),
        "Weapon % Damage SR\nClaw x2 50 1D6+1D4 7",
    ],
)
def test_a_count_is_not_a_strike_rank(line):
    (claw,) = read(line).entry.weapons
    assert (claw.name, claw.skill, claw.damage, claw.strike_rank, claw.hit_points) == ("Claw", 50, "1D6+1D4", 7, None)


def test_a_full_stop_ends_the_passions():
    entry = read("Passions: Honor 60%. Boat 20%").entry
    assert (entry.passions, entry.skills) == ({"Honor": 60}, {"Boat": 20})


@pytest.mark.parametrize(
    ("worn", "kit"),
    [
        ("2 pts leather", ("2 pts leather armor",)),
        ("2 pts leather on body and limbs, helm (3 pts)", ("2 pts leather on body and limbs", "helm (3 pts)")),
        ("1-point skin plus a helm (3)", ("a helm (3)",)),
        ("Lead scale and 1-point skin", ("Lead scale armor",)),
        ("hide jerkin (2)", ("hide jerkin (2)",)),
        ("4-point leathery hide", ()),
        ("head 4, chest 5", ()),
    ],
)
def test_only_armor_that_can_be_taken_off_is_kit(worn, kit):
    entry = read(f"Armor: {worn}").entry
    assert entry.kit == kit
    assert all(word.strip(",") in " ".join((*kit, entry.note)) for word in worn.split())

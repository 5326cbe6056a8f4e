"""Printed sheets, read back. Only typst's built-in fonts are used, so every machine gives the same pages."""

from dataclasses import replace as amend

import pytest
from msgspec.structs import replace
from support.pdf import pages, size_of, text_of
from support.sampled import SAMPLED

from strikerank.dice.bands import Bands
from strikerank.errors import BadInput
from strikerank.fight.muster import recruit
from strikerank.formats.paper.filling import blank
from strikerank.formats.paper.form import Changes
from strikerank.formats.pdf import MissingFont, foes_pdf, rendering, sheet_pdf, sheets_pdf
from strikerank.formats.pdf.body_diagram import body_strokes
from strikerank.formats.pdf.profile import marks
from strikerank.model.body import Location, Wound
from strikerank.model.sheet import CATEGORIES, Skill
from strikerank.model.trait import Trait
from strikerank.model.world import World
from strikerank.packs.library import our_library
from strikerank.rules.editions import DEFAULT, EDITIONS

LIBRARY = our_library()
CONTENT = LIBRARY.content
VASANA = CONTENT.creatures["vasana"]


@pytest.fixture(autouse=True)
def built_in_fonts(monkeypatch):
    monkeypatch.setattr(rendering, "SYSTEM_FONTS", False)


def foes(*names):
    return recruit(World(), LIBRARY.side(names), "foes")


def test_vasanas_sheet_has_her_printed_figures():
    """Quickstart p42, with the bands of its table of results."""
    text = text_of(sheet_pdf(VASANA, CONTENT))
    for line in (
        "Broadsword 7 1D8+1+1D4 90% 01–05 06–18 00 12",
        "Lance 6 1D10+1+3D6 70% 01–04 05–14 99–00 10",
        "12 Chest 5 5",
        "Ride (Bison) 70",
        "Air 90",
        "Hate (Lunar Empire) 90",
        "Demoralize 2 70",
        "Raw Truestone",
        "unofficial",
    ):
        assert line in text


def test_the_bands_are_the_rulesets_own():
    rules = amend(DEFAULT, bands=lambda chance: Bands(7, 33, chance, 91))
    assert "90% 01–07 08–33 91–00" in text_of(sheet_pdf(VASANA, CONTENT, rules))


def test_a_separate_parry_and_missile_table_are_printed():
    """Criticals are a twentieth of the chance, and specials a fifth."""
    text = text_of(sheet_pdf(CONTENT.creatures["hoplite"], CONTENT))
    assert "75% 01–04 05–15 00 40% 01–02 03–08 98–00" in text
    assert "12 11–15 Chest" in text


def test_every_creature_fits_two_pages_with_its_whole_body():
    """On Letter, which is the shorter."""
    for sheet in SAMPLED.values():
        printed = pages(sheet_pdf(sheet, CONTENT, paper="letter"))
        assert len(printed) <= 2, sheet.name
        names = (sheet.name, *sheet.location, *(each.name for each in sheet.weapons if not each.innate))
        assert [name for name in names if name not in printed[0]] == []
        assert sorted(each.location for each in body_strokes(sheet.locations)) == list(range(len(sheet.locations)))


@pytest.mark.parametrize("kind", ["head", "chest", "leg", "limb"])
def test_a_body_of_twenty_like_parts(kind):
    parts = tuple(Location(f"Part {n}x", kind, (n, n), (n, n), 1, 500) for n in range(1, 21))
    odd = recruit(World(), [replace(VASANA, locations=parts, hit_points=5000)], "foes")
    for document in (sheets_pdf, foes_pdf):
        text = text_of(document(odd, CONTENT, DEFAULT))
        assert [each.name for each in parts if each.name not in text] == []


def test_paper():
    assert [size_of(sheet_pdf(VASANA, CONTENT, paper=each)) for each in ("a4", "Letter")] == [(595, 842), (612, 792)]
    with pytest.raises(BadInput, match="Choose a4 or letter"):
        sheet_pdf(VASANA, CONTENT, paper="vellum")


def test_long_lists_flow_on():
    skills = {f"Lore {n}x": Skill(CATEGORIES[n % 7], 5) for n in range(300)}
    kit = tuple(f"Trinket {n}x" for n in range(200))
    printed = pages(sheet_pdf(replace(VASANA, skills=VASANA.skills | skills, kit=kit), CONTENT))
    assert [name for name in (*skills, *kit) if name not in " ".join(printed)] == []
    assert len(printed) > 2 and all("unofficial" in page for page in printed)


def test_traits_and_class():
    sheet = VASANA.but(calling="Witch", traits=(Trait("Luck", 2), Trait("Phobia", pick="spiders")))
    text = text_of(sheet_pdf(sheet, CONTENT))
    assert "Class Witch" in text and "Traits Luck 2" in text and "Phobia (spiders)" in text
    assert "Traits" not in text_of(sheet_pdf(VASANA, CONTENT))


def test_text_stays_text():
    markup = '#panic("x") *a* $b$ ] \\ <c> @d'
    sheet = VASANA.but(name=markup, kit=(markup,), description="one\x00\x1b\ntwo", passions={markup: 60})
    for document in (sheets_pdf, foes_pdf):
        assert text_of(document(recruit(World(), [sheet], "foes"), CONTENT, DEFAULT)).count(markup) >= 3
    assert "one two" in text_of(sheet_pdf(sheet, CONTENT))


@pytest.mark.parametrize("name", ["Þórr Ångström", "Ярослава", "Ἀχιλλεύς"])
def test_the_built_in_font_has_european_scripts(name):
    assert name in text_of(sheet_pdf(replace(VASANA, name=name), CONTENT))


@pytest.mark.parametrize(
    ("name", "script", "font"),
    [
        ("龍之介", "Chinese, Japanese or Korean", "Noto Sans CJK"),
        ("ᚠᚢᚦ", "Runic", "Noto Sans Runic"),
        ("அருண்", "Tamil", "Noto Sans Tamil"),
        ("Rex 🦬", "emoji", "Noto Emoji"),
    ],
)
def test_a_missing_font_is_named(name, script, font):
    with pytest.raises(MissingFont) as refusal:
        sheet_pdf(replace(VASANA, name=name), CONTENT)
    assert f"({script}), in '{name}'. Install {font}," in str(refusal.value)


def test_foes_of_a_kind_share_their_figures_and_each_has_a_row():
    (page,) = pages(foes_pdf(foes("rock-lizard:7", "danakos", "ghost"), CONTENT, DEFAULT, title="Ambush"))
    assert page.count("Bite 8 1D10+1D4 25% 01 02–05 97–00") == 1
    assert all(name in page for name in ("Ambush", "Danakos", "Ghost", *(f"Rock Lizard {n}" for n in range(1, 8))))


def test_a_horde_flows_on_under_repeated_headings():
    printed = pages(foes_pdf(foes("bandit:100"), CONTENT, DEFAULT))
    assert len(printed) > 1 and all("Abdomen" in page for page in printed)
    assert "Bandit 1 " in printed[0] and "Bandit 100" in printed[-1]


def test_wounds_come_ticked():
    (vasana,) = foes("vasana")
    vasana.wounds = (Wound(1, "Chest", 2, 0), Wound(2, "Right Arm", 5, 0))
    assert (marks(vasana)["damage"], marks(vasana)["wounds"]) == (7, [0, 0, 0, 2, 5, 0, 0])
    # The arm has three boxes.
    assert "Right Arm 5 3 +2" in text_of(sheets_pdf([vasana], CONTENT, DEFAULT))


def test_wear_and_spent_missiles_are_printed_and_set_a_foe_apart():
    fresh, worn = recruit(World(), [VASANA, VASANA], "foes")
    worn.gear.wear, worn.gear.shots = {"Broadsword": 5, "Medium Shield": 12}, {"Composite Bow": 3}
    sheet = text_of(sheets_pdf([worn], CONTENT, DEFAULT))
    assert all(each in sheet for each in ("7 slash, 12 HP when new", "0 broken", "×17", "HEALING RATE 2"))
    foes = text_of(foes_pdf([fresh, worn], CONTENT, DEFAULT))
    assert (foes.count("Broadsword"), foes.count("when new")) == (2, 1)


def test_a_weapon_that_is_too_much_for_its_bearer_shows_the_skill_itself():
    """A greatsword needs DEX 13, so DEX 11 costs 10. Experience is still rolled against 80 and 60."""
    typed = {"name": "Harrek", "STR": "17", "DEX": "11", "new-weapon/1/name": "Greatsword 80/60"}
    sheet = blank(Changes(typed), LIBRARY, "rq3", adventurer=True).sheet
    text = text_of(sheet_pdf(sheet, CONTENT, EDITIONS["rq3"]))
    assert "70% 01–04" in text
    assert "skill (80/60)" in text

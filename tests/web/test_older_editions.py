"""Pages use the words and offer the rolls of the edition."""

from support.bout import bout

from strikerank.formats.paper.filling import blank
from strikerank.formats.paper.form import Changes
from strikerank.formats.sheet_contents import untrained_skills
from strikerank.packs.library import our_library
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.defense import defenses


def paper(rules, typed=None):
    return blank(Changes(typed or {}), our_library(), rules, adventurer=True)


def test_runequest_2s_paper_sheet_has_no_boxes_for_runes_or_later_skills():
    keys = {"rune/Air", "skill/Dodge", "skill/Scan", "skill/Spot Hidden", "skill/First Aid"}
    assert keys & paper("rq2").form.boxes.keys() == {"skill/Spot Hidden", "skill/First Aid"}
    assert keys - paper("rqg").form.boxes.keys() == {"skill/Spot Hidden"}


def test_they_are_kept_if_typed_all_the_same():
    sheet = paper("rq2", {"rune/Air": "60", "skill/Scan": "50", "new-skill-Agility/1": "Dodge 40"}).sheet
    assert (sheet.runes, [sheet.rating(sheet.skills[name]) for name in ("Scan", "Dodge")]) == ({"Air": 60}, [50, 40])


def test_runequest_2_offers_no_dodge():
    context, one, other = bout("rq2")
    blow = Blow(one, other, one.sheet.weapon[one.gear.main_hand])
    assert {each.kind for each in defenses(context, blow)} == {"parry", "none"}


def test_runequest_3_has_divine_points(gm):
    gm.do("new-campaign", title="Divine")
    gm.do("set-edition", rules="rq3")
    page = gm.page("party", "new").html
    assert ("Divine points" in page, "Rune points" in page) == (True, False)


def test_an_untrained_skill_that_stands_for_two_core_skills_is_listed_once():
    context, one, _ = bout("rq3")
    one.sheet = paper("rq3", {"name": "Harrek"}).sheet
    names = untrained_skills(context, one)
    assert (names.count("Evaluate"), names.count("Orate")) == (1, 1)

"""Vasana has 20 L, POW 14, 3 Rune points, Worship (Orlanth) 35 and Orate 45. Yanioth has 640 L."""

import pytest
from msgspec.structs import replace
from support.paper import on_paper

from strikerank.campaign.commands.almanac import SetCalendar, SetDate
from strikerank.campaign.commands.care import PassTime
from strikerank.campaign.commands.downtime import GiveCheck, RollGains, Study
from strikerank.campaign.commands.edits import SetCondition
from strikerank.campaign.commands.library import DeleteEntry, SaveEntry
from strikerank.campaign.commands.lineup import EndFight, NewFight
from strikerank.campaign.commands.own_downtime import OpenDowntime, RollOwnGains
from strikerank.campaign.commands.roster import Enroll
from strikerank.campaign.commands.settings import SetEdition
from strikerank.campaign.commands.year import (
    FinishChecklist,
    PlanChecklist,
    RestToChecklist,
    ReturnChecklist,
    SendChecklist,
    SetChecklist,
    SetTableStep,
    SkipChecklist,
)
from strikerank.campaign.real_dice import Replies, RollAsked
from strikerank.campaign.saving.migrations.to_format_2 import MIGRATION
from strikerank.campaign.year import checklist_for, due, outcome
from strikerank.dice.source import Roll
from strikerank.errors import BadInput, StrikerankError
from strikerank.formats.sheet_contents import background
from strikerank.model.sheet import Membership
from strikerank.model.trait import Trait
from strikerank.rules.editions import EDITIONS
from strikerank.web.views.year import AdventurerPart

SEA, FIRE, SACRED = "gloranthan-1625-1", "gloranthan-1625-2", "gloranthan-1625"


class Scripted:
    """By the end of a roll's purpose. Any other die shows its highest face."""

    def __init__(self, rolls):
        self.rolls, self.calls = rolls, []

    def roll(self, call):
        self.calls.append(call)
        given = next((each for end, each in self.rolls.items() if call.purpose.endswith(end)), call.dice.maximum)
        return Roll(given.pop(0) if isinstance(given, list) else given)


@pytest.fixture
def rolling(monkeypatch):
    def fix(rolls=None):
        dice = Scripted(rolls or {})
        monkeypatch.setattr("strikerank.campaign.open_campaign.SeededDice", lambda seed: dice)
        return dice

    return fix


def titles(game):
    return [each.title for each in due(game.table.context())]


def skill(game, name, who="Vasana"):
    return game[who].sheet.rating(game[who].sheet.skills[name])


def plan(game, **choices):
    game.do(PlanChecklist(game["Vasana"].id, **choices))


def sacred_time(game, *steps):
    game.do(SetDate(1625, 6, 1, 1))
    game.do(SetChecklist("year", steps))
    game.do(RestToChecklist(SACRED))


@pytest.fixture
def sea(camp):
    camp.do(RestToChecklist(SEA))
    return camp


def test_time_passing_skips_none(camp):
    camp.do(PassTime(55, "day"))
    assert titles(camp) == []
    assert "6 checklists, from End of Sea Season, 1625" in camp.told(PassTime(239, "day"))
    seasons = [f"End of {each} Season, 1625" for each in ("Sea", "Fire", "Earth", "Dark", "Storm")]
    assert titles(camp) == [*seasons, "Sacred Time, 1625"]
    camp.do(SkipChecklist(SEA))
    assert len(titles(camp)) == 5
    camp.do(SkipChecklist(FIRE, every=True))
    assert titles(camp) == []


def test_the_plain_calendar_ends_its_year_after_winter(camp):
    camp.do(SetCalendar("plain"))
    camp.do(PassTime(364, "day"))
    assert titles(camp)[2:] == ["End of Autumn, 1", "End of Winter, 1", "Year’s end, 1"]


def test_renaming_the_date_neither_adds_nor_loses_one(sea):
    sea.do(SetDate(1700, 3, 1, 1))
    sea.do(SetCalendar("plain"))
    assert titles(sea) == ["End of Sea Season, 1625"]


def test_a_season_is_done_once_and_in_order(sea):
    with pytest.raises(StrikerankError, match="passed already"):
        sea.do(RestToChecklist(SEA))
    with pytest.raises(StrikerankError, match="not due"):
        sea.do(FinishChecklist(FIRE))
    sea.do(RestToChecklist(FIRE))
    with pytest.raises(BadInput, match="Sea Season, 1625 comes first"):
        sea.do(FinishChecklist(FIRE))
    sea.do(FinishChecklist(SEA))
    with pytest.raises(StrikerankError, match="done already"):
        sea.do(FinishChecklist(SEA))
    sea.do(SetDate(1625, 1, 8, 7))
    sea.do(PassTime(1, "day"))
    assert titles(sea) == ["End of Fire Season, 1625"]


def test_a_season_and_its_one_undo(camp, rolling):
    vasana = camp["Vasana"].id
    camp.do(GiveCheck(vasana, "POW"))
    camp.do(Study(vasana, "Dodge", price=0))
    camp.do(RestToChecklist(SEA))
    plan(camp, picks=("Orate", "Battle", "Orate"), course="Dance", way="research")
    rolling({"Battle experience roll": 1, "Orate experience gain": 4, "POW experience roll": 35, "training gain": 3})
    before = camp.copy_of_state()
    camp.do(FinishChecklist(SEA))
    camp.reopen()
    assert [skill(camp, each) for each in ("Orate", "Battle", "Dodge")] == [45 + 4, 65, 22 + 2]
    assert (camp["Vasana"].sheet.characteristics["POW"], camp["Vasana"].experience.checks) == (14 + 2, ())
    assert [each.subject for each in camp["Vasana"].experience.courses] == ["Dance"]
    (note,) = camp.state.notes.values()
    assert (note.title, note.shared) == ("End of Sea Season, 1625", True)
    assert "Orate from 45 to 49" in note.text and "Yanioth" in note.text
    camp.table.undo()
    assert camp.state == before


def test_each_of_a_backlog_is_a_new_chance_but_a_rise_in_between_must_wait(camp, rolling):
    camp.do(PassTime(3 * 56, "day"))
    plan(camp, picks=("Orate",), gains="fixed")
    rolling()
    camp.do(FinishChecklist(SEA))
    camp.do(FinishChecklist(FIRE))
    assert skill(camp, "Orate") == 45 + 3 + 3
    camp.do(PassTime(1, "day"))
    camp.do(GiveCheck(camp["Vasana"].id, "Orate"))
    camp.do(RollGains({f"{camp['Vasana'].id}/Orate/experience": "fixed"}))
    camp.do(FinishChecklist("gloranthan-1625-3"))
    assert (skill(camp, "Orate"), camp["Vasana"].experience.checks) == (54, ("Orate",))


def test_worship_in_each_cult_with_what_can_be_spared(camp, rolling):
    vasana = camp["Vasana"]
    vasana.sheet = vasana.sheet.but(cults=(*vasana.sheet.cults, Membership("Humakt", "initiate", rune_points=2)))
    vasana.magic.pools_spent = {0: 3, 1: 2}
    sacred_time(camp, "worship", "devotion")
    plan(camp, magic_points={"0": "2", "1": "50"}, lunars={"0": "45"})
    dice = rolling({"Worship": 95, "(Humakt)": 100})
    camp.do(FinishChecklist(SACRED))
    vasana = camp["Vasana"]
    assert next(each.chance for each in dice.calls if each.roller == vasana.id) == 35 + 30 + 20 + 10
    assert (vasana.magic.pools_spent, vasana.magic_points, vasana.sheet.lunars) == ({1: 2}, 1, 0)
    assert "POW" in vasana.experience.checks


@pytest.mark.parametrize(("roll", "earned"), [(1, 200), (9, 150), (45, 100), (46, 50), (100, 0)])
def test_income_and_the_cost_of_living(camp, rolling, roll, earned):
    sacred_time(camp, "income", "living")
    plan(camp, trade="Orate", income="100")
    rolling({"Orate": roll})
    told = camp.told(FinishChecklist(SACRED))
    assert (camp["Vasana"].sheet.lunars, camp["Yanioth"].sheet.lunars) == (max(0, 20 + earned - 60), 640)
    assert ("40 L short" in told) == (not earned)
    assert background(camp["Vasana"].sheet)["Income"] == "100 L a year"


@pytest.mark.parametrize(("age", "traits", "left"), [(38, 0, (16, 12)), (39, 0, (15, 11)), (39, 1, (15, 12))])
def test_age(camp, rolling, age, traits, left):
    longevity = (Trait("Longevity", feature="longevity"),)
    camp["Vasana"].sheet = camp["Vasana"].sheet.but(traits=longevity[:traits])
    sacred_time(camp, "age")
    plan(camp, age=str(age))
    rolling({"aging": [3, 9], "what ages": [2, 9, 3]})
    camp.do(FinishChecklist(SACRED))
    assert tuple(camp["Vasana"].sheet.characteristics[each] for each in ("STR", "CON")) == left
    assert camp["Vasana"].sheet.background.age == age + 1


def test_the_gms_steps_and_figures_are_kept(sea, rolling):
    sea.do(SetChecklist("season", ("checks",), {"picks": "1", "holy-day": "20"}))
    assert sea.state.year.figures == {"season/picks": 1}
    plan(sea, picks=("Orate", "Battle"))
    sea.do(FinishChecklist(SEA))
    sea.reopen()
    assert (sea["Vasana"].experience.checks, checklist_for(sea.table.context(), "season").steps) == (
        ("Orate",),
        {"checks"},
    )
    with pytest.raises(BadInput, match="Skills to pick” must be a whole number from 0 to 12"):
        sea.do(SetChecklist("season", (), {"picks": "-1"}))
    sea.do(SetChecklist("season", (), {"picks": ""}))
    sea.do(RestToChecklist(FIRE))
    assert (sea.state.year.figures, titles(sea)) == ({}, [])


def test_steps_on_the_gms_own_tables(sea, rolling):
    sea.do(SaveEntry("tables", {"name": "Harvest", "rows": "Blight\nPlenty"}))
    sea.do(SaveEntry("tables", {"name": "Omens", "rows": "A crow\nA traitor"}))
    sea.do(SetTableStep("season", "harvest"))
    sea.do(SetTableStep("season", "Omens", each=True, secret=True))
    with pytest.raises(BadInput, match="checklist"):
        sea.do(DeleteEntry("tables", "harvest"))
    sea.do(SaveEntry("tables", {"name": "Crops", "rows": "Blight\nPlenty"}, "harvest"))
    rolling()
    told = sea.told(FinishChecklist(SEA))
    assert (told.count("Crops, 2: Plenty"), told.count("A traitor")) == (1, 2)
    heard = repr(list(sea.table.journal(heard=True)))
    for text in (heard, *(note.text for note in sea.state.notes.values())):
        assert "Plenty" in text and "traitor" not in text and "Omens" not in text


def test_the_dead_the_absent_and_the_newly_joined(sea, rolling):
    sea.do(Enroll("sorala"))
    sea.do(Enroll("harmast"))
    sea.do(PlanChecklist(sea["Harmast"].id, sits_out=True))
    sea.do(SetCondition(sea["Yanioth"].id, "dead", True))
    with pytest.raises(BadInput, match="is dead"):
        sea.do(PlanChecklist(sea["Yanioth"].id, age="3"))
    dice = rolling()
    sea.do(FinishChecklist(SEA))
    assert {each.roller for each in dice.calls} == {sea["Vasana"].id, sea["Sorala"].id}
    assert not sea.state.year.plans[sea["Harmast"].id].sits_out


def test_a_course_that_cannot_be_paid_for_holds_nobody_up(sea):
    plan(sea, course="STR")
    assert "cannot begin training in STR. That costs 500 L" in sea.told(FinishChecklist(SEA))
    assert (sea["Vasana"].sheet.lunars, titles(sea)) == (20, [])


def test_a_lore_cannot_be_picked(sea):
    with pytest.raises(BadInput, match="cannot have an occupation or cult check"):
        plan(sea, picks=("Cult Lore (Orlanth)",))


def test_a_players_real_dice_stand_through_a_fight(sea, rolling):
    vasana = sea["Vasana"].id
    send = SendChecklist(vasana, ("Orate",), occasion=SEA, real=True)
    with pytest.raises(BadInput, match="not opened"):
        sea.do(send)
    sea.do(OpenDowntime())
    answers = {}
    for purpose, roll in (("Worship", "90"), ("Orate experience roll", "99"), ("Orate experience gain", "2")):
        with pytest.raises(RollAsked) as asked:
            sea.table.do(send, replies=Replies(answers))
        assert asked.value.call.purpose == purpose
        answers[asked.value.token] = roll
    sea.table.do(send, replies=Replies(answers))
    assert "Orate from 45 to 47" in outcome(sea.table.context(), vasana, "season") and skill(sea, "Orate") == 45
    with pytest.raises(BadInput, match="already"):
        sea.do(send)
    with pytest.raises(BadInput, match="on the checklist"):
        sea.do(RollOwnGains(creature=vasana))

    sea.do(NewFight({"vasana": 1}, {"bandit": 1}))
    with pytest.raises(BadInput, match="A fight is going on"):
        sea.do(FinishChecklist(SEA))
    sea.do(EndFight())
    sea.do(GiveCheck(vasana, "Battle"))
    assert "rolled when the GM finishes" in outcome(sea.table.context(), vasana, "season")
    rolling()
    sea.do(FinishChecklist(SEA))
    assert (skill(sea, "Orate"), skill(sea, "Battle"), sea.state.year.rolled) == (47, 71, {})
    sea.table.undo()
    sea.do(ReturnChecklist(vasana))
    sea.do(FinishChecklist(SEA))
    assert skill(sea, "Orate") == 51


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_year_under_every_edition(camp, rolling, rules):
    camp.do(SetEdition(rules))
    camp.do(PassTime(294, "day"))
    plan(camp, picks=("Orate",), gains="fixed")
    rolling()
    for occasion in due(camp.table.context()):
        camp.do(FinishChecklist(occasion.key))
    assert skill(camp, "Orate") == (45 if rules in ("rq2", "rq3") else 45 + 5 * 3)
    assert (len(camp.state.notes), titles(camp)) == (6, [])


def test_nothing_is_due_for_the_seasons_of_a_first_format_campaign():
    assert MIGRATION.each["state"]({"world": {"clock": 26_000_000}})["year"] == {"since": 26_000_000}


@pytest.mark.parametrize(("occupation", "asked"), [("Warrior", True), ("", True), ("soldier", False)])
def test_the_checklist_asks_for_picks_where_it_knows_no_occupation(camp, occupation, asked):
    camp.do(RestToChecklist(SEA))
    context = camp.table.context()
    vasana = context.creature(camp["Vasana"].id).copy()
    vasana.sheet = vasana.sheet.but(background=replace(vasana.sheet.background, occupation=occupation), cults=())
    assert AdventurerPart(context, context.game(), vasana, due(context)[0]).must_pick is asked


def test_points_lost_to_age_are_told_together(camp, rolling):
    sacred_time(camp, "age")
    plan(camp, age="39")
    rolling({"aging": [2], "what ages": [2, 2, 3, 1]})
    assert "loses 3 STR and 1 CON to age" in camp.told(FinishChecklist(SACRED))


def test_a_sacrifice_on_a_day_that_has_gone_has_been_regained(camp, rolling):
    camp["Vasana"].sheet = camp["Vasana"].sheet.but(items=())
    camp.do(SetChecklist("season", ("worship",)))
    camp.do(PassTime(3 * 56, "day"))
    plan(camp, magic_points={"0": "10"})
    camp["Vasana"].magic.points_spent = 2
    dice, left = rolling(), []
    for season in (1, 2, 3):
        camp.do(FinishChecklist(f"gloranthan-1625-{season}"))
        left.append(camp["Vasana"].magic_points)
    worship = [each.chance for each in dice.calls if (each.roller, each.purpose) == (camp["Vasana"].id, "Worship")]
    assert (left, worship) == ([12, 12, 2], [35 + 20 + 100] * 3)


def test_cults_share_the_magic_points_of_a_day_that_has_gone(camp, rolling):
    vasana = camp["Vasana"]
    vasana.sheet = vasana.sheet.but(cults=(*vasana.sheet.cults, Membership("Humakt", "initiate")), items=())
    camp.do(PassTime(60, "day"))
    plan(camp, magic_points={"0": "10", "1": "10"})
    told = camp.told(FinishChecklist(SEA))
    assert "gives Orlanth 10 magic points" in told and "gives Humakt 3 magic points" in told


def test_no_sacrifice_is_taken_for_a_worship_that_can_win_nothing(camp, rolling):
    """RuneQuest 3's divine spells do not come back by worship. At the year's end it can still earn a POW check."""
    camp.do(SetEdition("rq3"))
    camp.do(Enroll("hoplite"))
    hoplite = camp["Hoplite"].id
    camp.do(on_paper(hoplite, {"lunars": 100}))
    camp.do(RestToChecklist(SEA))
    camp.do(PlanChecklist(hoplite, lunars={"0": "40"}))
    context = camp.table.context()
    assert AdventurerPart(context, context.game(), context.creature(hoplite), due(context)[0]).cults == []
    rolling()
    camp.do(FinishChecklist(SEA))
    assert camp["Hoplite"].sheet.lunars == 100
    sacred_time(camp, "worship", "devotion")
    camp.do(FinishChecklist(SACRED))
    assert camp["Hoplite"].sheet.lunars == 60


def test_a_cults_skills_are_suggested_though_the_sheet_does_not_list_them(camp):
    """Chalana Arroy teaches First Aid, Treat Disease and Treat Poison."""
    camp.do(RestToChecklist(SEA))
    context = camp.table.context()
    vasana = context.creature(camp["Vasana"].id).copy()
    vasana.sheet = vasana.sheet.but(cults=(replace(vasana.sheet.cults[0], cult="Chalana Arroy"),), skills={})
    suggested = AdventurerPart(context, context.game(), vasana, due(context)[0]).suggested
    assert {"First Aid", "Treat Disease", "Treat Poison"} <= set(suggested)

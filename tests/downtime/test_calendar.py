import pytest
from msgspec.structs import replace

from strikerank.campaign.commands.almanac import KeepHolyDay, SetCalendar, SetDate, SetHolyDay, holy_today
from strikerank.campaign.commands.care import PassTime
from strikerank.campaign.commands.roster import Enroll
from strikerank.downtime.calendar import CALENDARS, calendar_of, days_to_holy_day, today
from strikerank.errors import BadInput, Refused
from strikerank.model.growth import HolyDay


def date(game):
    return calendar_of(game.state.world).written(today(game.state.world))


def wait(game, cult):
    return days_to_holy_day(game.table.context().content, game.state.world, cult)


@pytest.mark.parametrize(
    ("calendar", "days", "written"),
    [
        ("gloranthan", 55, "Godsday, Truth Week, Sea Season, 1625"),
        ("gloranthan", 56, "Freezeday, Disorder Week, Fire Season, 1625"),
        ("gloranthan", 287, "Freezeday, Fate Week, Sacred Time, 1625"),
        ("gloranthan", 294, "Freezeday, Disorder Week, Sea Season, 1626"),
        ("plain", 92, "Tuesday, Week 1, Summer, 1"),
        ("plain", 364, "Monday, Week 1, Spring, 2"),
    ],
)
def test_dates(camp, calendar, days, written):
    camp.do(SetCalendar(calendar))
    camp.do(PassTime(days, "day"))
    assert date(camp) == written


@pytest.mark.parametrize("calendar", CALENDARS.values())
def test_every_day_has_its_own_date(calendar):
    assert all(calendar.number(calendar.date(number)) == number for number in range(800))


def test_setting_the_date_passes_no_time(camp):
    camp.do(PassTime(3, "day"))
    clock = camp.state.world.clock
    camp.do(SetDate(1621, 5, 6, 4))
    camp.reopen()
    assert (date(camp), camp.state.world.clock) == ("Windsday, Movement Week, Storm Season, 1621", clock)
    with pytest.raises(BadInput, match="no such week"):
        camp.do(SetDate(1621, 6, 3, 1))


def test_holy_days_can_be_changed_and_changed_back(camp):
    assert wait(camp, "Orlanth") == 38
    camp.do(SetHolyDay("Orlanth", 4, 6, on=False))
    assert wait(camp, "Orlanth") is None
    camp.do(SetHolyDay("Orlanth", 4))
    assert wait(camp, "Orlanth") == 3
    camp.table.undo()
    camp.table.undo()
    assert wait(camp, "Orlanth") == 38


def test_sacred_time_has_no_disorder_week(camp):
    camp.do(SetDate(1625, 6, 1, 1))
    assert wait(camp, "Seven Mothers") == 14 + 5


@pytest.mark.parametrize(("roll", "points"), [("05", 3), ("99", 1)])
def test_worship_on_the_day_brings_rune_points_back(camp, roll, points):
    camp["Vasana"].magic.pools_spent = camp["Yanioth"].magic.pools_spent = {0: 2}
    with pytest.raises(Refused, match="not holy to Orlanth"):
        camp.do(KeepHolyDay("Orlanth"))
    camp.do(PassTime(38, "day"))
    camp.do(KeepHolyDay("Orlanth", {camp["Vasana"].id: roll}))
    assert (camp["Vasana"].rune_points, camp["Yanioth"].magic.runes_spent, wait(camp, "Orlanth")) == (points, 2, 55)


@pytest.mark.parametrize(
    ("holy", "described", "in_a_year"),
    [
        (HolyDay(4), "Windsday, every week", 42),
        (HolyDay(1, 1), "Freezeday, Disorder Week, every season", 5),
        (HolyDay(7, 8, 5), "Godsday, Truth Week, Storm Season", 1),
        (HolyDay(2, 0, 6), "Waterday, every week, Sacred Time", 2),
        (HolyDay(2, 2, 6), "Waterday, Fate Week, Sacred Time", 1),
        (HolyDay(1, 13), "a day of the other calendar", 0),
        (HolyDay(1, 0, 7), "a day of the other calendar", 0),
    ],
)
def test_how_often_a_holy_day_comes(holy, described, in_a_year):
    calendar = CALENDARS["gloranthan"]
    assert (calendar.describe(holy), sum(calendar.is_holy(day, (holy,)) for day in range(294))) == (
        described,
        in_a_year,
    )


def test_a_cult_that_no_pack_has_keeps_the_last_day_of_each_season(camp):
    assert wait(camp, "The Nameless One") == 55


@pytest.mark.parametrize("named", ["", "Orlanth"])
def test_cults_that_share_a_holy_day_all_keep_it(camp, named):
    for cult in ("Orlanth", "Ernalda"):
        camp.do(SetHolyDay(cult, 1))
    camp.do(Enroll("sorala"))
    camp.do(SetHolyDay("Lhankor Mhy", 2))
    for name in ("Vasana", "Yanioth", "Sorala"):
        camp[name].magic.pools_spent = {0: 2}
    before = today(camp.state.world)
    camp.do(KeepHolyDay(named, {camp["Vasana"].id: "30", camp["Yanioth"].id: "30"}))
    assert [camp[name].magic.runes_spent for name in ("Vasana", "Yanioth", "Sorala")] == [0, 0, 2]
    assert today(camp.state.world) == before + 1
    with pytest.raises(BadInput, match="another day"):  # a second click does not use up the next cult's day
        camp.do(KeepHolyDay(rolls={camp["Vasana"].id: "30"}))


@pytest.mark.parametrize(("days", "holy"), [(38, True), (55, False)])
def test_a_subcult_worships_on_its_gods_holy_day_and_on_no_other(camp, days, holy):
    vasana = camp["Vasana"]
    vasana.sheet = replace(vasana.sheet, cults=(replace(vasana.sheet.membership, cult="Orlanth Adventurous"),))
    vasana.magic.pools_spent = {0: 2}
    camp.do(PassTime(days, "day"))
    assert [each.creature.name for each in holy_today(camp.table.context())] == (["Vasana"] if holy else [])

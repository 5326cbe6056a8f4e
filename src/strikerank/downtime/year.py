"""What a campaign keeps of its year: the checklists that are due, the GM's version of them, and people's choices."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from strikerank.dice.asking import Answer
from strikerank.downtime.calendar import Calendar, calendar_of, today
from strikerank.model.growth import Way
from strikerank.model.world import DAY, World

Ending = Literal["season", "year"]
YEARS_KEPT = 10  # of checklists that nobody has done or skipped


class Occasion(Struct, frozen=True, forbid_unknown_fields=True):
    """The end of one season or year."""

    key: str
    ending: Ending
    title: str


class TableStep(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A step of the GM's own, which rolls on a table of the library."""

    ending: Ending
    table: str
    each: bool = False  # once for each adventurer, and not once for them all
    secret: bool = False


class Plan(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What has been chosen for one adventurer. All but the course and `sits_out` are kept for next time."""

    picks: tuple[str, ...] | None = None  # for occupation and cult checks, if not the suggested ones
    magic_points: dict[int, int] = {}  # sacrificed, by the cult's index on the sheet
    lunars: dict[int, int] = {}  # likewise
    fixed_gains: bool = False
    course: str = ""
    way: Way = "training"
    sits_out: bool = False
    trade: str | None = None  # the skill that is rolled for income, if not its occupation's. Blank for no roll
    cost: int | None = None  # of living, if not the checklist's figure


class Year(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    since: int = 0  # on the world's clock. What ended before this is in `waiting`, or has been dealt with
    waiting: tuple[Occasion, ...] = ()
    done: tuple[str, ...] = ()  # by key, in case the date is set back
    done_at: int = -1  # when the last was finished
    summary: str = ""  # the id of its note in the journal
    steps: dict[str, bool] = {}  # those that the GM has switched, as "season/worship"
    figures: dict[str, int] = {}  # those that the GM has changed, likewise
    tables: tuple[TableStep, ...] = ()
    plans: dict[str, Plan] = {}  # by creature
    rolled: dict[str, dict[str, Answer]] = {}  # by creature, the dice that a player has sent for the first that is due


def endings(world: World, after: int, until: int) -> Iterator[tuple[int, Occasion]]:
    """Each that falls after one day and by another, with the first day that follows it."""
    calendar = calendar_of(world)
    for year in range(after // calendar.length, until // calendar.length + 1):
        for day, occasion in _of_a_year(calendar, world.almanac.calendar, year):
            if after < day <= until:
                yield day, occasion


def _of_a_year(calendar: Calendar, name: str, year: int) -> Iterator[tuple[int, Occasion]]:
    """A calendar whose last season is a short one, as Sacred Time is, ends its year with that."""
    first, last = year * calendar.length, "Year’s end"
    ends = accumulate(7 * len(weeks) for weeks in calendar.seasons.values())
    for number, (season, end) in enumerate(zip(calendar.seasons, ends, strict=True), 1):
        if calendar.weeks(number) == calendar.weeks(0):
            yield first + end, Occasion(f"{name}-{year}-{number}", "season", f"End of {season}, {year}")
        else:
            last = season
    yield first + calendar.length, Occasion(f"{name}-{year}", "year", f"{last}, {year}")


def unsettled(year: Year, world: World) -> list[Occasion]:
    """Those that have come and have been neither done nor skipped, oldest first."""
    now, length = today(world), calendar_of(world).length
    days = min(max(0, world.clock // DAY - year.since // DAY), YEARS_KEPT * length)
    come = (*year.waiting, *(each for _, each in endings(world, now - days, now)))
    return list({each.key: each for each in come if each.key not in year.done}.values())


def ends_today(occasion: Occasion, world: World) -> bool:
    now = today(world)
    return any(each.key == occasion.key for _, each in endings(world, now - 1, now))


def next_ending(world: World) -> tuple[int, Occasion]:
    """With the days until it comes."""
    now = today(world)
    day, occasion = next(endings(world, now, now + calendar_of(world).length))
    return day - now, occasion

"""The calendar, holy days, and worship on them."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from strikerank.campaign.commands.care import between_fights, time_passing
from strikerank.campaign.commands.command import TableCommand, Text
from strikerank.campaign.commands.rolls import typed_d100
from strikerank.campaign.context import CommandContext
from strikerank.campaign.real_dice import Boxes
from strikerank.campaign.year import due, keep_waiting
from strikerank.downtime.calendar import CALENDARS, Date, calendar_of, days_to_holy_day, holy_days, today
from strikerank.errors import BadInput, Refused
from strikerank.model.creature import Creature
from strikerank.model.growth import CalendarName, HolyDay
from strikerank.model.names import slug
from strikerank.model.world import DAY
from strikerank.rules.body.health import awake
from strikerank.rules.body.recovery import worship, worship_skill
from strikerank.rules.magic.divine import one_use
from strikerank.rules.upkeep import pass_time

Day = Annotated[int, Meta(ge=1, le=7)]


class Worshipper(NamedTuple):
    """A creature, in the cult of that index on its sheet."""

    creature: Creature
    cult: int

    @property
    def key(self) -> str:
        """What its typed roll is filed under."""
        return f"{self.creature.id}/{self.cult}" if self.cult else self.creature.id

    @property
    def cult_name(self) -> str:
        return self.creature.sheet.cult_at(self.cult).cult


def worshippers(context: CommandContext, cult: str) -> list[Worshipper]:
    """Those of the party who have that cult's Rune points to win back."""
    party = (each for each in context.state.world.creatures.values() if each.side == "party")
    return [
        Worshipper(each, index)
        for each in party
        if (index := each.sheet.cult_index(cult)) is not None
        and index in each.magic.pools_spent
        and awake(each)
        and not one_use(each)
    ]


class SetCalendar(TableCommand, frozen=True):
    calendar: CalendarName

    label = "a change of calendar"

    def apply(self, context: CommandContext) -> None:
        world = context.state.world
        if self.calendar != world.almanac.calendar:
            keep_waiting(context, due(context))
            world.almanac = replace(world.almanac, calendar=self.calendar, first_day=None)
            context.note(
                f"By the {CALENDARS[self.calendar].title} calendar, it is {calendar_of(world).written(today(world))}.",
                secret=False,
            )


class SetDate(TableCommand, frozen=True):
    """Say what today is called. No time passes."""

    year: Annotated[int, Meta(ge=0, le=100_000)]
    season: Annotated[int, Meta(ge=1, le=6)] = 1
    week: Annotated[int, Meta(ge=1, le=13)] = 1
    day: Day = 1

    def apply(self, context: CommandContext) -> None:
        world = context.state.world
        calendar = calendar_of(world)
        if not calendar.has(self.week, self.season):
            raise BadInput("That season has no such week.")
        number = calendar.number(Date(self.year, self.season, self.week, self.day))
        keep_waiting(context, due(context))
        world.almanac = replace(world.almanac, first_day=number - world.clock // DAY)
        context.note(f"It is {calendar.written(number)}.", secret=False)


class SetHolyDay(TableCommand, frozen=True):
    """Add a holy day, or take it away. A week or a season of 0 is every one."""

    cult: Annotated[str, Meta(max_length=80)]
    day: Day
    week: Annotated[int, Meta(ge=0, le=13)] = 0
    season: Annotated[int, Meta(ge=0, le=6)] = 0
    on: bool = True

    label = "a change of holy days"

    def apply(self, context: CommandContext) -> None:
        world, holy = context.state.world, HolyDay(self.day, self.week, self.season)
        if not slug(self.cult):
            raise BadInput("Name the cult.")
        if self.on and not calendar_of(world).has(self.week, self.season):
            raise BadInput("That season has no such week.")
        days = tuple(each for each in holy_days(context.content, world, self.cult) if each != holy)
        if self.on:
            days += (holy,)
        world.almanac = replace(world.almanac, holy_days=world.almanac.holy_days | {slug(self.cult): days})


def holy_today(context: CommandContext) -> list[Worshipper]:
    """The worshippers of every cult whose holy day it is."""
    world = context.state.world
    cults = {slug(name): name for each in world.creatures.values() for name in each.sheet.cult_names}
    holy = (cult for _, cult in sorted(cults.items()) if days_to_holy_day(context.content, world, cult) == 0)
    return [each for cult in holy for each in worshippers(context, cult)]


class KeepHolyDay(TableCommand, frozen=True):
    """The day passes once, and every cult to which it is holy worships. The GM may name another `cult` to join them."""

    cult: Text = ""
    rolls: dict[str, Text] = {}  # by worshipper

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        named = worshippers(context, self.cult) if slug(self.cult) else []
        if slug(self.cult) and not named:
            raise BadInput("Nobody of that cult has points to regain by worship.")
        keep_holy_day(context, named, self.rolls, anyway=self.anyway)


def keep_holy_day(context: CommandContext, named: list[Worshipper], rolls: dict[str, str], *, anyway: bool) -> None:
    """The `named` worship with all whose holy day it is. It takes the GM's word if the day is not theirs."""
    for each in () if anyway else named:
        if days_to_holy_day(context.content, context.state.world, each.cult_name) != 0:
            raise Refused(f"Today is not holy to {each.cult_name or each.creature.name}.")
    flock = list({each.key: each for each in (*holy_today(context), *named)}.values())
    if not flock:
        raise BadInput("Nobody whose holy day it is has points to regain by worship.")
    if rolls.keys() - {each.key for each in flock}:
        raise BadInput("Those rolls were for another day’s worship.")
    typed: Boxes = {}
    for each in flock:
        roll = rolls.get(each.key, "")
        typed |= typed_d100(each.creature.id, worship_skill(*each), "" if roll == "0" else roll)
    with time_passing(context, typed, anyway=anyway) as game:
        pass_time(game, DAY)
        for each in flock:
            if awake(each.creature):
                worship(game, *each)

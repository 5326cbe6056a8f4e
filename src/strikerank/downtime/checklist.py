"""The steps of a season's or a year's end, and their figures as the GM has them.

† marks what is recalled and not checked against a rulebook, and ‡ what is ours.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from strikerank.downtime.year import Ending, Occasion, TableStep, Year, unsettled
from strikerank.model.world import World
from strikerank.rules.character.growth import Growth

BOTH: tuple[Ending, ...] = ("season", "year")


class Figure(NamedTuple):
    key: str
    label: str
    usual: Callable[[Ending, Growth], int]
    most: int


class Step(NamedTuple):
    key: str
    title: str
    about: str
    usual: tuple[Ending, ...] = BOTH  # where it is on, unless the GM says
    offered: tuple[Ending, ...] = BOTH
    figures: tuple[Figure, ...] = ()


def _fixed(key: str, label: str, value: int, most: int) -> Figure:
    return Figure(key, label, lambda ending, growth: value, most)


MOST_LUNARS, MOST_PICKS, OLDEST = 1_000_000, 12, 10_000
STEPS = (
    Step(
        "worship",
        "Worship",
        "A Worship roll in each cult wins back its Rune points, but no divine spell. A sacrifice helps.",
        figures=(
            Figure("holy-day", "% for the holy day†", lambda ending, growth: 20 if ending == "season" else 30, 100),
            _fixed("magic-point", "% for each magic point†", 10, 100),
            _fixed("offering", "Lunars for each +10%‡", 20, MOST_LUNARS),
        ),
    ),
    Step("devotion", "POW check for worship", "A successful Worship roll earns one†.", usual=("year",)),
    Step(
        "income",
        "Income",
        "A roll of their trade’s skill says what share of it comes in.",
        offered=("year",),
        figures=(
            _fixed("income", "Usual income, in Lunars†", 60, MOST_LUNARS),
            _fixed("critical", "% on a critical†", 200, 1000),
            _fixed("special", "% on a special†", 150, 1000),
            _fixed("success", "% on a success†", 100, 1000),
            _fixed("failure", "% on a failure†", 50, 1000),
            _fixed("fumble", "% on a fumble†", 0, 1000),
        ),
    ),
    Step(
        "living",
        "Cost of living",
        "It is paid after any income.",
        offered=("year",),
        figures=(_fixed("cost", "Usual cost, in Lunars†", 60, MOST_LUNARS),),
    ),
    Step(
        "checks",
        "Occupation and cult checks",
        "Experience checks for skills used between adventures.",
        usual=("season",),
        figures=(Figure("picks", "Skills to pick", lambda ending, growth: growth.seasonal_checks, MOST_PICKS),),
    ),
    Step("experience", "Experience", "Every check is rolled."),
    Step("pow", "POW gain", "A POW check is rolled."),
    Step("training", "Training", "Finished courses are rolled, and the next is begun."),
    Step(
        "age",
        "Age",
        "Everyone is a year older, and the old may lose points†.",
        offered=("year",),
        figures=(_fixed("old", "Aging rolls from the age of†", 40, OLDEST),),
    ),
)


class Checklist:
    """For the end of a season, or of a year. It is `overdue` if that was before today."""

    def __init__(self, year: Year, ending: Ending, growth: Growth, *, overdue: bool = False) -> None:
        self.year, self.ending, self.growth, self.overdue = year, ending, growth, overdue
        self.offered = [each for each in STEPS if ending in each.offered]
        self.steps = {each.key for each in self.offered if year.steps.get(self._key(each.key), ending in each.usual)}
        self.figures = {
            each.key: year.figures.get(self._key(each.key), each.usual(ending, growth))
            for step in self.offered
            for each in step.figures
        }
        self.tables: list[TableStep] = [each for each in year.tables if each.ending == ending]

    def _key(self, name: str) -> str:
        return f"{self.ending}/{name}"

    def changed(self, steps: set[str], figures: dict[str, int | None]) -> Year:
        """With just these steps on, and these figures. Only what is not the usual is kept, which None stands for."""
        switched, own = dict(self.year.steps), dict(self.year.figures)
        for step in self.offered:
            switched.pop(self._key(step.key), None)
            if (step.key in steps) != (self.ending in step.usual):
                switched[self._key(step.key)] = step.key in steps
            for figure in (each for each in step.figures if each.key in figures):
                own.pop(self._key(figure.key), None)
                if (value := figures[figure.key]) is not None and value != figure.usual(self.ending, self.growth):
                    own[self._key(figure.key)] = value
        return replace(self.year, steps=switched, figures=own)


def due(year: Year, world: World, growth: Growth) -> list[Occasion]:
    """Oldest first. A checklist with nothing on it is never due."""
    checklists = (Checklist(year, ending, growth) for ending in BOTH)
    used = {each.ending for each in checklists if each.steps or each.tables}
    return [each for each in unsettled(year, world) if each.ending in used]

"""The downtime that players do for themselves, at the listed prices, while the GM allows it."""

from strikerank.campaign.commands import downtime, year
from strikerank.campaign.commands.care import between_fights
from strikerank.campaign.commands.command import TableCommand
from strikerank.campaign.context import CommandContext
from strikerank.downtime.lesson import Lesson
from strikerank.errors import BadInput
from strikerank.model.creature import Creature


def _allowed(context: CommandContext) -> CommandContext:
    if not context.state.downtime_open:
        raise BadInput("The GM has not opened downtime.")
    return context


class OpenDowntime(TableCommand, frozen=True):
    """Open or close players' downtime. Opening it shows them the checks that secret rolls have earned."""

    on: bool = True

    def apply(self, context: CommandContext) -> None:
        between_fights(context, "End it first.")
        context.state.downtime_after = context.state.fights if self.on else None
        for creature in context.roster if self.on else ():
            creature.experience.open_checks = creature.experience.checks
        context.note("Downtime is open on the players’ phones." if self.on else "Downtime is over.", secret=False)


class RollOwnGains(downtime.RollGains, frozen=True):
    creature: str = ""

    own_chances = True

    def _waiting(self, context: CommandContext) -> list[tuple[Creature, dict[str, Lesson]]]:
        if self.creature in context.state.year.rolled:
            raise BadInput("You have rolled for those on the checklist.")
        mine = (each for each in downtime.learners(_allowed(context)) if each.id == self.creature)
        return [(each, downtime.lessons(context.game(), each, own=True)) for each in mine]


class BeginOwnCourse(downtime.Study, frozen=True):
    def apply(self, context: CommandContext) -> None:
        super().apply(_allowed(context))


class DropOwnCourse(downtime.DropCourse, frozen=True):
    def apply(self, context: CommandContext) -> None:
        super().apply(_allowed(context))


class LearnOwnSpell(downtime.LearnSpell, frozen=True):
    def apply(self, context: CommandContext) -> None:
        super().apply(_allowed(context))


# With the fields that a seat may fill in.
FOR_SEATS: dict[type[TableCommand], tuple[str, ...]] = {
    RollOwnGains: ("rolls", "luck", "dice", "fixed"),
    BeginOwnCourse: ("subject", "way"),
    DropOwnCourse: ("subject",),
    LearnOwnSpell: ("spell",),
    year.SendChecklist: ("occasion", "picks", "magic_points", "lunars", "gains", "course", "way", "real"),
}

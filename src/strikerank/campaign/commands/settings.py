"""Which rules the campaign plays by."""

from typing import Annotated

from msgspec import Meta

from strikerank.campaign.commands.command import Command, Text
from strikerank.campaign.sitting import Sitting
from strikerank.errors import BadInput
from strikerank.model.names import listed
from strikerank.rules.assumptions import assumptions
from strikerank.rules.editions import edition, fits
from strikerank.rules.editions.options import OPTIONS
from strikerank.rules.health import awake, health


def note_assumptions(sitting: Sitting) -> None:
    arena = sitting.arena()
    if said := assumptions((each.sheet for each in arena.combatants), arena.rules):
        sitting.note(" ".join(said), secret=True)


def _play_by(sitting: Sitting, name: str, options: tuple[str, ...]) -> None:
    """No sheet changes, and whatever an option was counting is kept for when it is on again."""
    state, rules = sitting.state, edition(name, options)
    if (rules.name, rules.options) == (state.rules, state.options):
        return
    if state.fight.phase == "acting":
        raise BadInput("A round is under way. Change the rules before the next one starts.")
    other = rules.name != state.rules
    state.rules, state.options = rules.name, rules.options
    with sitting.logged() as arena:
        for creature in arena.combatants:
            creature.prone |= not awake(creature) or health(creature).lame
        house = listed(OPTIONS[each].title for each in rules.options)
        arena.tell(None, f"The rules are now {rules.title}, with {house or 'no house rules'}.")
    if other:
        note_assumptions(sitting)


class SetEdition(Command, frozen=True):
    """House rules that do not fit the new edition are switched off."""

    rules: Text

    label = "a change of edition"

    def apply(self, sitting: Sitting) -> None:
        rules = edition(self.rules)
        _play_by(sitting, rules.name, tuple(each for each in sitting.state.options if fits(OPTIONS[each], rules)))


class SetOptions(Command, frozen=True):
    options: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()

    label = "a change of house rules"

    def apply(self, sitting: Sitting) -> None:
        _play_by(sitting, sitting.state.rules, self.options)

"""Asking a person for a real roll in the middle of a command, with a form that sends the command again."""

from collections.abc import Container

from django.http import QueryDict

from strikerank.campaign.commands import COMMANDS
from strikerank.campaign.real_dice import Replies, RollAsked
from strikerank.campaign.state import State

_ROLL, _REST = "real.", "real-rest"
CANCEL = "never-mind"


def fields_of(form: QueryDict) -> list[tuple[str, str]]:
    return [(key, str(value)) for key, values in form.lists() for value in values]


def replies_in(form: QueryDict, rollers: Container[str] | None = None) -> Replies:
    rolls = {key.removeprefix(_ROLL): value for key, value in fields_of(form) if key.startswith(_ROLL)}
    return Replies(rolls, _REST in form, rollers)


class RollRequest:
    """The form that asks for the roll. A player gets no chance that may be made of a foe's figures."""

    rest = _REST

    def __init__(self, command: str, form: QueryDict, asked: RollAsked, state: State, *, gm: bool) -> None:
        call, roller = asked.call, state.world.creatures.get(asked.call.roller)
        self.command, self.box = command, f"{_ROLL}{asked.token}"
        self.fields = [(key, value) for key, value in fields_of(form) if key not in (self.box, _REST)]
        self.roller, self.purpose = roller.name if roller else "The GM", f"{call.purpose} {call.about}".strip()
        known = gm or COMMANDS[command].own_chances
        self.dice = f"{call.chance}%" if known and call.bands else call.dice.text
        self.hint = str(call.bands) if known and call.bands else f"{call.dice.minimum} to {call.dice.maximum}"
        self.value, self.problem = asked.offered.total if asked.offered else "", asked.problem

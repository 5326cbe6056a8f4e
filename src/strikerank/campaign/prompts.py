"""What one seated player is being asked. Hidden foes' turns are passed over, so nobody can tell they are there."""

from copy import copy

from msgspec import Struct

from strikerank.campaign.choices import Choice
from strikerank.campaign.question import Slot, ask
from strikerank.campaign.seats import sign
from strikerank.campaign.sitting import Sitting
from strikerank.campaign.veil import visible
from strikerank.fight.state import Act


class Prompt(Struct):
    token: str  # names the question. It changes when the question does, and tells nothing else
    act: Act | None
    slots: list[Slot]
    choices: list[Choice]


def in_sight(sitting: Sitting) -> Sitting:
    """The same sitting, with the first step that players know of at the head of the agenda."""
    state = sitting.state
    agenda = state.fight.agenda
    if not agenda or visible(agenda[0], state.world):
        return sitting
    seen = copy(sitting)
    seen.state = state.copy()
    seen.state.fight.agenda = [act for act in agenda if visible(act, state.world)]
    return seen


def prompts(sitting: Sitting) -> dict[str, Prompt]:
    """By adventurer, for those who are awaited."""
    if sitting.state.fight.phase != "acting":
        return {}
    seen = in_sight(sitting)
    if seen is not sitting and not seen.state.fight.agenda:
        return {}
    question, pending = ask(seen), seen.pending
    found = {}
    for creature in question.awaited:
        slots = [slot for slot in question.slots if slot.call.roller == creature.id and slot.answer is None]
        choices = [choice for choice in question.choices if choice.chooser.id == creature.id]
        given = sorted(key for key in pending.rolls if key.startswith(f"{creature.id}/"))
        token = sign(
            sitting.seating.mask, creature.id, seen.step, seen.act, sitting.undos, given, bool(pending.problem)
        )
        found[creature.id] = Prompt(token, question.act, slots, choices)
    return found

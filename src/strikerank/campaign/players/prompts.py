"""What one seated player is being asked. Hidden foes' turns are passed over, so nobody can tell they are there."""

import dataclasses
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from strikerank.campaign.choices import Choice
from strikerank.campaign.players.hearsay import borrows, outclassed
from strikerank.campaign.players.seats import sign
from strikerank.campaign.players.veil import open_book, visible
from strikerank.campaign.question import Question, Slot, ask
from strikerank.campaign.sitting import Sitting
from strikerank.fight.state import Act


class Prompt(Struct):
    token: str  # names the question. It changes when the question does, and tells nothing else
    act: Act | None
    slots: list[Slot]
    choices: list[Choice]
    sitting: Sitting  # as the player may suppose it, for reading their dice

    @property
    def sealed(self) -> bool:
        """What these rolls come to turns on a foe's figures, so trying numbers out would give those away."""
        return any(borrows(slot.parts) or (slot.call.exact and slot.call.purpose != "attack") for slot in self.slots)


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


def _unknowing(sitting: Sitting, question: Question) -> Sitting:
    """The same sitting without what would show in what a player is asked.

    That is the foes' dice that the GM has typed, and the cut for a foe's chance over 100.
    """
    pending = sitting.pending
    foes = {key for key, each in sitting.state.world.creatures.items() if not open_book(each)}
    rolls = {key: answer for key, answer in pending.rolls.items() if key.partition("/")[0] not in foes}
    rollers = {slot.call.roller for slot in question.slots}
    cut = foes & rollers and any(outclassed(slot.parts) for slot in question.slots if slot.call.roller not in foes)
    # Once a roll is asked for again, the others are settled.
    if pending.problem or (rolls == pending.rolls and not cut):
        return sitting
    seen = copy(sitting)
    seen.state = sitting.state.copy()
    seen.state.pending = replace(pending, rolls=rolls)
    if cut:
        seen.supposed_rules = dataclasses.replace(sitting.arena().rules, over_100=False)
    return seen


def _own_slots(question: Question, creature: str) -> list[Slot]:
    return [slot for slot in question.slots if slot.call.roller == creature and slot.answer is None]


def prompts(sitting: Sitting) -> dict[str, Prompt]:
    """By adventurer, for those who are awaited."""
    if sitting.state.fight.phase != "acting":
        return {}
    seen = in_sight(sitting)
    if seen is not sitting and not seen.state.fight.agenda:
        return {}
    question, pending = ask(seen), seen.pending
    blind = _unknowing(seen, question)
    supposed = question if blind is seen else ask(blind)
    found = {}
    for creature in question.awaited:
        slots = _own_slots(supposed, creature.id) or _own_slots(question, creature.id)
        choices = [choice for choice in question.choices if choice.chooser.id == creature.id]
        given = sorted(key for key in pending.rolls if key.startswith(f"{creature.id}/"))
        token = sign(
            sitting.seating.mask, creature.id, seen.step, seen.act, sitting.undos, given, bool(pending.problem)
        )
        found[creature.id] = Prompt(token, question.act, slots, choices, blind)
    return found

"""What the next step will ask of people.

It is found by rehearsing the step itself on supposed rolls, so no rule is stated here a second time.
"""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from strikerank.campaign.choices import AskedChoice, AskingDecider
from strikerank.campaign.context import CommandContext
from strikerank.campaign.players.player_view import visible
from strikerank.campaign.state import Answers
from strikerank.dice.asking import Answer, AskingDice, roller_of
from strikerank.dice.source import Call, Roll
from strikerank.fight.action_kind import ACTIONS
from strikerank.fight.last_chance import in_peril
from strikerank.fight.round import step
from strikerank.fight.state import Act
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.model.events import Checked, Event
from strikerank.model.parts import Part


class Slot(Struct):
    """One roll that the step may need."""

    key: str
    call: Call
    roller: Creature | None
    parts: tuple[Part, ...] = ()
    answer: Answer | None = None
    needed: bool = True  # on the rolls so far, and supposing that the actor succeeds
    misfit: str = ""
    real: bool = False  # the GM is to type it


class Question(Struct):
    act: Act | None  # as it will be done, which may be at a new target
    slots: list[Slot]
    choices: list[AskedChoice]
    doomed: list[Creature]  # adventurers whom the end of the round could kill
    awaited: list[Creature] = []  # seated players who have still to answer

    def open_slots(self, *, everyone: bool) -> list[Slot]:
        """The rolls that a typed line stands for, in order."""
        return [slot for slot in self.slots if slot.answer is None and (everyone or slot.real)]

    @property
    def needs_a_person(self) -> bool:
        to_rule_on = self.act is not None and ACTIONS[self.act.intent.action].for_the_gm
        return bool(self.open_slots(everyone=False) or self.doomed or self.awaited or to_rule_on) or any(
            each.waiting for each in self.choices
        )


class _AssumedDice:
    """Dice that give plain successes to one side of a step and plain failures to the other."""

    def __init__(self, actor: str, *, succeeds: bool) -> None:
        self._actor = actor
        self._succeeds = succeeds

    def roll(self, call: Call) -> Roll:
        if call.bands is None:
            return Roll(call.dice.minimum)
        return Roll(call.bands.success + ((call.roller == self._actor) != self._succeeds))


class _RehearsalDice(AskingDice):
    """Dice that note an answer that does not fit, and pass over it."""

    misfits: dict[str, str]

    def reject(self, key: str, why: str) -> None:
        self.misfits[key] = why


def rehearse(context: CommandContext, answers: Answers, *, succeeds: bool = True) -> Question:
    state = context.state.copy()
    fight, creatures = state.fight, context.state.world.creatures
    head = fight.agenda[0] if fight.agenda else None
    dice = _RehearsalDice(answers, _AssumedDice(head.actor if head else "", succeeds=succeeds))
    dice.misfits = {}
    events: list[Event] = []
    game = context.game(state, dice)
    game.decider = decider = AskingDecider(context.pending, waits=False)
    game.events = events
    step(game)
    checks = (event.parts for event in events if isinstance(event, Checked))
    slots = []
    for key, call in dice.calls.items():
        given = answers.get(key)
        answer = given if given and not given.misfit(call) else None
        parts = next(checks) if call.bands else ()
        slots.append(Slot(key, call, creatures.get(call.roller), parts, answer, misfit=dice.misfits.get(key, "")))
    act = next((each for each in fight.done if head and each.number == head.number), head)
    doomed = [] if head or context.state.fight.phase != "acting" else in_peril(context.game())
    return Question(act, slots, list(decider.choices.values()), doomed)


def _in_usual_places(context: CommandContext, actor: str, slots: list[Slot]) -> list[Slot]:
    """Until the actor has rolled, its dice keep the order of a plain hit, whatever the defender has sent.

    Otherwise a good parry would take the location out of the line, and its number would be read as the damage.
    """
    if any(slot.call.roller == actor and slot.answer for slot in slots):
        return slots
    reached = {slot.key: slot for slot in slots}
    usual = [
        reached.pop(slot.key, replace(slot, needed=False))
        for slot in rehearse(context, {}).slots
        if slot.key in reached or slot.call.roller == actor
    ]
    return [*usual, *reached.values()]


def _without_taints(context: CommandContext) -> CommandContext:
    """The same context with no disease on strangers' weapons, until the step has begun and one may have wounded.

    To be asked for a CON roll any sooner, or only waited for, would give the disease away.
    """
    strangers = (each for each in context.state.world.creatures.values() if not numbers_known(each))
    tainted = [each.id for each in strangers if any(weapon.disease for weapon in each.sheet.weapons)]
    if context.pending.begun or not tainted:
        return context
    seen = copy(context)
    seen.state = context.state.copy()
    for creature in map(seen.creature, tainted):
        creature.sheet = creature.sheet.but(weapons=tuple(replace(each, disease="") for each in creature.sheet.weapons))
    return seen


def ask(context: CommandContext) -> Question:
    """What the next step asks: the rolls of a plain hit, then any more that a plain miss would call for."""
    context = _without_taints(context)
    answers = context.pending.rolls
    question = rehearse(context, answers)
    if answers and question.act:
        question.slots = _in_usual_places(context, question.act.actor, question.slots)
    known = {slot.key for slot in question.slots}
    for slot in rehearse(context, answers, succeeds=False).slots:
        if slot.key not in known:
            slot.needed = False
            question.slots.append(slot)
    ready = context.pending.ready
    # A player is never asked about a step that they do not know of.
    seated = context.on_phones if question.act is None or visible(question.act, context.state.world) else ()
    asked = {choice.chooser.id for choice in question.choices if choice.waiting}
    # Whoever has typed some of a step's dice is asked for the rest, even if theirs are usually automatic.
    typists = {roller_of(key) for key, answer in answers.items() if answer.typed}
    for slot in question.slots:
        if (roller := slot.roller) and slot.answer is None and roller.id not in ready:
            asked.add(roller.id)
            slot.real = (roller.settings.real_dice or roller.id in typists) and roller.id not in seated
    question.awaited = [context.creature(key) for key in sorted(asked) if key in seated and key not in ready]
    return question

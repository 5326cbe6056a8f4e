"""The panel for the step at hand: who is up, the choices open, and the dice wanted."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from strikerank.campaign.choices import AskedChoice
from strikerank.campaign.context import CommandContext
from strikerank.campaign.dice_line import line_slots, read_line, write_line
from strikerank.campaign.question import Slot, ask
from strikerank.campaign.state import TableStatus
from strikerank.dice.bands import d100
from strikerank.dice.source import D20
from strikerank.errors import BadInput
from strikerank.fight.action import action_of
from strikerank.fight.actions.hurling import Hurl
from strikerank.fight.actions.melee import Attack
from strikerank.fight.actions.missiles import Shoot
from strikerank.fight.circumstances import situation_keys
from strikerank.fight.context import FightContext
from strikerank.fight.orders import describe
from strikerank.fight.plan import Plan
from strikerank.fight.rescue import RescueOption, rescues, will_die
from strikerank.fight.state import Act, Intent
from strikerank.model.creature import Creature
from strikerank.model.effect_data import OnlyFor
from strikerank.model.parts import explain
from strikerank.rules.narration import term_for
from strikerank.web.views.cards import short_name


class Die(Struct):
    """One roll's label."""

    label: str
    term: str
    roller: str
    headline: str
    hint: str
    why: str
    value: str
    reading: str
    needed: bool
    real: bool
    misfit: str


class DiceLineView(Struct):
    dice: list[Die]
    problem: str = ""

    @property
    def labels(self) -> list[str]:
        return [each.label for each in self.dice]


class Pick(Struct):
    key: str
    label: str
    refusal: str
    chosen: bool


class Picks(Struct):
    key: str
    title: str
    purpose: str
    options: list[Pick]


class Toggle(NamedTuple):
    name: str
    note: str
    on: bool


class RescueView:
    def __init__(self, rescue: RescueOption, intent: Intent) -> None:
        self.creature, self.name, self.intent = rescue.rescuer.id, rescue.rescuer.name, intent
        self.means, self.chance, self.refusal = rescue.means, rescue.chance, rescue.refusal


class DyingPatient:
    """Someone whom the end of the round may kill, and the ways to save them."""

    def __init__(self, game: FightContext, patient: Creature) -> None:
        ways = [RescueView(each, each.intent) for each in rescues(game, patient)]
        self.name, self.sure, self.away = patient.name, will_die(game, patient), patient.id not in game.fight.members
        self.open = [way for way in ways if not way.refusal]
        self.barred = [way for way in ways if way.refusal]


class Turn(Struct):
    actor: str
    target: str
    title: str
    term: str
    act: int | None
    rank: int
    why: str
    choices: list[Picks]
    automatic: list[Die]  # rolls that the line does not ask for
    line: DiceLineView
    text: str
    everyone: bool
    offered: bool
    problem: str
    doomed: list[DyingPatient]
    situations: list[Toggle] | None  # None unless it is a blow
    modifier: int
    defense_modifier: int
    aim: str
    aims: list[str]
    targets: list[tuple[str, str]]  # whom a blow could be turned on
    can_run_on: bool
    awaited: list[str]
    unseen: bool
    cover_only: bool = False  # no other situation, and no modifier, bears on a thrown object


class Declared(Struct):
    creature: str
    name: str
    side: str
    doing: str
    ranks: str
    notes: list[str]


def turn(context: CommandContext, status: TableStatus) -> Turn:
    game, question = context.game(), ask(context)
    act = question.act
    slots, everyone = line_slots(context, question)
    again = write_line(slots, context.offered())
    text = status.draft or again
    action = action_of(act.intent.action) if act else None
    target = game.find(act.intent.target) if act else None
    return Turn(
        actor=act.actor if act else "",
        target=act.intent.target if act else "",
        title=f"{short_name(game.name_of(act.actor), game.combatants)}: {_doing(game, act.intent)}" if act else "",
        term=("fleeing" if act.parting and action.attack else action.term) if act and action else "round",
        act=act.number if act else None,
        rank=act.rank if act else 0,
        why=" + ".join(f"{part.amount} for {part.name}" for part in act.parts).replace("+ -", "− ") if act else "",
        choices=[_picks(choice) for choice in question.choices if len(choice.options) > 1],
        automatic=[
            die(slot)
            for slot in question.slots
            if slot not in slots and (slot.answer or slot.call.bands) and slot.roller not in question.awaited
        ],
        line=typed_slots(context, text, everyone=everyone),
        text=text,
        everyone=everyone,
        offered=bool(again),
        problem=context.pending.problem,
        doomed=[DyingPatient(game, each) for each in question.doomed],
        situations=_situations(game, act) if act and isinstance(action, Attack | Shoot | Hurl) else None,
        cover_only=isinstance(action, Hurl),
        modifier=act.intent.modifier if act else 0,
        defense_modifier=act.intent.defense_modifier if act else 0,
        aim=act.intent.location if act else "",
        aims=list(target.sheet.location)
        if target and act and act.intent.action in ("attack", "shoot") and not act.parting
        else [],
        targets=_targets(game, act) if act and act.intent.action in ("attack", "shoot") and not act.parting else [],
        awaited=[each.id for each in question.awaited],
        unseen=bool(act and game.world.creature(act.actor).settings.hidden),
        can_run_on=not question.needs_a_person,
    )


def _doing(game: FightContext, intent: Intent) -> str:
    """Describes an intent, with its target named as on the cards."""
    said, target = action_of(intent.action).describe(game, intent), game.find(intent.target)
    return said.replace(target.name, short_name(target.name, game.combatants)) if target else said


def _targets(game: FightContext, act: Act) -> list[tuple[str, str]]:
    """Its present target, and its other foes from the nearest out."""
    actor = game.world.creatures[act.actor]
    foes = sorted(game.foes_of(actor), key=lambda each: game.field.distance(actor, each))
    keys = dict.fromkeys(filter(None, (act.intent.target, *(each.id for each in foes))))
    return [(key, f"At {short_name(game.name_of(key), game.combatants)}") for key in keys]


def _situations(game: FightContext, act: Act) -> list[Toggle]:
    kind = "missile" if act.intent.action == "shoot" else "melee"
    fitting = (
        (key, each)
        for key, each in game.content.situations.items()
        if (
            each.hides
            if act.intent.action == Hurl.id
            else not isinstance(each.data, OnlyFor) or each.data.blows == kind
        )
    )
    return [Toggle(each.name, each.note, key in situation_keys(game, act)) for key, each in fitting]


def typed_slots(
    context: CommandContext, text: str, *, everyone: bool, show: Callable[[Slot], Die] | None = None
) -> DiceLineView:
    """The line's rolls, and what the text so far makes of them."""
    slots, show = ask(context).open_slots(everyone=everyone), show or die
    if not text.strip():
        return DiceLineView([show(slot) for slot in slots])
    try:
        line = read_line(context, text, slots)
    except BadInput as error:
        return DiceLineView([show(slot) for slot in slots], str(error))
    problem = " ".join(slot.misfit for slot in line.slots).strip()
    twice = {slot.key: slot.call.dice.times(2) for slot in slots}
    doubled = (slot for slot in line.slots if slot.call.dice == twice.get(slot.key))
    if not problem and any(slot.needed and slot.call.dice for slot in doubled):
        problem = "For a special, roll the damage twice, and type the sum or both, like 7+9."
    return DiceLineView([show(slot) for slot in line.slots], problem)


def die(slot: Slot) -> Die:
    call, answer = slot.call, slot.answer
    headline, hint, value, reading = call.dice.text, "", "", ""
    if call.bands:
        headline, hint = f"{call.chance}%", str(call.bands)
    elif call.table:
        headline = "D20" if call.dice == D20 else headline
    else:
        hint = f"{call.dice.minimum} to {call.dice.maximum}"
    if answer:
        value = d100(answer.total) if call.bands else str(answer.total)
        located = (name for low, high, name in call.table if low <= answer.total <= high)
        reading = call.bands.grade(answer.total) if call.bands else next(located, "").lower()
    roller = slot.roller.name if slot.roller else ""
    why = explain(slot.parts) if len(slot.parts) > 1 else ""
    term = term_for(call.purpose)
    return Die(call.purpose, term, roller, headline, hint, why, value, reading, slot.needed, slot.real, slot.misfit)


def _picks(choice: AskedChoice) -> Picks:
    options = [Pick(each.key, each.label, each.refusal, each.key == choice.chosen) for each in choice.options]
    return Picks(choice.key, f"{choice.chooser.name}’s {choice.purpose}", choice.purpose, options)


def declarations(game: FightContext, plans: dict[str, Plan]) -> list[Declared]:
    """Each combatant's plan for the round. `game` is the round as it would be laid out."""
    rows = []
    for creature in game.combatants:
        intents, plan = game.fight.intents.get(creature.id, ()), plans[creature.id]
        if intents:
            steps = [_doing(game, each) for each in intents]
            notes = plan.refusals + plan.notes
            order = game.fight.orders.get(creature.id)
            if plan.nobody_in_reach and len(notes) == 1 and (intents[-1].target or order):
                name = short_name(game.name_of(intents[-1].target), game.combatants)
                steps[-1] = describe(game, order) if order and not intents[-1].target else f"close on {name}"
                notes = []
            doing = ", then ".join(steps)
            doing = f"charge: {doing}" if any(act.charging for act in plan.acts) else doing
            ranks = ", ".join(map(str, dict.fromkeys(act.rank for act in plan.acts)))
            rows.append(
                Declared(creature.id, short_name(creature.name, game.combatants), creature.side, doing, ranks, notes)
            )
    return rows

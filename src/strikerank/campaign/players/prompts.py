"""What one seated player is being asked. Hidden foes' turns are passed over, so nobody can tell they are there."""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from strikerank.campaign.choices import AskedChoice
from strikerank.campaign.context import CommandContext
from strikerank.campaign.players.player_view import mask_effects, visible
from strikerank.campaign.players.seats import sign
from strikerank.campaign.question import Question, Slot, ask
from strikerank.dice.asking import roller_of
from strikerank.fight.actions.hurling import Hurl
from strikerank.fight.actions.melee import Attack
from strikerank.fight.actions.missiles import Shoot
from strikerank.fight.context import FightContext
from strikerank.fight.state import Act
from strikerank.model.audience import Knowledge
from strikerank.model.parts import at_least_0, known_parts, total
from strikerank.rules.checks import bands_for


class Prompt(Struct):
    token: str  # names the question. It changes when the question does, and tells nothing else
    act: Act | None
    slots: list[Slot]
    choices: list[AskedChoice]
    context: CommandContext  # as the player may suppose it, for reading their dice


def at_first_visible_step(context: CommandContext) -> CommandContext:
    """The same context, with the first step that players know of at the head of the agenda."""
    state = context.state
    agenda = state.fight.agenda
    if not agenda or visible(agenda[0], state.world):
        return context
    seen = copy(context)
    seen.state = state.copy()
    seen.state.fight.agenda = [act for act in agenda if visible(act, state.world)]
    return seen


def without_foe_secrets(context: CommandContext) -> CommandContext:
    """The same context as players may suppose it: without foes' dice, figures or the names of their spells."""
    pending, seen = context.pending, copy(context)
    seen.state = context.state.copy()
    mask_effects(seen.state.world)
    # Once the step has begun, the rolls so far are settled.
    if not pending.begun:
        seen.known_ids = known = Knowledge.of(context.state.world.creatures.values()).known_ids
        rolls = {key: answer for key, answer in pending.rolls.items() if roller_of(key) in known}
        seen.state.pending = replace(pending, rolls=rolls)
    return seen


def slot_for_players(context: CommandContext, slot: Slot) -> Slot:
    """A roll with its roller's own chance. If the chance is all a stranger's business, it is a bare D100."""
    if not slot.call.bands:
        return slot
    parts = tuple(at_least_0(known_parts(slot.parts, Knowledge.of(context.state.world.creatures.values()).known_ids)))
    bands = bands_for(context.game().rules, slot.call.purpose, total(parts)) if parts else None
    return replace(slot, parts=parts, call=replace(slot.call, bands=bands, chance=total(parts) if parts else None))


def is_a_blow(act: Act) -> bool:
    return act.intent.action in (Attack.id, Shoot.id, Hurl.id)


def what_is_seen(game: FightContext, act: Act, onlooker: str = "") -> str:
    """What a stranger is about to do, as an onlooker could tell, in words that follow its name."""
    actor, target = game.world.creature(act.actor), game.find(act.intent.target)
    if target is None or (target.side == actor.side and not is_a_blow(act)):
        return "acts"
    weapon = f" with {act.intent.item}" if act.intent.item in actor.sheet.weapon else ""
    return f"comes at {'you' if target.id == onlooker else target.name}{weapon}"


def _own_slots(question: Question, creature: str) -> list[Slot]:
    return [slot for slot in question.slots if slot.call.roller == creature and slot.answer is None]


def _has_defended(choice: AskedChoice, to_roll: list[Slot]) -> bool:
    """Whether it is a defense that needs nothing more. Once the blow is rolled, another would be a second chance."""
    unrolled = any(slot.call.purpose in ("parry", "dodge") for slot in to_roll)
    return choice.purpose == "defense" and not choice.waiting and not unrolled


def prompts(context: CommandContext) -> dict[str, Prompt]:
    """What each awaited adventurer is being asked, by id."""
    if context.state.fight.phase != "acting":
        return {}
    seen = at_first_visible_step(context)
    if seen is not context and not seen.state.fight.agenda:
        return {}
    question, pending = ask(seen), seen.pending
    if not question.awaited:
        return {}
    blind = without_foe_secrets(seen)
    supposed = ask(blind)
    found = {}
    for creature in question.awaited:
        slots = _own_slots(supposed, creature.id) or _own_slots(question, creature.id)
        own = (choice for choice in question.choices if choice.chooser.id == creature.id)
        choices = [choice for choice in own if not (pending.begun and _has_defended(choice, slots))]
        given = sorted(key for key in pending.rolls if key.startswith(f"{creature.id}/"))
        token = sign(context.seating.mask, creature.id, seen.step, seen.act, context.undos, given, pending.begun)
        found[creature.id] = Prompt(token, question.act, slots, choices, blind)
    return found

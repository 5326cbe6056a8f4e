"""Drawing a weapon, or picking one up."""

from collections.abc import Iterator

from strikerank.fight.action import Action, Offer
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading
from strikerank.fight.plan import SNATCH, Plan
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import PUBLIC
from strikerank.model.battlefield import WALLED_OFF
from strikerank.model.creature import Creature
from strikerank.model.weapon import Weapon
from strikerank.rules.combat.gear import (
    can_hold_beside,
    held,
    meters_to,
    take_in_hand,
    unusable,
    whereabouts,
    working_hands,
)
from strikerank.rules.combat.grappling import let_go_if_hands_are_full

_OFFERED = {"": "Ready", "dropped": "Pick up", "stuck": "Pull out"}
_IN_THE_OFF_HAND = " in the off hand"
_DONE = {"": "readies", "dropped": "picks up", "stuck": "pulls out"}


def out_of_reach(game: FightContext, actor: Creature, weapon: Weapon) -> str:
    """Why it cannot be got in hand from where the actor stands."""
    if (why := unusable(actor, weapon)) or (meters := meters_to(game, actor, weapon)) <= SNATCH:
        return why
    return f"The {weapon.item} lies {'behind a wall' if meters == WALLED_OFF else f'{meters} m away'}."


def changed_hands(game: FightContext, creature: Creature) -> None:
    """What follows from readying something, or putting it away."""
    creature.gear.chosen = not game.fighting
    let_go_if_hands_are_full(game, creature)


class Ready(Action):
    id = "ready"
    term = "readying"
    verb = "ready"
    uses_item = True

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        for weapon in actor.sheet.weapons:
            if weapon.kind != "natural" and weapon.carried and not weapon.same_as and not held(actor, weapon):
                doing = _OFFERED[whereabouts(actor, weapon.item)]
                yield Offer("Hands", f"{doing} {weapon.name}", Intent(self.id, item=weapon.name))
                if can_hold_beside(actor, weapon):
                    beside = Intent(self.id, item=weapon.name, second=weapon.name)
                    yield Offer("Hands", f"{doing} {weapon.name}{_IN_THE_OFF_HAND}", beside)

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"ready the {intent.item}{_IN_THE_OFF_HAND if intent.second else ''}"

    def refusal(self, plan: Plan, intent: Intent) -> str:
        weapon = plan.actor.sheet.weapon[intent.item]
        if intent.second and not working_hands(plan.actor)[1]:
            return f"{plan.actor.name} has no off hand for the {weapon.name}."
        return out_of_reach(plan.game, plan.actor, weapon) if plan.engaged else unusable(plan.actor, weapon)

    def heading(self, game: FightContext, actor: Creature, intent: Intent) -> Heading | None:
        weapon = actor.sheet.weapon[intent.item]
        return Heading(place=actor.gear.dropped[weapon.item]) if meters_to(game, actor, weapon) > SNATCH else None

    def schedule(self, plan: Plan, intent: Intent) -> None:
        weapon = plan.actor.sheet.weapon[intent.item]
        if meters_to(plan.game, plan.actor, weapon) > SNATCH and not intent.anyway:
            plan.note(f"Does not reach the {weapon.item} this round.")
        else:
            plan.ready(weapon, intent, off_hand=bool(intent.second))

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        return act if act.intent.anyway else out_of_reach(game, actor, actor.sheet.weapon[act.intent.item]) or act

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        weapon = actor.sheet.weapon[act.intent.item]
        doing = _DONE[whereabouts(actor, weapon.item)]
        take_in_hand(actor, weapon, off_hand=bool(act.intent.second))
        game.tell(actor, f"{doing} the {weapon.item}.", self.term, to=PUBLIC)
        changed_hands(game, actor)

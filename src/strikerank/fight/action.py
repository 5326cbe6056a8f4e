"""What every kind of action can do. The round loop knows actions only through this."""

from collections.abc import Iterable
from typing import Literal, cast

from msgspec import Struct

from strikerank.errors import BadInput
from strikerank.fight.action_kind import ACTIONS, ActionKind
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading
from strikerank.fight.overruling import RESTRAINTS
from strikerank.fight.plan import Plan
from strikerank.fight.situation import Situation
from strikerank.fight.state import Act, Intent
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, State
from strikerank.model.effect_data import Fit
from strikerank.model.names import find
from strikerank.model.spell import Detail
from strikerank.rules.body.health import incapacity
from strikerank.rules.companions import bodiless

Needs = Literal["foe", "friend", "aim", "object", "points", "words"] | Detail


class Offer(Struct, frozen=True):
    """A choice in a combatant's menu, and what else a person must say to complete it."""

    group: str
    label: str
    intent: Intent
    needs: tuple[Needs, ...] = ()


class Action(ActionKind):
    despite: frozenset[State] = frozenset()
    # For an ability: whether tactics use it "instead" of a weapon, or "before" or "after" whatever else is done.
    proposes: Literal["", "instead", "before", "after"] = ""
    uses_item = False  # its intent must name one
    follows_attack = False  # it is open even to someone whose round has gone on a melee attack
    needs_a_body = True  # so a spirit that goes with its owner cannot do it

    def offers(self, game: FightContext, actor: Creature) -> Iterable[Offer]:
        return ()

    def describe(self, game: FightContext, intent: Intent) -> str:
        """'attack Varanik with Broadsword'."""
        return self.verb

    def in_brief(self, intent: Intent) -> str:
        """For the track."""
        return self.verb

    def validate(self, game: FightContext, actor: Creature, intent: Intent) -> None:
        """Raise `BadInput` for an intent that makes no sense, which no GM can overrule."""
        offered = {(offer.intent.item, offer.intent.second) for offer in self.offers(game, actor)}
        named = [name for name in (intent.item, intent.second) if name]
        if (intent.item, intent.second) not in offered and any(name not in actor.sheet.weapon for name in named):
            raise BadInput(f"{actor.name} has no {' and '.join(named)}.")
        if self.uses_item and not intent.item:
            raise BadInput(f"Say what {actor.name} uses to {self.verb}.")
        if self.attack and intent.target == actor.id:
            raise BadInput(f"{actor.name} needs someone else to turn that on.")
        if intent.location and (target := game.find(intent.target)) and intent.location not in target.sheet.location:
            raise BadInput(f"{target.name} has no {intent.location.lower()}.")
        for name in intent.situations:
            find(name, game.content.situations, "situation")
        if intent.target:
            game.world.creature(intent.target)

    def unable(self, game: FightContext, actor: Creature, intent: Intent) -> str:
        """Why the actor is in no state for it, in words that follow 'is'."""
        if actor.link and self.needs_a_body and bodiless(actor):
            return incapacity(actor) or "a spirit, with no body for that"
        for effect in actor.influences if actor.sheet.states else actor.effects:
            for state in effect.states:
                if state in RESTRAINTS and state not in self.despite:
                    cause = f" ({effect.name})" if effect.is_a(Fit) else ""
                    return incapacity(actor) or RESTRAINTS[state] + cause
        return incapacity(actor)

    def propose(self, seen: Situation, effect: Effect) -> tuple[Intent, ...]:
        """How tactics would use the ability or effect that gives this action, if they would."""
        return ()

    def stated_first(self, game: FightContext, actor: Creature, intent: Intent) -> bool:
        """Whether it is too late to think of it once the round is under way."""
        return False

    def leads(self, game: FightContext, actor: Creature, intent: Intent) -> bool:
        """Whether it comes first in a chain, wherever it was put."""
        return False

    def refusal(self, plan: Plan, intent: Intent) -> str:
        """Why the rules forbid it after what is already planned."""
        return ""

    def heading(self, game: FightContext, actor: Creature, intent: Intent) -> Heading | None:
        """Where it takes the actor in the movement phase."""
        return None

    def schedule(self, plan: Plan, intent: Intent) -> None:
        """Put its acts on the plan."""
        plan.add(intent)

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        """Its turn has come: the act as it can be done now, or why it cannot."""
        return act

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        raise NotImplementedError


_ACTIONS = cast(dict[str, Action], ACTIONS)


def action_of(key: str) -> Action:
    return _ACTIONS[key]


def offers_to(game: FightContext, actor: Creature) -> list[Offer]:
    """Everything that it could be told to do."""
    open_to_it = (each for each in map(action_of, ACTIONS) if not (each.needs_a_body and bodiless(actor)))
    return [offer for action in open_to_it for offer in action.offers(game, actor)]

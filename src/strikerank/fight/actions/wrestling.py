"""Grappling, and getting out of a hold (p15)."""

from collections.abc import Iterator

from msgspec.structs import replace

from strikerank.fight.action import Action, Offer
from strikerank.fight.actions.melee import Attack
from strikerank.fight.context import FightContext
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import PUBLIC
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Grappled
from strikerank.model.parts import Part
from strikerank.model.weapon import Weapon
from strikerank.rules.combat import grappling
from strikerank.rules.combat.holds import break_free, hold_on, tightest_hold, victim_of


def grapple_of(creature: Creature) -> Weapon | None:
    return next((each for each in creature.sheet.weapons if each.group == "grapple"), None)


class Grapple(Attack):
    id = "grapple"
    term = "grappling"
    verb = "grapple"
    bodily = True

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        if weapon := grapple_of(actor):
            yield Offer("Wrestling", "Grapple", Intent(self.id, item=weapon.name), ("foe",))

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"grapple {game.name_of(intent.target)}"

    def schedule(self, plan: Plan, intent: Intent) -> None:
        planned = len(plan.acts)
        super().schedule(plan, intent)
        if plan.acts[planned:] and (item := grappling.in_the_way(plan.actor)):
            plan.note(f"Grappling will mean dropping the {item}.", routine=True)

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        grappling.take_hold(game, self.blow(game, actor, act))


class Immobilize(Action):
    """Once there is a hold, only DEX counts for the strike rank."""

    id = "immobilize"
    term = "grappling"
    verb = "immobilize"
    attack = True

    def _victim(self, game: FightContext, actor: Creature) -> Creature | None:
        victim = victim_of(game, actor)
        hold = hold_on(victim, actor) if victim else None
        return victim if hold and hold.is_a(Grappled) and grapple_of(actor) else None

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        if victim := self._victim(game, actor):
            yield Offer("Wrestling", f"{self.verb.capitalize()} {victim.name}", Intent(self.id, victim.id))

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"{self.verb} {game.name_of(intent.target)}"

    def refusal(self, plan: Plan, intent: Intent) -> str:
        if plan.attacked:
            return f"{plan.actor.name} has already attacked this round."
        return "" if self._victim(plan.game, plan.actor) else f"{plan.actor.name} has no hold on anyone."

    def schedule(self, plan: Plan, intent: Intent) -> None:
        plan.add(intent, [Part("DEX", plan.actor.sheet.dex_strike_rank)])

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        victim = self._victim(game, actor)
        return act.at(victim) if victim else "The hold is gone."

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        if weapon := grapple_of(actor):
            grappling.immobilize(game, actor, game.world.creatures[act.intent.target], weapon)


class Throw(Immobilize):
    id = "throw"
    verb = "throw"

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        """In a mutual hold, the other's try at immobilizing is rolled first, and its throw at the same time."""
        fight, victim = game.fight, game.world.creatures[act.intent.target]
        theirs = (
            each for each in fight.agenda if each.actor == victim.id and each.intent.action in ("immobilize", "throw")
        )
        answer = next(theirs, None) if hold_on(actor, victim) else None
        own, other = grapple_of(actor), grapple_of(victim)
        if answer and other:
            fight.agenda.remove(answer)
            fight.done.append(replace(answer, rank=act.rank))
            if answer.intent.action == "immobilize":
                grappling.immobilize(game, victim, actor, other)
        if actor.state("immobilized") or actor.state("pinned"):
            game.tell(actor, "is pinned, and cannot make the throw.", self.term, to=PUBLIC)
        elif own:
            grappling.throw(game, actor, victim, own, other if answer and answer.intent.action == "throw" else None)


class BreakFree(Action):
    id = "break free"
    term = "held"
    verb = "break free"
    attack = True
    despite = frozenset(("immobilized", "despairing"))

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        if actor.state("held"):
            yield Offer("Wrestling", "Break free", Intent(self.id))

    def refusal(self, plan: Plan, intent: Intent) -> str:
        return "That takes the place of an attack, and there is one a round." if plan.attacked else ""

    def schedule(self, plan: Plan, intent: Intent) -> None:
        plan.add(intent, [Part("DEX", plan.actor.sheet.dex_strike_rank)])

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        hold = tightest_hold(actor)
        holder = game.find(hold.other) if hold else None
        return act.at(holder) if holder else "Nothing holds it any more."

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        break_free(game, actor, game.world.creatures[act.intent.target])

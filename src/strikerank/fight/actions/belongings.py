"""Potions and crystals."""

from collections.abc import Iterator

from strikerank.fight.action import Action, Offer
from strikerank.fight.actions.aid import patient_of
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import private
from strikerank.model.creature import Creature
from strikerank.model.names import counted
from strikerank.model.parts import Part
from strikerank.rules.combat.gear import quick_draw
from strikerank.rules.combat.ground import in_reach
from strikerank.rules.magic.cures import administer, can_only_heal, potions, would_help
from strikerank.rules.magic.points import store


class Potion(Action):
    id = "potion"
    term = "potion"
    verb = "use a potion"
    uses_item = True

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        for item in potions(actor):
            label = f"{item.name} ×{item.doses - actor.gear.used.get(item.name, 0)}"
            yield Offer("Belongings", label, Intent(self.id, item=item.name), ("friend",))

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"give {game.name_of(intent.target)} a {intent.item}" if intent.target else f"drink a {intent.item}"

    def unable(self, game: FightContext, actor: Creature, intent: Intent) -> str:
        return "" if intent.target in ("", actor.id) and can_only_heal(actor) else super().unable(game, actor, intent)

    def refusal(self, plan: Plan, intent: Intent) -> str:
        patient = patient_of(plan.game, plan.actor, intent)
        named = (item for item in plan.actor.sheet.items if item.name == intent.item)
        helps = not patient.dead and any(would_help(item, patient) for item in named)
        return "" if helps else f"A potion can do nothing for {patient.name}."

    def heading(self, game: FightContext, actor: Creature, intent: Intent) -> Heading:
        return Heading(patient_of(game, actor, intent))

    def schedule(self, plan: Plan, intent: Intent) -> None:
        patient = patient_of(plan.game, plan.actor, intent)
        if intent.anyway or in_reach(plan.game.field, plan.actor, patient):
            quick = quick_draw(plan.actor)
            plan.add(intent, [Part(quick, 1) if quick else Part("getting it out", plan.game.rules.actions.ready_ranks)])
        else:
            plan.note(f"Does not reach {patient.name} this round.", private(plan.actor, naming=[patient]))

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        if patient_of(game, actor, act.intent).dead or (act.intent.target and not game.find(act.intent.target)):
            return "It is too late."
        return act if any(item.name == act.intent.item for item in potions(actor)) else "There is none left."

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        potion = next(item for item in potions(actor) if item.name == act.intent.item)
        administer(game, actor, potion, patient_of(game, actor, act.intent))


class FillCrystal(Action):
    id = "fill"
    term = "crystal"
    verb = "fill a crystal"
    uses_item = True

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        for item in actor.sheet.items:
            if item.stores and actor.gear.used.get(item.name):
                yield Offer("Belongings", f"Fill the {item.name}", Intent(self.id, item=item.name))

    def schedule(self, plan: Plan, intent: Intent) -> None:
        plan.add(intent, at=plan.end_of_round("a round's work"))

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        points = store(game, actor, act.intent.item)
        game.tell(
            actor, f"puts {counted(points, 'magic point')} into the {act.intent.item}.", self.term, to=private(actor)
        )

"""First Aid in the middle of a fight. It takes the whole round."""

from collections.abc import Iterator

from strikerank.fight.action import Action, Offer
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import private
from strikerank.model.creature import Creature
from strikerank.rules.body import first_aid
from strikerank.rules.body.health import awake, fights_on
from strikerank.rules.combat.ground import in_reach


def patient_of(game: FightContext, actor: Creature, intent: Intent) -> Creature:
    return actor if intent.target == actor.id else game.find(intent.target) or actor


class Bind(Action):
    id = "bind"
    term = "First Aid"
    verb = "give First Aid"
    label = "Stop bleeding or revive (1 round)"

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        if any(actor.sheet.arms):
            yield Offer("First Aid", self.label, Intent(self.id), ("friend",))

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"give First Aid to {game.name_of(intent.target)}"

    def unable(self, game: FightContext, actor: Creature, intent: Intent) -> str:
        return (
            ""
            if intent.target == actor.id and awake(actor) and not fights_on(actor)
            else super().unable(game, actor, intent)
        )

    def refusal(self, plan: Plan, intent: Intent) -> str:
        actor = plan.actor
        patient = patient_of(plan.game, actor, intent)
        if plan.engaged:
            return f"{actor.name} is in melee, with no hands to spare."
        if plan.so_far or not plan.last:
            return "First Aid takes the whole round."
        return first_aid.refusal(actor, patient) or self._needless(patient)

    def _needless(self, patient: Creature) -> str:
        return "" if first_aid.needs_binding(patient) else f"{patient.name} is neither bleeding nor to be revived."

    def heading(self, game: FightContext, actor: Creature, intent: Intent) -> Heading:
        return Heading(patient_of(game, actor, intent))

    def schedule(self, plan: Plan, intent: Intent) -> None:
        patient = patient_of(plan.game, plan.actor, intent)
        if intent.anyway or in_reach(plan.game.field, plan.actor, patient):
            plan.add(intent, at=plan.end_of_round("a round's work"))
        else:
            plan.note(f"Does not reach {patient.name} this round.", private(plan.actor, naming=[patient]))

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        if act.intent.target and not game.find(act.intent.target):
            return "The patient is gone."
        return act if act.intent.anyway else first_aid.refusal(actor, patient_of(game, actor, act.intent)) or act

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        first_aid.bind(game, actor, patient_of(game, actor, act.intent))


class Nurse(Bind):
    id = "nurse"
    label = "Heal a wound (5 rounds)"

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"tend {game.name_of(intent.target)}'s wound"

    def _needless(self, patient: Creature) -> str:
        return "" if first_aid.treatable(patient) else f"{patient.name} has no wound left that First Aid can help."

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        first_aid.nurse(game, actor, patient_of(game, actor, act.intent), act.intent.location or None)

"""Attacks at arm's length."""

from collections.abc import Iterator

from msgspec.structs import replace

from strikerank.fight.action import Action, Offer
from strikerank.fight.actions.readying import out_of_reach
from strikerank.fight.arena import Arena
from strikerank.fight.movement import Heading
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.fight.weapon_choice import first_limb, strikes_with
from strikerank.model.creature import Creature
from strikerank.model.parts import Part
from strikerank.model.weapon import Weapon
from strikerank.rules.blow import Blow
from strikerank.rules.exchange import exchange
from strikerank.rules.gear import held, unusable, working_hands
from strikerank.rules.ground import engage, in_reach
from strikerank.rules.health import fights_on, health
from strikerank.rules.knockback import knock_back

MELEE = ("attack", "knockback")


def melee_weapons(actor: Creature) -> list[Weapon]:
    return [each for each in actor.sheet.weapons if not each.missile and each.strike_rank is not None and each.carried]


def still_a_target(act: Act, target: Creature | None) -> bool:
    """Nobody keeps hacking at a fallen foe unless that was the intent."""
    return target is not None and target.withdrawn != "fled" and (act.finishing or fights_on(target))


def _one_in_each_hand(actor: Creature, first: Weapon, second: Weapon) -> bool:
    return first is not second and first.hands == second.hands == 1 and all(working_hands(actor))


class Attack(Action):
    name = "attack"
    term = "attack"
    verb = "attack"
    uses_item = True

    def offers(self, arena: Arena, actor: Creature) -> Iterator[Offer]:
        weapons = melee_weapons(actor)
        for weapon in weapons:
            yield Offer("Attack", weapon.name, Intent(self.name, item=weapon.name), ("foe",))
        main = actor.sheet.weapon.get(actor.main_hand)
        if main and main in weapons and main.hands == 1:
            for weapon in weapons:
                if weapon is not main and weapon.hands == 1 and weapon.kind != "natural":
                    both = Intent(self.name, item=main.name, second=weapon.name)
                    yield Offer("Two weapons", f"{main.name} + {weapon.name}", both, ("foe",))

    def describe(self, arena: Arena, intent: Intent) -> str:
        weapons = f"{intent.item} and {intent.second}" if intent.second else intent.item
        return f"attack {arena.name_of(intent.target)} with {weapons}"

    def refusal(self, plan: Plan, intent: Intent) -> str:
        actor = plan.actor
        if plan.has(*MELEE):
            return f"{actor.name} makes only one melee attack a round."
        weapons = [actor.sheet.weapon[name] for name in (intent.item, intent.second) if name]
        for weapon in weapons:
            if weapon.missile or weapon.strike_rank is None:
                return f"{actor.name} has no melee attack with the {weapon.name}."
            if why := out_of_reach(actor, weapon):
                return why
        if intent.second and not _one_in_each_hand(actor, *weapons):
            return f"{actor.name} cannot hold the {intent.item} in one hand and the {intent.second} in the other."
        parried = {item for item, _ in actor.guard.parries}
        if used := parried.intersection(self._forfeits(weapons)):
            return f"The {used.pop()} has parried this round, so it cannot attack as well."
        ranks = sum(weapon.strike_rank or 0 for weapon in weapons)
        if intent.second and ranks > plan.arena.rules.ranks:
            return f"The two weapons' strike ranks add up to {ranks}, so only one can attack in a round."
        target = plan.arena.find(intent.target)
        if target and plan.engaged and not in_reach(actor, target):
            return f"{actor.name} is engaged, and {target.name} is out of reach."
        return ""

    def heading(self, arena: Arena, actor: Creature, intent: Intent) -> Heading | None:
        target = arena.find(intent.target)
        return Heading(target, engages=target.side != actor.side) if target else None

    def schedule(self, plan: Plan, intent: Intent) -> None:
        arena, actor = plan.arena, plan.actor
        weapons = [actor.sheet.weapon[name] for name in (intent.item, intent.second) if name]
        plan.ready(weapons[0], intent)
        if intent.second:
            plan.ready(weapons[1], intent, off_hand=True)
        target = arena.find(intent.target)
        if target is None or not (intent.anyway or in_reach(actor, target)):
            target = arena.foe_in_reach(actor)
        if target is None:
            plan.notes.append("No foe is in reach this round.")
            return
        self._strike(plan, replace(intent, target=target.id, second=""), weapons, target)

    def _strike(self, plan: Plan, intent: Intent, weapons: list[Weapon], target: Creature) -> None:
        actor = plan.actor
        contact = Part("waiting for contact", plan.arena.fight.contact.get(actor.id, 0))
        forfeits = self._forfeits(weapons)
        for weapon in weapons:
            for place, strike in enumerate(strikes_with(plan.arena, actor, weapon, target)):
                cost = [] if place else [Part(strike.weapon.name, strike.weapon.strike_rank or 0)]
                blow = replace(intent, item=strike.weapon.name)
                if not plan.add(blow, cost, at=contact, together=place > 0, limb=strike.limb, forfeits=forfeits):
                    return

    @staticmethod
    def _forfeits(weapons: list[Weapon]) -> tuple[str, ...]:
        """A shield that attacks cannot parry (p14); nor can two weapons that both attack (p16)."""
        return tuple(each.name for each in weapons if each.kind == "shield" or len(weapons) > 1)

    def adjust(self, arena: Arena, actor: Creature, act: Act) -> Act | str:
        intent = act.intent
        weapon = actor.sheet.weapon[intent.item]
        if not intent.anyway:
            if why := unusable(actor, weapon):
                return why
            if weapon.kind != "natural" and not held(actor, weapon):
                return f"The {weapon.name} is not in hand."
            if act.limb and act.limb in health(actor).useless:
                return f"The {act.limb.lower()} is useless."
        target = arena.find(intent.target)
        if target and still_a_target(act, target) and (intent.anyway or in_reach(actor, target)):
            return act
        other = None if act.parting else arena.foe_in_reach(actor)
        return replace(act, intent=replace(intent, target=other.id)) if other else "No foe is left in reach."

    def blow(self, arena: Arena, actor: Creature, act: Act) -> Blow:
        target = arena.world.creatures[act.intent.target]
        if target.side != actor.side:
            engage(actor, target)
        return Blow(actor, target, actor.sheet.weapon[act.intent.item], act.limb, act.rank, act.parting)

    def perform(self, arena: Arena, actor: Creature, act: Act) -> None:
        exchange(arena, self.blow(arena, actor, act))


class Knockback(Attack):
    name = "knockback"
    term = "knockback"
    verb = "knock back"

    def offers(self, arena: Arena, actor: Creature) -> Iterator[Offer]:
        for weapon in melee_weapons(actor):
            if held(actor, weapon) or (weapon.kind == "natural" and not weapon.innate):
                yield Offer("Knock back", f"With {weapon.name}", Intent(self.name, item=weapon.name), ("foe",))

    def describe(self, arena: Arena, intent: Intent) -> str:
        return f"knock back {arena.name_of(intent.target)} with {intent.item}"

    def _strike(self, plan: Plan, intent: Intent, weapons: list[Weapon], target: Creature) -> None:
        plan.add(intent, at=plan.end_of_round("knockback comes last"), limb=first_limb(plan.actor, weapons[0]))

    @staticmethod
    def _forfeits(weapons: list[Weapon]) -> tuple[str, ...]:
        """A shove leaves every parry open, even the shield's (p15)."""
        return ()

    def perform(self, arena: Arena, actor: Creature, act: Act) -> None:
        knock_back(arena, self.blow(arena, actor, act))

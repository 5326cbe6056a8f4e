"""Attacks at arm's length."""

from collections.abc import Iterator

from msgspec.structs import replace

from strikerank.fight.action import Action, Offer
from strikerank.fight.actions.drawing import out_of_reach
from strikerank.fight.agenda import give_up_attack
from strikerank.fight.circumstances import circumstances
from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.fight.weapon_choice import first_limb, strikes_with
from strikerank.model.audience import PUBLIC
from strikerank.model.creature import Creature
from strikerank.model.parts import Part
from strikerank.model.weapon import Weapon
from strikerank.rules.body.health import fights_on, severed
from strikerank.rules.combat.attack import untouchable
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.exchange import exchange
from strikerank.rules.combat.gear import held, out_of_use, unusable, working_hands
from strikerank.rules.combat.ground import engage, in_reach
from strikerank.rules.combat.knockback import knock_back
from strikerank.rules.combat.mounts import CHARGE_RUN, too_low_to_aim_at, too_wide_to_swing
from strikerank.rules.modifiers import additions

AIMING = "aiming"  # marks its part of a strike rank


def melee_weapons(actor: Creature) -> list[Weapon]:
    striking = (each for each in actor.sheet.weapons if each.strike_rank is not None and each.group != "grapple")
    return [each for each in striking if not each.missile and each.carried]


def _weapons_named(actor: Creature, intent: Intent) -> list[Weapon]:
    weapon = actor.sheet.weapon
    return [weapon[intent.item], weapon[intent.second]] if intent.second else [weapon[intent.item]]


def aimed(plan: Plan, intent: Intent) -> Part | None:
    return replace(plan.end_of_round("waiting for an opening"), of=AIMING) if intent.location else None


def cannot_hit(actor: Creature, target: Creature, intent: Intent) -> str:
    if intent.location and intent.location in severed(target):
        return f"{target.name}’s {intent.location.lower()} is severed, and cannot be hit."
    return untouchable(actor, target)


def blow_refusal(game: FightContext, actor: Creature, target: Creature, intent: Intent) -> str:
    """Why that weapon cannot be turned on that target, or aimed so, even within reach."""
    weapon = actor.sheet.weapon[intent.item]
    if weapon.tramples and not target.prone:
        return f"{target.name} is not down, and so cannot be trampled."
    if intent.location and too_low_to_aim_at(game, Blow(actor, target, weapon, aim=intent.location)):
        return f"From the saddle {actor.name} cannot reach {target.name}’s {intent.location.lower()}."
    return cannot_hit(actor, target, intent)


def still_a_target(act: Act, target: Creature | None) -> bool:
    """Nobody keeps hacking at a fallen foe unless that was the intent."""
    return target is not None and target.withdrawn not in ("fled", "departed") and (act.finishing or fights_on(target))


def _open_to(game: FightContext, actor: Creature, weapon: Weapon, target: Creature) -> bool:
    return (
        in_reach(game.field, actor, target) and not untouchable(actor, target) and (target.prone or not weapon.tramples)
    )


def _one_in_each_hand(actor: Creature, first: Weapon, second: Weapon) -> bool:
    return first is not second and first.hands == second.hands == 1 and all(working_hands(actor))


class Attack(Action):
    id = "attack"
    term = "attack"
    verb = "attack"
    attack = True
    uses_item = True
    bodily = False  # it does nothing to a spirit, even one that has taken shape

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        weapons = melee_weapons(actor)
        for weapon in weapons:
            yield Offer("Attack", weapon.name, Intent(self.id, item=weapon.name), ("foe", "aim"))
        main = actor.sheet.weapon.get(actor.gear.main_hand)
        if main and main in weapons and main.hands == 1:
            for weapon in weapons:
                if weapon is not main and weapon.hands == 1 and weapon.kind != "natural" and not weapon.innate:
                    both = Intent(self.id, item=main.name, second=weapon.name)
                    yield Offer("Two weapons", f"{main.name} + {weapon.name}", both, ("foe",))

    def describe(self, game: FightContext, intent: Intent) -> str:
        weapons = f"{intent.item} and {intent.second}" if intent.second else intent.item
        where = f"’s {intent.location.lower()}" if intent.location else ""
        return f"attack {game.name_of(intent.target)}{where} with {weapons}"

    def refusal(self, plan: Plan, intent: Intent) -> str:
        actor = plan.actor
        if plan.so_far:
            if plan.attacked:
                return f"{actor.name} makes only one melee attack a round."
            if plan.cast_at_a_foe and plan.engaged:
                return f"In melee {actor.name} can attack with a weapon or with magic, but not both."
        weapons = _weapons_named(actor, intent)
        for weapon in weapons:
            if weapon.missile or weapon.strike_rank is None:
                return f"{actor.name} has no melee attack with the {weapon.name}."
            if why := out_of_reach(plan.game, actor, weapon):
                return why
            if too_wide_to_swing(actor, weapon):
                return f"The {weapon.name} takes two hands to swing, which cannot be done from the saddle."
        if intent.second and not _one_in_each_hand(actor, *weapons):
            return f"{actor.name} cannot hold the {intent.item} in one hand and the {intent.second} in the other."
        for item, _ in actor.guard.parries:
            if item in self._forfeits(weapons):
                return f"The {item} has parried this round, so it cannot attack as well."
        if intent.second and (ranks := sum(each.strike_rank or 0 for each in weapons)) > plan.game.rules.ranks:
            return f"The two weapons' strike ranks add up to {ranks}, so only one can attack in a round."
        target = plan.game.find(intent.target)
        if target and not in_reach(plan.game.field, actor, target) and plan.engaged:
            return f"{actor.name} is engaged, and {target.name} is out of reach."
        if target and self.bodily and target.sheet.spirit:
            return f"{target.name} has no body."
        return blow_refusal(plan.game, actor, target, intent) if target else ""

    def heading(self, game: FightContext, actor: Creature, intent: Intent) -> Heading | None:
        target = game.find(intent.target)
        return Heading(target, engages=target.side != actor.side) if target else None

    def schedule(self, plan: Plan, intent: Intent) -> None:
        game, actor = plan.game, plan.actor
        weapons = _weapons_named(actor, intent)
        plan.ready(weapons[0], intent)
        if intent.second:
            plan.ready(weapons[1], intent, off_hand=True)
        target = game.find(intent.target)
        if target is None or not (intent.anyway or in_reach(game.field, actor, target)):
            target = game.foe_in_reach(actor)
        if target is None:
            plan.note("No foe is in reach this round.", routine=True)
            plan.nobody_in_reach = True
            return
        planned = len(plan.acts)
        as_stated = intent.target == target.id and not intent.second
        self._strike(plan, intent if as_stated else replace(intent, target=target.id, second=""), weapons, target)
        if plan.mounted and self._charges(plan, intent, target):
            plan.acts[planned : planned + 1] = [replace(act, charging=True) for act in plan.acts[planned : planned + 1]]

    @staticmethod
    def _charges(plan: Plan, intent: Intent, target: Creature) -> bool:
        fight, rider = plan.game.fight, plan.actor
        field = plan.game.field
        start, target_stood = (fight.stood.get(each.id, field.where(each)) for each in (rider, target))
        if not fight.moved.get(rider.id) or field.between(start, target_stood) < CHARGE_RUN or rider.state("carried"):
            return False
        if intent.anyway or field.clear_run(start, field.where(rider)):
            return True
        plan.note("It is no charge without a clear run.")
        return False

    def _strike(self, plan: Plan, intent: Intent, weapons: list[Weapon], target: Creature) -> None:
        actor = plan.actor
        contact = aimed(plan, intent) or Part("waiting for contact", plan.game.fight.contact.get(actor.id, 0))
        forfeits = self._forfeits(weapons)
        for weapon in weapons:
            for place, strike in enumerate(strikes_with(plan.game, actor, weapon, target)):
                swing = Part(strike.weapon.name, strike.weapon.strike_rank or 0)
                cost = [] if place else [swing, *additions(actor, "melee strike rank")]
                blow = intent if strike.weapon.name == intent.item else replace(intent, item=strike.weapon.name)
                if not plan.add(blow, cost, at=contact, together=place > 0, limb=strike.limb, forfeits=forfeits):
                    return

    @staticmethod
    def _forfeits(weapons: list[Weapon]) -> tuple[str, ...]:
        """A shield that attacks cannot parry (p14); nor can two weapons that both attack (p16)."""
        return tuple(each.name for each in weapons) if len(weapons) > 1 or weapons[0].kind == "shield" else ()

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        intent = act.intent
        weapon = actor.sheet.weapon[intent.item]
        if not intent.anyway:
            if why := unusable(actor, weapon):
                return why
            if weapon.kind != "natural" and not held(actor, weapon):
                return f"The {weapon.name} is not in hand."
            if act.limb and act.limb in out_of_use(actor):
                return f"The {act.limb.lower()} is useless."
        target = game.find(intent.target)
        if target and still_a_target(act, target) and (intent.anyway or _open_to(game, actor, weapon, target)):
            return act
        other = None if act.parting else game.foe_in_reach(actor)
        return act.at(other) if other and _open_to(game, actor, weapon, other) else "No foe is left in reach."

    def blow(self, game: FightContext, actor: Creature, act: Act) -> Blow:
        target = game.world.creatures[act.intent.target]
        if target.side != actor.side and target.id not in actor.engaged:
            engage(actor, target)
        intent = act.intent
        weapon, situations = actor.sheet.weapon[intent.item], circumstances(game, act)
        if act.charging:
            game.tell(actor, "charges.", "charge", to=PUBLIC)
        return Blow(actor, target, weapon, act.limb, act.rank, act.parting, intent.location, act.charging, situations)

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        if act.spends_attack:
            give_up_attack(game, actor)
        exchange(game, self.blow(game, actor, act))


class Knockback(Attack):
    id = "knockback"
    term = "knockback"
    verb = "knock back"
    bodily = True

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        for weapon in melee_weapons(actor):
            if held(actor, weapon) or (weapon.kind == "natural" and not weapon.innate):
                yield Offer("Knock back", f"With {weapon.name}", Intent(self.id, item=weapon.name), ("foe",))

    def stated_first(self, game: FightContext, actor: Creature, intent: Intent) -> bool:
        return True

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"knock back {game.name_of(intent.target)} with {intent.item}"

    def refusal(self, plan: Plan, intent: Intent) -> str:
        if plan.has("shoot") or plan.cast_at_a_foe:
            return "A knockback allows no other attack in the same round."
        return super().refusal(plan, intent)

    def _strike(self, plan: Plan, intent: Intent, weapons: list[Weapon], target: Creature) -> None:
        plan.add(intent, at=plan.end_of_round("knockback comes last"), limb=first_limb(plan.actor, weapons[0]))

    @staticmethod
    def _forfeits(weapons: list[Weapon]) -> tuple[str, ...]:
        """A shove leaves every parry open, even the shield's (p15)."""
        return ()

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        knock_back(game, self.blow(game, actor, act))

"""Shooting and throwing: as many missiles as the strike ranks allow (p7)."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.fight.action import Action, Offer
from strikerank.fight.actions.drawing import out_of_reach
from strikerank.fight.actions.melee import aimed, cannot_hit, still_a_target
from strikerank.fight.circumstances import circumstances, last_free_rank
from strikerank.fight.context import FightContext
from strikerank.fight.plan import Plan
from strikerank.fight.state import Act, Intent
from strikerank.model.audience import Audience, private
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Riding
from strikerank.model.names import counted, listed
from strikerank.model.parts import Part, total
from strikerank.model.weapon import Weapon
from strikerank.rules.combat.attack import longest_shot, untouchable
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.exchange import exchange
from strikerank.rules.combat.gear import held, missiles_left, unusable
from strikerank.rules.combat.ground import engaged_foes, melee_around
from strikerank.rules.combat.sight import behind_a_wall
from strikerank.rules.modifiers import additions

_MOST_COPIES = 20


def _shot(game: FightContext, actor: Creature, act: Act) -> Blow:
    target, intent = game.world.creatures[act.intent.target], act.intent
    in_melee = act.rank > last_free_rank(game, target)
    crowd = tuple(each for each in melee_around(game, target) if in_melee and each is not actor)
    how = {"aim": intent.location, "situations": circumstances(game, act), "crowd": crowd}
    return replace(Blow(actor, target, actor.sheet.weapon[intent.item], rank=act.rank), **how)


def _clear_mark(game: FightContext, actor: Creature, act: Act, target: Creature) -> Creature | None:
    """The target, unless melee has reached it by now. Then the nearest foe in sight whom it has not."""

    def clear(foe: Creature) -> bool:
        return act.rank <= last_free_rank(game, foe) and not foe.state("befuddled")

    if clear(target):
        return target
    others = (foe for foe in game.foes_of(actor) if clear(foe) and game.field.sees(actor, foe))
    return min(others, key=partial(game.field.distance, actor), default=None)


def _send_copies(game: FightContext, actor: Creature, act: Act) -> None:
    """Put each magical missile that goes with this one next on the track. They all land at the same instant."""
    fight, sources = game.fight, additions(actor, "missiles", actor.sheet.weapon[act.intent.item].item)
    if (copies := min(total(sources), _MOST_COPIES)) > 0:
        told = f"sends {counted(copies, 'magical missile')} too"
        names = listed(each.name for each in sources)
        casters = (key for each in sources if each.secret for key in each.secret.owners)
        game.tell(actor, f"{told} ({names}).", "missiles", to=Audience((), (actor.id, *casters), f"{told}."))
        game.simultaneous = True
    for _ in range(copies):
        fight.acts += 1
        intent = replace(act.intent, action=MagicalMissile.id)
        fight.agenda.insert(0, replace(act, number=fight.acts, intent=intent, parting=True))


class MagicalMissile(Action):
    """A copy of a missile that has just been loosed. It is rolled by itself. Nobody declares this."""

    id = "magical missile"
    term = "missiles"
    verb = "send a magical missile"

    def describe(self, game: FightContext, intent: Intent) -> str:
        return f"{self.verb} at {game.name_of(intent.target)}"

    def validate(self, game: FightContext, actor: Creature, intent: Intent) -> None:
        raise BadInput("A magical missile only goes with a real one.")

    def unable(self, game: FightContext, actor: Creature, intent: Intent) -> str:
        return ""

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        target = game.find(act.intent.target)
        there = target and not target.dead and act.intent.item in actor.sheet.weapon
        return act if there else "It has nothing left to hit."

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        exchange(game, replace(_shot(game, actor, act), conjured=True))


class Shoot(Action):
    id = "shoot"
    term = "missiles"
    verb = "shoot"
    uses_item = True

    def offers(self, game: FightContext, actor: Creature) -> Iterator[Offer]:
        for weapon in actor.sheet.weapons:
            if weapon.missile and weapon.carried:
                yield Offer("Shoot or throw", weapon.name, Intent(self.id, item=weapon.name), ("foe", "aim"))

    def describe(self, game: FightContext, intent: Intent) -> str:
        where = f"’s {intent.location.lower()}" if intent.location else ""
        otherwise = ", or at the nearest foe who is clear of melee" if intent.careful else ""
        return f"shoot at {game.name_of(intent.target)}{where} with {intent.item}{otherwise}"

    def refusal(self, plan: Plan, intent: Intent) -> str:
        actor = plan.actor
        weapon = actor.sheet.weapon[intent.item]
        if not weapon.missile:
            return f"The {weapon.name} is not a missile weapon."
        if plan.engaged or plan.attacked:
            return f"{actor.name} is in melee, with no room to shoot."
        target = plan.game.find(intent.target)
        if target and plan.game.field.distance(actor, target) > longest_shot(weapon):
            meters = plan.game.field.distance(actor, target)
            return f"{target.name} is {meters} m away, and the {weapon.name} carries {longest_shot(weapon)} m."
        if target and (why := behind_a_wall(plan.game, actor, target)):
            return why
        return out_of_reach(plan.game, actor, weapon) or (cannot_hit(actor, target, intent) if target else "")

    def _unloaded(self, plan: Plan, weapon: Weapon) -> bool:
        """Whether a weapon that shoots once a round, or less often, has no shot left in this one."""
        gear, began = plan.actor.gear, plan.game.fight.began
        if not weapon.rate:
            return False
        if held(plan.actor, weapon) and gear.reloading and gear.reloading[0] > began:
            return True
        if weapon.rate == 1:
            return held(plan.actor, weapon) and plan.has(self.id)
        shot = any((act.intent.action, act.intent.item) == (self.id, weapon.name) for act in plan.so_far)
        return shot or gear.loaded_at.get(weapon.item, began) > began

    def schedule(self, plan: Plan, intent: Intent) -> None:
        game, actor = plan.game, plan.actor
        weapon = actor.sheet.weapon[intent.item]
        if self._unloaded(plan, weapon) and not intent.anyway:
            plan.note(f"The {weapon.name} is not ready for another shot this round.")
            return
        in_hand = held(actor, weapon)
        plan.ready(weapon, intent)
        aim = Part(weapon.name, weapon.strike_rank or 0)
        reload = Part("next missile", game.rules.actions.ready_ranks)
        cost = [aim]
        if in_hand and plan.has(self.id):
            cost = [reload, aim]
        elif actor.gear.reloading and actor.gear.reloading[0] == game.fight.began:
            cost = [Part("still reloading", actor.gear.reloading[1]), aim]
        limit = last_free_rank(game, actor)
        wait = aimed(plan, intent)
        soonest = wait.amount if wait else max(1, game.fight.rank, total(plan.parts) + total(cost))
        if not intent.anyway and plan.fits(cost) and soonest > limit:
            seen = private(actor, naming=engaged_foes(game, actor))
            plan.note(f"Melee arrives on strike rank {limit}, before the shot.", seen)
            return
        left = 1 if weapon.same_as or weapon.rate or not plan.last else missiles_left(actor, weapon)
        shots = int(plan.add(intent, cost, at=wait))
        while shots and (left is None or shots < left) and total(plan.parts) + total([reload, aim]) <= limit:
            shots = shots + 1 if plan.add(intent, [reload, aim]) else 0

    def adjust(self, game: FightContext, actor: Creature, act: Act) -> Act | str:
        intent = act.intent
        weapon = actor.sheet.weapon[intent.item]
        target = game.find(intent.target)
        if not still_a_target(act, target):
            target = game.nearest_foe(actor)
        if target is None:
            return "No foe is left to shoot at."
        if intent.careful and not intent.anyway and not (target := _clear_mark(game, actor, act, target)):
            return "There is no clear shot."
        if not intent.anyway:
            if why := unusable(actor, weapon):
                return why
            if not held(actor, weapon):
                return f"The {weapon.item} is not in hand."
            if act.rank > last_free_rank(game, actor):
                return "Melee leaves no room to shoot."
            if actor.guard.dodging and not actor.effect(Riding):
                return "Nobody on foot can shoot while dodging."
            if game.field.distance(actor, target) > longest_shot(weapon) or untouchable(actor, target):
                return f"{target.name} is out of range."
            if why := behind_a_wall(game, actor, target):
                return why
        settled = act.at(target)
        return replace(settled, intent=replace(settled.intent, careful=False)) if intent.careful else settled

    def perform(self, game: FightContext, actor: Creature, act: Act) -> None:
        intent = act.intent
        _send_copies(game, actor, act)
        exchange(game, _shot(game, actor, act))
        rules = game.rules
        owed = act.rank + rules.actions.ready_ranks - rules.ranks
        actor.gear.reloading = (game.fight.began + rules.round_seconds, owed) if owed > 0 else None
        weapon = actor.sheet.weapon[intent.item]
        if weapon.rate:
            ready = game.fight.began + weapon.rate * rules.round_seconds
            actor.gear.reloading = (ready, 0)
            if weapon.rate > 1:
                actor.gear.loaded_at = actor.gear.loaded_at | {weapon.item: ready}

"""What each combatant does unless a person says otherwise."""

from collections import Counter
from collections.abc import Callable

from strikerank.fight.arena import Arena
from strikerank.fight.state import Intent
from strikerank.fight.weapon_choice import melee_weapon, missile_weapon, spare_shield, strikes_with
from strikerank.model.creature import Creature
from strikerank.rules import first_aid
from strikerank.rules.attack import longest_shot
from strikerank.rules.gear import held, unusable
from strikerank.rules.ground import distance, engaged_foes, meters_a_round
from strikerank.rules.health import fights_on, health

Intents = tuple[Intent, ...]


class Situation:
    """What one combatant sees as a round begins. `claims` counts who has already picked whom."""

    def __init__(self, arena: Arena, me: Creature, claims: Counter[str]) -> None:
        self.arena = arena
        self.me = me
        self.claims = claims
        self.engaged = engaged_foes(arena, me)
        self.before = arena.fight.intents.get(me.id, ())

    def foe(self) -> Creature | None:
        """Keep your foe; else go for the nearest that the fewest friends have picked."""
        kept = {intent.target for intent in self.before}
        if self.engaged:
            return next((foe for foe in self.engaged if foe.id in kept), self.engaged[0])
        stride = max(1, meters_a_round(self.arena, self.me) // 2)

        def appeal(foe: Creature) -> tuple[int, bool, int]:
            return max(0, distance(self.me, foe) - 1) // stride, foe.id not in kept, self.claims[foe.id]

        return min(self.arena.foes_of(self.me), key=appeal, default=None)


def _keep_nursing(seen: Situation) -> Intents:
    work = seen.me.nursing
    return (Intent("nurse", work.patient),) if work and not seen.engaged else ()


def _lose_heart(seen: Situation) -> Intents:
    me = seen.me
    tactics, full, left = me.sheet.tactics, me.sheet.hit_points, me.hit_points
    if not me.wounds or full is None or left is None:
        return ()
    if tactics.surrender_at is not None and left <= full * tactics.surrender_at:
        return (Intent("surrender"),)
    if tactics.flee_at is not None and left <= full * tactics.flee_at and not health(me).lame:
        return (*_get_up(me), Intent("flee"))
    return ()


def _bind_a_friend(seen: Situation) -> Intents:
    """Bleeding cannot wait for the end of the fight. Everything else can."""
    me = seen.me
    if seen.engaged or "INT" not in me.sheet.characteristics:
        return ()
    peace = not seen.arena.foes_of(me)
    for friend in seen.arena.friends_of(me):
        state = health(friend)
        urgent = not state.dying and (state.bleeding or (peace and first_aid.needs_binding(friend)))
        if urgent and not seen.claims[f"aid {friend.id}"] and not first_aid.refusal(me, friend):
            seen.claims[f"aid {friend.id}"] += 1
            return (Intent("bind", friend.id),)
    return ()


def _shoot(seen: Situation) -> Intents:
    """Keep shooting with what is in hand, or take up a missile if there is no walking to the foe."""
    me = seen.me
    if seen.engaged or (foe := seen.foe()) is None:
        return ()
    weapon = missile_weapon(me, in_hand=not (me.sheet.tactics.shoots or health(me).lame))
    if weapon is None or not seen.arena.rules.meters_per_rank < distance(me, foe) <= longest_shot(weapon):
        return ()
    seen.claims[foe.id] += 1
    return (Intent("shoot", foe.id, weapon.name),)


def _close_and_strike(seen: Situation) -> Intents:
    me = seen.me
    foe = seen.foe()
    weapon = melee_weapon(me)
    if foe is None or weapon is None:
        return ()
    weapon = strikes_with(seen.arena, me, weapon, foe)[0].weapon
    seen.claims[foe.id] += not seen.engaged
    second = next((intent.second for intent in seen.before if intent.item == weapon.name), "")
    if second not in me.sheet.weapon or me.off_hand != second or unusable(me, me.sheet.weapon[second]):
        second = ""
    chores = _get_up(me)
    if not chores and held(me, weapon) and (shield := spare_shield(me, weapon)):
        chores = (Intent("ready", item=shield.name),)
    return (*chores, Intent("attack", foe.id, weapon.name, second))


def _get_up(me: Creature) -> Intents:
    return (Intent("stand"),) if me.prone and not health(me).lame else ()


# The first that has something to say decides.
_PRIORITIES: tuple[Callable[[Situation], Intents], ...] = (
    _lose_heart,
    _keep_nursing,
    _bind_a_friend,
    _shoot,
    _close_and_strike,
)


def suggest(arena: Arena, creatures: list[Creature]) -> dict[str, Intents]:
    claims = Counter({each.id: len(engaged_foes(arena, each)) for each in arena.combatants if each.engaged})
    suggested: dict[str, Intents] = {}
    for creature in creatures:
        suggested[creature.id] = ()
        if fights_on(creature):
            seen = Situation(arena, creature, claims)
            suggested[creature.id] = next(filter(None, (tactic(seen) for tactic in _PRIORITIES)), ())
    return suggested

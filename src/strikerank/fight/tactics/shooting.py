"""Missiles: when there is room to shoot, and at whom."""

from strikerank.fight.situation import Intents, Situation
from strikerank.fight.state import Intent
from strikerank.fight.tactics import arms
from strikerank.fight.weapon_choice import missile_weapon
from strikerank.model.creature import Creature
from strikerank.model.weapon import Weapon
from strikerank.rules.body.health import health
from strikerank.rules.combat.attack import longest_shot, untouchable
from strikerank.rules.combat.gear import held
from strikerank.rules.combat.ground import REACH, engaged_foes, in_reach, meters_a_round

_AS_NEAR = 6  # meters within which one mark is as good as another


def _mark(seen: Situation, weapon: Weapon) -> tuple[int, Creature] | None:
    """A near foe in range and in sight, in no melee, and with the fewest shots coming at it. Its distance is first."""
    game, me, claims = seen.game, seen.me, seen.team.claims
    found, least, most = None, 0, longest_shot(weapon)
    for meters, foe in seen.by_distance:
        if meters > most or (found and meters >= least):
            break
        if foe.sheet.spirit or (foe.engaged and engaged_foes(game, foe)) or untouchable(me, foe):
            continue
        score = meters + _AS_NEAR * claims.get(foe.id, 0)
        if (not found or score < least) and not seen.left_for_last(foe) and game.field.sees(me, foe):
            found, least = (meters, foe), score
    return found


def aimed_at(seen: Situation, *, stays: bool = False) -> tuple[Creature, Weapon] | None:
    """Whom it would shoot and with what: while foes are still closing, and never a shot that contact would cut off.

    One who `stays` where it is takes up a missile weapon whenever there is room.
    """
    game, me = seen.game, seen.me
    if seen.engaged or not me.sheet.missiles or seen.threat is None:
        return None
    meters, foe = seen.threat
    out_of_reach = meters > meters_a_round(game, foe) + REACH
    walled_off = game.field.shut_off(me, foe)
    stuck = walled_off or (me.wounds and health(me).lame) or (meters <= REACH and not in_reach(game.field, me, foe))
    takes_up = stuck or (out_of_reach and (stays or me.sheet.tactics.shoots or seen.time_to_spare or seen.holding))
    weapon = missile_weapon(game, me, in_hand=not takes_up)
    if weapon is None or (arms.lance(seen, foe) and not seen.holding):
        return None
    if not (out_of_reach or walled_off or foe.state("flying")):
        ranks = max(1, weapon.strike_rank or 0) + (0 if held(me, weapon) else game.rules.actions.ready_ranks)
        if (meters - REACH) // game.rules.actions.meters_per_rank < ranks:
            return None
        if arms.needs_arming(seen) and not stuck:
            return None
    mark = _mark(seen, weapon)
    return (mark[1], weapon) if mark else None


def loose(seen: Situation, foe: Creature, weapon: Weapon) -> Intents:
    seen.team.claim(foe)
    return (Intent("shoot", foe.id, weapon.name, careful=True),)


def keep_shooting(seen: Situation) -> Intents:
    """At the best mark in range, however close it is."""
    weapon = missile_weapon(seen.game, seen.me, in_hand=False)
    if weapon is None:
        return ()
    if mark := _mark(seen, weapon):
        return loose(seen, mark[1], weapon)
    return (Intent("wait"),) if held(seen.me, weapon) else (Intent("ready", item=weapon.name),)

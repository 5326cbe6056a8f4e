"""Closing and striking, and having the right weapon in hand for it."""

from strikerank.fight.plan import SNATCH
from strikerank.fight.situation import Intents, Situation
from strikerank.fight.state import Intent
from strikerank.fight.weapon_choice import best, melee_weapon, spare_shield, strikes_with, threats
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Ridden, Riding
from strikerank.model.weapon import Weapon
from strikerank.rules.combat.gear import held, meters_to, unusable
from strikerank.rules.combat.ground import in_reach, meters_a_round, mount_of
from strikerank.rules.combat.holds import victim_of
from strikerank.rules.combat.mounts import CHARGE_RUN, too_wide_to_swing

_WORTH_FETCHING = 1.5  # times the threat of what it has


def dismount_to_fight(seen: Situation) -> Intents:
    mount = mount_of(seen.game, seen.me)
    return (Intent("dismount"),) if mount and mount.sheet.tactics.peaceful and seen.foes else ()


def needs_arming(seen: Situation) -> bool:
    """Whether it has a shield still to take up, for which a last shot would leave no time."""
    me = seen.me
    return bool(me.sheet.shields) and not me.gear.off_hand and not me.sheet.tactics.shoots and bool(take_up_arms(seen))


def take_up_arms(seen: Situation) -> Intents:
    """Its weapon and its shield, where they are not in hand."""
    game, me = seen.game, seen.me
    weapon = melee_weapon(game, me)
    if weapon is None or weapon.kind != "melee":
        return ()
    wanted = (None if held(me, weapon) else weapon, spare_shield(game, me, weapon))
    return tuple(Intent("ready", item=each.name) for each in wanted if each)


def fetch_weapon(seen: Situation) -> Intents:
    """One that it has dropped or left in a foe, before it walks away. Further off, only a much better one."""
    game, me = seen.game, seen.me
    if not me.gear.dropped or (me.prone and not seen.get_up()):
        return ()
    lost = (each for each in me.sheet.hand_to_hand if each.kind == "melee" and each.item in me.gear.dropped)
    weapon = best(me, [each for each in lost if not each.charge and meters_to(game, me, each) <= 2 * seen.stride])
    if weapon is None or (me.effects and me.effect(Riding)):
        return ()
    has, near = melee_weapon(game, me), meters_to(game, me, weapon) <= SNATCH
    if has is weapon and seen.foe and in_reach(game.field, me, seen.foe):
        return ()
    threat = threats(me.sheet)
    if has and has is not weapon and threat[weapon.name] <= threat[has.name] * (1 if near else _WORTH_FETCHING):
        return ()
    return (*seen.get_up(), Intent("ready", item=weapon.name), Intent("attack", "", weapon.name))


def stand_fast(seen: Situation) -> Intents:
    """Strike whoever comes within reach."""
    weapon = _handy(seen, melee_weapon(seen.game, seen.me))
    return (*seen.get_up(), Intent("attack", "", weapon.name) if weapon else Intent("wait"))


def lance(seen: Situation, foe: Creature) -> Weapon | None:
    """The lance to couch, if there is room for a charge and the foe can be reached this round."""
    me = seen.me
    if (
        seen.engaged
        or not (me.effects and me.effect(Riding))
        or not CHARGE_RUN <= seen.game.field.distance(me, foe) <= meters_a_round(seen.game, me)
        or not seen.game.field.clear_run(seen.game.field.where(me), seen.game.field.where(foe))
    ):
        return None
    return best(me, (each for each in me.sheet.weapons if each.charge and each.item not in me.gear.dropped))


def close_and_strike(seen: Situation) -> Intents:
    game, me, foe = seen.game, seen.me, seen.foe
    for intent in seen.before:
        if intent.action in ("grapple", "immobilize") and (victim := victim_of(game, me)):
            fast = victim.state("immobilized") or victim.state("pinned")
            return (Intent("throw" if fast else "immobilize", victim.id),)
    weapon = _weapon(seen, foe) if foe else None
    if foe is None or weapon is None:
        return ()
    if me.sheet.abilities or me.effects:
        weapon = strikes_with(game, me, weapon, foe)[0].weapon
    if not seen.engaged:
        seen.team.claim(foe)
    second = seen.before[-1].second if seen.before and seen.before[-1].item == weapon.name else ""
    if second and (me.gear.off_hand != second or unusable(me, me.sheet.weapon[second])):
        second = ""
    chores = seen.get_up() if me.prone else ()
    # In melee the weapon comes first, and the shield next round.
    unshielded = me.sheet.shields and not me.gear.off_hand and (held(me, weapon) or not seen.engaged)
    if unshielded and not chores and (shield := spare_shield(game, me, weapon)):
        drawn = () if held(me, weapon) or weapon.kind == "natural" else (Intent("ready", item=weapon.name),)
        chores = (*drawn, Intent("ready", item=shield.name))
    # A mount goes where its rider does, and takes whoever is there.
    target = "" if me.effects and me.effect(Ridden) and not in_reach(game.field, me, foe) else foe.id
    return (*chores, Intent("attack", target, weapon.name, second))


def _weapon(seen: Situation, foe: Creature) -> Weapon | None:
    me = seen.me
    trample = best(me, me.sheet.tramplers) if foe.prone and me.sheet.tramplers else None
    return _handy(seen, trample or lance(seen, foe) or melee_weapon(seen.game, me))


def _handy(seen: Situation, weapon: Weapon | None) -> Weapon | None:
    me = seen.me
    if weapon and ((weapon.charge and seen.engaged) or (me.effects and too_wide_to_swing(me, weapon))):
        # Once the charge is spent, anything handier is better.
        handy = (each for each in me.sheet.weapons if each.kind == "melee" and not each.innate and not each.charge)
        return best(me, (each for each in handy if each.item not in me.gear.dropped and each.hands == 1)) or weapon
    return weapon

"""Weighing a spell, a shot and a blow against each other."""

from strikerank.fight.situation import Intents, Situation
from strikerank.fight.state import Intent
from strikerank.fight.tactics import arms, care, doorways, formation, nerve, shooting, spells
from strikerank.fight.tactics.policy import saving
from strikerank.fight.tactics.talents import WORTH_CASTING, talents_of
from strikerank.model.creature import Creature
from strikerank.model.weapon import Weapon
from strikerank.rules.body.health import health
from strikerank.rules.combat.attack import range_factor
from strikerank.rules.combat.ground import REACH, meters_a_round

_WAIT = (Intent("wait"),)
_WITHIN_CALL = 8  # meters from the nearest friend in melee, so that a rescue can get there in time


def attack(seen: Situation, *, ordered: bool = False) -> Intents:
    """With whatever is worth most. One who is to stay out of melee, or cannot get into it, helps from where it is."""
    game, me = seen.game, seen.me
    if not seen.foes:
        return ()
    talents = talents_of(game, me.sheet)
    if seen.engaged:
        if not ordered and (elsewhere := _leave_the_befuddled(seen)):
            return elsewhere
        spell, quick = spells.best_spell(seen, talents, talents.blow) if talents.casts else ((), False)
        return spell if spell and not quick else (*spell, *arms.close_and_strike(seen))
    behind = talents.supports and not ordered and formation.keeps_back(game, me, seen.team.fighters, len(seen.foes))
    if behind and (cure := care.patch_up(seen)):
        return cure
    if shot := shooting.aimed_at(seen, stays=behind):
        return shoot_or_cast(seen, *shot)
    if behind:
        # While the line is not outnumbered, one who is saving keeps its magic points for cures.
        casts = not saving(me) or len(seen.foes) >= len(seen.team.fighters)
        return (*seen.get_up(), *((casts and spells.when_idle(seen)) or _keep_near(seen)))
    if seen.holding and not ordered:
        return (*seen.get_up(), *(spells.when_idle(seen) or arms.take_up_arms(seen) or _WAIT))
    queueing = game.field.walled and doorways.queueing(seen)
    detour = doorways.way_round(seen) if queueing else ()
    crawling = me.prone and health(me).lame and seen.by_distance[0][0] > seen.stride + REACH
    if (crawling or (queueing and not detour)) and (helps := care.patch_up(seen) or spells.when_idle(seen)):
        return helps
    if talents.casts:
        unhurried = seen.foe is None or (seen.time_to_spare and not seen.team.in_melee)
        spell, quick = spells.best_spell(seen, talents, 2 * WORTH_CASTING if unhurried else talents.blow)
    else:
        spell, quick = (), False
    if spell and not quick:
        return spell
    return (*spell, *(arms.fetch_weapon(seen) or detour or arms.close_and_strike(seen)))


def _leave_the_befuddled(seen: Situation) -> Intents:
    """A blow would free them, so while there are other foes it casts at those, or backs away to go to them."""
    me = seen.me
    if not all(foe.effects and foe.state("befuddled") for foe in seen.engaged):
        return ()
    if "INT" not in me.sheet.characteristics or all(map(seen.left_for_last, seen.open_to_weapons)):
        return ()
    return spells.when_idle(seen) or ((Intent("retreat"),) if nerve.can_back_away(seen) else ())


def from_afar(seen: Situation) -> Intents:
    """A shot, or a spell if no foe could be upon it this round, with no step taken."""
    if shot := shooting.aimed_at(seen):
        return shoot_or_cast(seen, *shot)
    return () if _pressed(seen) else spells.when_idle(seen)


def _pressed(seen: Situation) -> bool:
    return seen.threat is not None and seen.threat[0] <= meters_a_round(seen.game, seen.threat[1]) + REACH


def shoot_or_cast(seen: Situation, foe: Creature, weapon: Weapon) -> Intents:
    talents = talents_of(seen.game, seen.me.sheet)
    if not talents.casts:
        return shooting.loose(seen, foe, weapon)
    far = range_factor(weapon, seen.game.field.distance(seen.me, foe))
    bar = max(WORTH_CASTING, talents.volley * (float(far[1]) if far else 1))
    spell, quick = spells.best_spell(seen, talents, bar, shooting=True)
    return spell if spell and not quick else (*spell, *shooting.loose(seen, foe, weapon))


def _keep_near(seen: Situation) -> Intents:
    me, field = seen.me, seen.game.field
    meters = min((field.distance(me, each) for each in seen.team.fighters if each.engaged), default=0)
    if meters <= _WITHIN_CALL:
        return arms.take_up_arms(seen) or (arms.stand_fast(seen)[-1:] if _pressed(seen) else _WAIT)
    return (Intent("move", meters=min(meters - formation.REAR_RANK, 2 * seen.stride)),) if seen.stride else _WAIT

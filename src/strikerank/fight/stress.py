"""When a fight puts a disadvantage to the test."""

from strikerank.dice.expression import Expression
from strikerank.fight.arena import Arena
from strikerank.fight.state import Act, Intent
from strikerank.fight.tactics import suggest
from strikerank.fight.tactics.nerve import frenzy_targets
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect
from strikerank.rules.body.health import fights_on
from strikerank.rules.effects import remove
from strikerank.rules.traits import fits, held

# Once a fight, in this order. While one fit lasts, the later rolls wait.
_TRIALS: dict[str, fits.Trial] = {
    "stress-seizures": fits.seizure,
    "cowardice": fits.cowardice,
    "berserk-nature": fits.frenzy,
    "combat-paralysis": fits.paralysis,
}


def round_begins(arena: Arena) -> None:
    """After the statement of intent, so that the dice can be real ones, and before anyone moves."""
    for creature in arena.combatants:
        if not creature.sheet.traits or not fights_on(creature):
            continue
        before = fits.fit_of(creature)
        if before and before.name != fits.BLOODLUST:
            fits.struggle(arena, creature, before)
        _face_danger(arena, creature)
        fit = fits.fit_of(creature)
        if any(each.anyway for each in arena.fight.intents.get(creature.id, ())):
            continue
        # Whoever is still afraid has already chosen among the ways of getting away.
        driven = fit and fit.name in (fits.FRENZY, fits.BLOODLUST)
        if driven or (fit is not before and (fit or not _has_orders(arena, creature))):
            _restate(arena, creature, fit)


def _face_danger(arena: Arena, creature: Creature) -> None:
    fight = arena.fight
    for key, trial in _TRIALS.items():
        for trait in held(creature.sheet, key)[:1]:
            if not fits.fit_of(creature) and arena.foes_of(creature) and (creature.id, key) not in fight.faced:
                fight.faced += ((creature.id, key),)
                trial(arena, creature, trait)


def _has_orders(arena: Arena, creature: Creature) -> bool:
    """Whether someone who has just come out of a fit still means to move away, which stands."""
    return any(each.action in ("flee", "retreat", "move") for each in arena.fight.intents.get(creature.id, ()))


def _restate(arena: Arena, creature: Creature, fit: Effect | None) -> None:
    intents = suggest(arena, [creature])[creature.id]
    if fit and fit.name == fits.FRENZY and len(targets := frenzy_targets(arena, creature)) > 1:
        target = targets[arena.roll(creature, "frenzied target", Expression([(1, len(targets))])) - 1]
        intents = tuple(Intent("attack", target.id, each.item) if each.action == "attack" else each for each in intents)
    arena.fight.intents[creature.id] = intents


def round_ends(arena: Arena) -> None:
    """Bloodlust comes over one who has felled a foe in melee."""
    for creature in arena.combatants:
        for trait in held(creature.sheet, "bloodlust")[:1]:
            fit = fits.fit_of(creature)
            if fit and fit.name == fits.BLOODLUST:
                victim = arena.find(fit.other)
                attacked = any(act.intent.target == creature.id for act in _attacks(arena))
                if attacked or not fights_on(creature) or victim is None or not _fallen(victim):
                    remove(arena, creature, fit)
                else:
                    fits.struggle(arena, creature, fit)
            elif not fit and fights_on(creature) and (victim := _felled_by(arena, creature)):
                fits.bloodlust(arena, creature, trait, victim)


def _attacks(arena: Arena) -> list[Act]:
    return [act for act in arena.fight.done if not act.lapsed and arena.actions[act.intent.action].attack]


def _fallen(creature: Creature) -> bool:
    return not fights_on(creature) and not creature.withdrawn and not creature.sheet.spirit


def _felled_by(arena: Arena, creature: Creature) -> Creature | None:
    blows = (act for act in _attacks(arena) if act.actor == creature.id and act.intent.action == "attack")
    struck = (arena.find(act.intent.target) for act in blows if not act.finishing)
    return next((each for each in struck if each and _fallen(each)), None)


def rages_on(arena: Arena) -> bool:
    """A fight is not over while a berserker has friends left to turn on."""
    for creature in arena.combatants:
        fit = fits.fit_of(creature) if creature.sheet.traits else None
        if fit and fit.name == fits.FRENZY and fights_on(creature) and frenzy_targets(arena, creature):
            return True
    return False

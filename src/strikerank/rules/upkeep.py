"""What the passing of time does: bleeding, burning, dying, recovering, and effects running out."""

from strikerank.model.creature import Creature, Guard
from strikerank.model.parts import Part
from strikerank.model.world import DAY
from strikerank.rules.body import fatigue
from strikerank.rules.body.damage import die, wound
from strikerank.rules.body.health import health
from strikerank.rules.effects import review
from strikerank.rules.magic.divine import greet_the_sun
from strikerank.rules.magic.points import recover
from strikerank.rules.play import Play
from strikerank.rules.traits.last_chance import spared
from strikerank.rules.traits.moon import follow_the_moon
from strikerank.rules.traits.nights import pass_nights

_BLEEDING = Part("bleeding", 1)
_FRESH = Guard()
# Effects that do harm every round. Should one never get through, an hour of it is enough to show that.
_PRESSING = ("burning", "suffocating", "engulfed")
_MOST_ROUNDS = 300


def end_round(play: Play, began: int, ends_at: int) -> None:
    """Bookkeeping for everyone in the world, in or out of the fight."""
    world = play.world
    # What happens now belongs to the round that is ending, and breaks no spell begun in the next.
    world.clock = max(world.clock, ends_at - 1)
    creatures = list(world.creatures.values())
    for creature in creatures:
        creature.guard = _FRESH
        for power, effect in play.powers_of(creature):
            power.round_ends(play, creature, effect)
    for creature in creatures:
        if creature.sheet.traits and doomed(play, creature, ends_at) and spared(play, creature):
            continue
        if creature.wounds and not creature.dead:
            _bleed(play, creature, ends_at)
    world.clock = ends_at
    for creature in creatures:
        if creature.sheet.traits:
            follow_the_moon(play, creature)
        if creature.magic_spent > 0 and not creature.dead:
            recover(play, creature, began)
        if creature.sheet.element and not creature.dead:
            greet_the_sun(play, creature, began)
    review(play, creatures)


def _bleed(play: Play, creature: Creature, now: int) -> None:
    state = health(creature)
    if state.bleeding and not state.dying:
        wound(play, creature, None, [_BLEEDING], cause=_BLEEDING.name)
        state = health(creature)
    if state.dying:
        die(play, creature, "dies.")
    elif state.dies_at is not None and state.dies_at <= now:
        die(play, creature, "dies of an untended wound.")


def doomed(play: Play, creature: Creature, ends_at: int) -> bool:
    """Whether its wounds will kill it when the round ends."""
    if creature.dead or not creature.wounds:
        return False
    trial, events = creature.copy(), play.events
    trial.effects, play.events = (), None
    _bleed(play, trial, ends_at)
    play.events = events
    return trial.dead


def pass_time(play: Play, seconds: int, *, at_ease: bool = True) -> None:
    """Round by round while anyone's life is running out, then from one effect's end to the next."""
    world = play.world
    until = world.clock + seconds
    rounds = 0
    while world.clock < until:
        rounds += 1
        creatures = world.creatures.values()
        if rounds <= _MOST_ROUNDS and any(map(_urgent, creatures)):
            stop = world.clock + play.rules.round_seconds
        else:
            ends = (effect.ends for each in creatures for effect in each.effects if effect.ends is not None)
            stop = min((time for time in ends if time > world.clock), default=until)
        end_round(play, world.clock, min(stop, until))
    nights = until // DAY - (until - seconds) // DAY
    for creature in world.creatures.values() if nights else ():
        if not creature.dead:
            pass_nights(play, creature, nights)
    for creature in world.creatures.values() if at_ease and world.toll else ():
        if not creature.dead:
            fatigue.catch_breath(play, creature, seconds)


def _urgent(creature: Creature) -> bool:
    state = health(creature)
    pressed = any(effect.kind in _PRESSING for effect in creature.effects)
    return not creature.dead and (state.dying or state.dies_at is not None or pressed)

"""What the passing of time does: bleeding, dying, and effects running out."""

from collections.abc import Iterable

from strikerank.model.creature import Creature, Guard
from strikerank.model.parts import Part
from strikerank.rules.damage import die, wound
from strikerank.rules.health import health
from strikerank.rules.play import Play

_BLEEDING = Part("bleeding", 1)
_FRESH = Guard()


def expire_effects(play: Play, creatures: Iterable[Creature]) -> None:
    now = play.world.clock
    for creature in creatures:
        for effect in creature.effects:
            if effect.ends is not None and effect.ends <= now:
                creature.effects = tuple(each for each in creature.effects if each is not effect)
                play.tell(creature, f"is no longer under {effect.name}.")


def end_round(play: Play, ends_at: int) -> None:
    """Bookkeeping for everyone in the world, in or out of the fight."""
    play.world.clock = ends_at
    creatures = [creature for creature in play.world.creatures.values() if not creature.dead]
    for creature in creatures:
        creature.guard = _FRESH
        for power, effect in play.powers_of(creature):
            power.round_ends(play, creature, effect)
    for creature in creatures:
        if creature.wounds and not creature.dead:
            _bleed(play, creature)
    expire_effects(play, creatures)


def _bleed(play: Play, creature: Creature) -> None:
    state = health(creature)
    if state.bleeding and not state.dying:
        wound(play, creature, None, [_BLEEDING], cause=_BLEEDING.name)
        state = health(creature)
    if state.dying:
        die(play, creature, "dies.")
    elif state.dies_at is not None and state.dies_at <= play.world.clock:
        die(play, creature, "dies of an untended wound.")


def pass_time(play: Play, seconds: int) -> None:
    """Round by round while anyone's life is running out, then all at once."""
    world = play.world
    until = world.clock + seconds
    while world.clock + play.rules.round_seconds < until and any(map(_urgent, world.creatures.values())):
        end_round(play, world.clock + play.rules.round_seconds)
    end_round(play, until)


def _urgent(creature: Creature) -> bool:
    state = health(creature)
    return not creature.dead and (state.dying or state.dies_at is not None)

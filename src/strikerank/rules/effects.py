"""Putting effects on, and taking them off when they run out or what they hang on is gone."""

from collections.abc import Callable, Iterable

from strikerank.model.audience import Audience, numbers_known, private
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect
from strikerank.model.effect_data import InSpiritCombat, ThisRound, Warded
from strikerank.rules.body.damage import give_way
from strikerank.rules.body.health import awake, fights_on, health, incapacity
from strikerank.rules.combat.ground import in_reach
from strikerank.rules.companions import follow_owner
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import feature_of
from strikerank.rules.modifiers import HIT_POINTS


def attach(game: RulesContext, creature: Creature, effect: Effect) -> None:
    creature.effects += (effect,)
    creature.prone |= not awake(creature)
    _feel_hit_points(creature, effect)


def _feel_hit_points(creature: Creature, effect: Effect) -> None:
    """With fewer hit points, wounds that it bore may disable it."""
    if creature.wounds and any(each.to in HIT_POINTS for each in effect.modifiers):
        give_way(creature)


def remove(game: RulesContext, creature: Creature, effect: Effect, *, quietly: bool = False) -> None:
    if not any(each is effect for each in creature.effects):
        return
    creature.effects = tuple(each for each in creature.effects if each is not effect)
    if not quietly and not creature.dead:
        game.tell(None, f"{effect.name} ends for {creature.name}.", to=_told_of_the_end(effect, creature))
        game.tempo_changes(creature, effect, ending=True)
        _feel_hit_points(creature, effect)
    feature_of(effect).ends(game, creature, effect)
    if "discorporate" in effect.states and creature.states.isdisjoint(("discorporate", "merged")):
        remove_where(game, creature, lambda each: each.is_a(InSpiritCombat), quietly=True)


def _told_of_the_end(effect: Effect, creature: Creature) -> Audience:
    """A spell is its caster's secret, and any other effect is its bearer's."""
    named = tuple(filter(None, (creature.id, effect.other)))
    if not effect.secret_of:
        return Audience(named, () if effect.strength else (creature.id,))
    felt = f"{creature.name} is no longer under a spell." if numbers_known(creature) else ""
    return Audience(named, (effect.secret_of,), felt)


def remove_where(
    game: RulesContext, creature: Creature, test: Callable[[Effect], object], *, quietly: bool = False
) -> None:
    for effect in creature.effects:
        if test(effect):
            remove(game, creature, effect, quietly=quietly)


def review(game: RulesContext, creatures: Iterable[Creature]) -> None:
    """End whatever has run out of time, or has lost the one who kept it up."""
    now = game.world.clock
    for creature in creatures:
        if not (creature.effects or creature.link):
            continue
        for effect in creature.effects:
            if effect.ends is not None and effect.ends <= now:
                remove(game, creature, effect, quietly=effect.is_a(ThisRound))
            elif effect.bond and not _bound(game, creature, effect):
                remove(game, creature, effect, quietly=True)
            elif "discorporate" in effect.states and not fights_on(creature):
                remove(game, creature, effect, quietly=True)
                if not creature.dead:
                    game.tell(creature, "is pulled back into the body.", "discorporation", to=private(creature))
        if creature.link:
            follow_owner(game, creature)
    for effect in game.world.effects:
        if effect.ends is not None and effect.ends <= now:
            clear_from_scene(game, effect)


def clear_from_scene(game: RulesContext, effect: Effect) -> None:
    if any(each is effect for each in game.world.effects):
        game.world.effects = tuple(each for each in game.world.effects if each is not effect)
        owners = (effect.secret_of,) if effect.secret_of else ()
        game.tell(None, f"{effect.name} ends.", to=Audience(owners=owners))


def _bound(game: RulesContext, creature: Creature, effect: Effect) -> bool:
    other = game.world.creatures.get(effect.other)
    if other and effect.bond == "upright" and creature.withdrawn == other.withdrawn == "fled":
        return not (creature.prone or other.prone)  # rider and mount flee together
    if other is None or incapacity(other) or (effect.limb and effect.limb in health(other).useless):
        return False
    if effect.bond == "near":
        return in_reach(game.field, creature, other) and not creature.dead and not creature.withdrawn
    if effect.bond == "upright" and (creature.prone or other.prone):
        return False
    return effect.bond == "able" or fights_on(creature)


def end_situation(game: RulesContext, creature: Creature) -> None:
    """Inspiration, and the one try at it, last for one fight or meeting."""
    remove_where(game, creature, lambda effect: "situational" in effect.states, quietly=True)


def end_scene(game: RulesContext, *, keep_scenery: bool = False) -> None:
    """End everyone's situation, and the light, ground and mist of the place. A spell on a door or chest stays."""
    for creature in game.world.creatures.values():
        remove_where(game, creature, lambda effect: "situational" in effect.states)
    for effect in game.world.effects:
        if "situational" in effect.states or not (keep_scenery or effect.is_a(Warded)):
            clear_from_scene(game, effect)

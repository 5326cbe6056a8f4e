"""Reach, engagement and speed (p8)."""

from collections.abc import Mapping
from fractions import Fraction

from strikerank.model.audience import private
from strikerank.model.battlefield import Battlefield
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, Modifier
from strikerank.model.effect_data import Ridden, Riding, ThisRound
from strikerank.model.geometry import Point
from strikerank.model.parts import Part, total
from strikerank.model.world import HOUR
from strikerank.rules.body.health import health, incapacity
from strikerank.rules.context import RulesContext
from strikerank.rules.editions import build_of
from strikerank.rules.hooks import trait_that
from strikerank.rules.modifiers import apply_modifiers

REACH = 1  # meters at which two creatures can touch
CRAWL = 1  # points of Move for someone on the ground
_KM_PER_HOUR = {"on foot": 1, "mounted": 2}


def touching(field: Battlefield, one: Creature, other: Creature) -> bool:
    """Whether they stand next to each other, with no wall in the way."""
    if field.distance(one, other) > REACH:
        return False
    return not field.walled or field.passable(field.where(one), field.where(other))


def in_reach(field: Battlefield, one: Creature, other: Creature) -> bool:
    """Whether one can touch the other. Someone aloft is out of reach until they come down to fight."""
    if other.id in one.engaged:
        return True
    if not touching(field, one, other):
        return False
    return not (other.state("flying") and not one.state("flying") and one.side != other.side)


def intangible(creature: Creature) -> str:
    """Where it is, if that is somewhere that nothing solid can follow."""
    if creature.in_any_state(("buried", "merged")):
        return "in the earth"
    return "out of this world" if creature.sheet.spirit and not creature.state("visible") else ""


def mount_of(game: RulesContext, rider: Creature) -> Creature | None:
    riding = rider.effect(Riding) if rider.effects else None
    return game.world.creatures.get(riding.other) if riding else None


def rider_of(game: RulesContext, mount: Creature) -> Creature | None:
    ridden = mount.effect(Ridden) if mount.effects else None
    return game.world.creatures.get(ridden.other) if ridden else None


def place(game: RulesContext, creature: Creature, point: Point) -> None:
    """Put it somewhere else, and out of melee. Rider and mount go together."""
    for each in (creature, mount_of(game, creature) or rider_of(game, creature)):
        if each:
            game.field.put(each, point)
            disengage(game, each)


def leave_melee(game: RulesContext, creature: Creature) -> None:
    """Take it and any rider or mount out of melee, where they stand."""
    place(game, creature, game.field.where(creature))


def engaged_foes(game: RulesContext, creature: Creature) -> list[Creature]:
    """Those who still pin it in melee."""
    creatures, foes = game.world.creatures, []
    for key in creature.engaged:
        if not incapacity(foe := creatures[key]):
            foes.append(foe)
    return foes


def in_melee(game: RulesContext, creature: Creature) -> bool:
    """Whether it has any `engaged_foes`."""
    for key in creature.engaged:  # noqa: SIM110 - a generator costs more than the rest of it
        if not incapacity(game.world.creatures[key]):
            return True
    return False


def pinned_down(game: RulesContext, creature: Creature) -> bool:
    """Whether melee keeps it, or the mount under it, from moving."""
    if in_melee(game, creature):
        return True
    mount = mount_of(game, creature)
    return mount is not None and in_melee(game, mount)


def melee_around(game: RulesContext, creature: Creature) -> list[Creature]:
    """Everyone else in its melee: its foes, whoever else they are fighting, and so on."""
    found = {creature.id: creature}
    waiting = [creature]
    while waiting:
        new = [each for each in engaged_foes(game, waiting.pop(0)) if each.id not in found]
        found |= {each.id: each for each in new}
        waiting += new
    return list(found.values())[1:]


def engage(one: Creature, other: Creature) -> None:
    """A spirit pins nobody, and nor does someone hidden."""
    if (
        other.id not in one.engaged
        and not one.settings.hidden
        and not other.settings.hidden
        and not one.sheet.spirit
        and not other.sheet.spirit
    ):
        one.engaged += (other.id,)
        other.engaged += (one.id,)


def part(one: Creature, other: Creature) -> None:
    """End the melee between these two."""
    one.engaged = tuple(key for key in one.engaged if key != other.id)
    other.engaged = tuple(key for key in other.engaged if key != one.id)


def part_from_the_distant(field: Battlefield, creature: Creature, everyone: Mapping[str, Creature]) -> None:
    """End its melee with each foe whom it no longer touches."""
    for foe in filter(None, map(everyone.get, creature.engaged)):
        if not touching(field, creature, foe):
            part(creature, foe)


def disengage(game: RulesContext, creature: Creature) -> None:
    for key in creature.engaged:
        foe = game.world.creatures[key]
        foe.engaged = tuple([each for each in foe.engaged if each != creature.id])
    creature.engaged = ()


def move_parts(creature: Creature) -> list[Part]:
    return apply_modifiers(creature, [Part("Move", creature.sheet.move)], ("move",))


def meters_a_round(game: RulesContext, creature: Creature, *, once_up: bool = False) -> int:
    """As it is, or `once_up` if it is down and able to get up."""
    mover = creature
    if creature.effects or creature.sheet.states:
        mover = mount_of(game, creature) or creature
        if creature.state("held") or mover.state("held"):
            return 0
    plain = not (mover.effects or mover.body_rules or mover.sheet.modified)
    move = mover.sheet.move if plain else total(move_parts(mover))
    meters = move * build_of(mover.sheet).meters_a_move if move > 0 else 0
    crawls = mover.prone and (not once_up or health(mover).lame)
    return min(meters, CRAWL * game.rules.actions.meters_per_rank) if crawls else meters


def surprise(game: RulesContext, creature: Creature, meters: int) -> None:
    """Being caught off guard costs strike ranks for a round, by how near the foe is (p7)."""
    ranks = 3 if meters <= 3 else 1 if meters <= 9 else 0
    if ranks and (alert := trait_that(creature.sheet, lambda each: each.never_surprised)):
        game.tell(creature, f"is not surprised, thanks to {alert.name}.", "surprise", to=private(creature))
    elif ranks:
        ends = game.world.clock + game.rules.round_seconds
        creature.effects += (
            Effect("Surprised", (Modifier("strike rank", ranks),), data=ThisRound(), ends=ends, page=7),
        )


def is_surprised(creature: Creature) -> bool:
    brief = (each for each in creature.effects if each.is_a(ThisRound))
    return any(modifier.to == "strike rank" for each in brief for modifier in each.modifiers)


def travel_seconds(kilometers: float, *, all_mounted: bool) -> int:
    """A group goes at its slowest member's pace, so one walker is enough to slow it."""
    return round(Fraction(str(kilometers)) * HOUR / _KM_PER_HOUR["mounted" if all_mounted else "on foot"])

"""A runner's way off the field, and whether those who give chase can keep up."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, pairwise

from strikerank.fight.context import FightContext
from strikerank.fight.movement import Heading, move
from strikerank.model.audience import PUBLIC, public
from strikerank.model.battlefield import BODY
from strikerank.model.creature import Creature
from strikerank.model.effect_data import Ridden
from strikerank.model.geometry import Point, fan, toward, turned
from strikerank.model.names import listed
from strikerank.model.order import Order
from strikerank.rules.body.health import fights_on, health
from strikerank.rules.combat.displacement import foes_around
from strikerank.rules.combat.ground import (
    REACH,
    engaged_foes,
    leave_melee,
    meters_a_round,
    mount_of,
    pinned_down,
    rider_of,
)
from strikerank.rules.combat.room import passes_walls

FLEEING = Order("flee")
_TERM = "fleeing"
_CORNERS_TRIED = 8
_WELL_AWAY = 12  # meters, which a runner among walls must be able to put between itself and the foe


def _far_points(game: FightContext, runner: Creature, foe: Creature | None) -> Iterator[Point]:
    """A full move off in each direction, most nearly away first."""
    field, here = game.field, game.field.where(runner)
    back, meters = field.behind(runner, foe), max(meters_a_round(game, runner), 2 * REACH)
    for angle in fan(45):
        yield turned(here, back, angle, meters)


def _far_corners(game: FightContext, runner: Creature, foe: Creature | None) -> Iterator[Point]:
    """The nearest that are well away."""
    field = game.field
    corners = sorted(field.turning_points(), key=partial(field.distance_to, runner))
    yield from islice(
        (each for each in corners if field.distance_to(foe or runner, each) >= _WELL_AWAY), _CORNERS_TRIED
    )


def way_out(game: FightContext, runner: Creature) -> Point | None:
    """Where to run to. In the open a runner breaks through any ring, but walls and a foe can shut it in."""
    field, foe = game.field, game.nearest_foe(runner)
    here, points = field.where(runner), list(_far_points(game, runner, foe))
    if passes_walls(runner):
        return points[0]
    crowd = foes_around(game, runner)
    if unbarred := [each for each in points if not crowd.in_the_way(here, toward(here, each, BODY), runner)]:
        for point in chain(unbarred, _far_corners(game, runner, foe)):
            route = field.route(here, point) if field.room_at(point) else None
            if route and not any(crowd.in_the_way(*leg, runner) for leg in pairwise((here, *route))):
                return point
    return points[0] if field.passable(here, points[0]) else None


def cornered(game: FightContext, runner: Creature) -> bool:
    """Whether it has no `way_out`, which takes walls."""
    return game.field.walled and way_out(game, runner) is None


def is_running(game: FightContext, creature: Creature) -> bool:
    """Whether it is in flight, and neither clear nor let go."""
    return game.fight.orders.get(creature.id) == FLEEING and not creature.dead and creature.withdrawn in ("", "fled")


def pursuers(game: FightContext, runner: Creature) -> list[Creature]:
    """Those who are free to go after it, and have been told to or mean to this round."""
    fight, quarry = game.fight, {runner.id, (mount_of(game, runner) or runner).id}

    def after_it(foe: Creature) -> bool:
        order = fight.orders.get(foe.id)
        if order and order.kind == "attack" and order.target in quarry:
            return True
        return is_running(game, runner) and any(each.target in quarry for each in fight.intents.get(foe.id, ()))

    chasing = filter(after_it, game.foes_of(runner)) if fight.orders else ()
    return [foe for foe in chasing if all(each.id in quarry for each in engaged_foes(game, foe))]


def run_off(game: FightContext, runner: Creature, *, anyway: bool = False) -> None:
    """Run what is left of its move. It is out of the fight unless it is caught, or someone faster is after it."""
    fight, chasing = game.fight, pursuers(game, runner)
    pace = meters_a_round(game, runner)
    spent = fight.moved.get(runner.id, 0)
    if not anyway and spent and (catchers := [each for each in chasing if each.id in runner.engaged]):
        game.tell(runner, f"is caught by {listed(each.name for each in catchers)}.", _TERM, to=public(*catchers))
        return
    way = way_out(game, runner) if spent < pace or not spent else None
    if way is None and not spent and not anyway:
        game.tell(runner, "is cornered, and cannot get away.", _TERM, to=PUBLIC)
        return
    leave_melee(game, runner)
    if way and spent < pace:
        move(game, {runner.id: Heading(place=way)})
    faster = [
        each
        for each in chasing
        if meters_a_round(game, each, once_up=True) > pace and not game.field.shut_off(each, runner)
    ]
    aiming = [
        each
        for each in chasing
        if any(
            (act.actor, act.intent.target) == (each.id, runner.id)
            for act in fight.agenda
            if act.intent.action in ("shoot", "cast")
        )
    ]
    if (behind := faster or aiming) and not anyway:
        fight.orders = fight.orders | {runner.id: FLEEING}
        game.tell(
            runner, f"runs, but is not clear of {listed(each.name for each in behind)}.", _TERM, to=public(*behind)
        )
        return
    for each in filter(None, (runner, mount_of(game, runner))):
        each.withdrawn = "fled"
    if chasing:
        fight.orders = {key: each for key, each in fight.orders.items() if key != runner.id}
    else:
        # One whom nobody has chased can still be, until the next round begins.
        fight.orders = fight.orders | {runner.id: FLEEING}
    game.tell(runner, "gets clear, and flees the fight." if chasing else "flees the fight.", _TERM, to=PUBLIC)


def runners(game: FightContext) -> list[Creature]:
    """Those who have fled, and could still be pursued."""
    recent = game.world.clock <= game.fight.began + game.rules.round_seconds
    fled = (each for each in game.combatants if recent and each.withdrawn == "fled")
    return [each for each in fled if is_running(game, each) and not each.settings.hidden]


def free_to_pursue(game: FightContext, runner: Creature) -> list[Creature]:
    """Those who can run, or get up and run, and have nothing else to keep them."""

    def can_run(creature: Creature) -> bool:
        mover = mount_of(game, creature) or creature
        return not (mover.prone and health(mover).lame) and meters_a_round(game, creature) > 0

    willing = (each for each in game.foes_of(runner) if not each.sheet.tactics.peaceful and not each.effect(Ridden))
    return [each for each in willing if not pinned_down(game, each) and can_run(each)]


def recall(game: FightContext, creature: Creature) -> Creature | None:
    """Bring one of the `runners`, or its mount's rider, back into the fight. Returns that runner."""
    runner = rider_of(game, creature) or creature
    if not any(each is runner for each in runners(game)):
        return None
    for each in filter(None, (runner, mount_of(game, runner))):
        each.withdrawn = ""
    return runner


def end_flight(game: FightContext, creature: Creature) -> None:
    """It is no longer running, nor can it be pursued."""
    fight = game.fight
    fight.orders = {key: each for key, each in fight.orders.items() if (key, each) != (creature.id, FLEEING)}


def let_runners_go(game: FightContext) -> None:
    """Those whom nobody has gone after are gone."""
    for key in game.fight.orders:
        if not fights_on(creature := game.world.creatures[key]):
            end_flight(game, creature)

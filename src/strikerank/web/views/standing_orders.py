"""Standing orders in a creature's panel, and the offer to pursue those who have fled."""

from typing import NamedTuple

from strikerank.fight import orders
from strikerank.fight.context import FightContext
from strikerank.fight.pursuit import free_to_pursue, runners
from strikerank.model.creature import Creature
from strikerank.model.order import Order, OrderKind
from strikerank.rules.combat.ground import meters_a_round

_AT_A_CLICK: tuple[OrderKind, ...] = ("hold", "shoot", "defend", "keep out")


class OrderChip(NamedTuple):
    kind: str
    label: str
    on: bool


class StandingOrders:
    def __init__(self, game: FightContext, creature: Creature) -> None:
        order = game.fight.orders.get(creature.id)
        self.current, self.target = (orders.describe(game, order), order.target) if order else ("", "")
        self.chips = [
            OrderChip(kind, orders.describe(game, Order(kind)).capitalize(), order is not None and order.kind == kind)
            for kind in _AT_A_CLICK
            if kind != "shoot" or creature.sheet.missiles
        ]
        self.wards = [(each.id, each.name) for each in game.friends_of(creature) if each is not creature]
        fled = (each for each in runners(game) if each.side != creature.side)
        self.quarry = [(each.id, each.name) for each in (*game.foes_of(creature), *fled)]
        alike, side = (len(orders.group_of(game, creature, each)) for each in ("kind", "side"))
        self.groups = [("kind", f"all {alike} of its kind")] if 1 < alike < side else []
        if side > 1:
            self.groups.append(("side", f"all {side} of its side"))


class Runner(NamedTuple):
    id: str
    name: str
    side: str
    meters: int  # that it runs in a round
    fastest: int  # of those who could go after it


def runners_to_pursue(game: FightContext) -> list[Runner]:
    return [
        Runner(
            each.id,
            each.name,
            each.side,
            meters_a_round(game, each),
            max(meters_a_round(game, one, once_up=True) for one in free),
        )
        for each in runners(game)
        if (free := free_to_pursue(game, each))
    ]

"""The opening of a round: a clear track, and everyone's suggested plans."""

from strikerank.fight.context import FightContext
from strikerank.fight.tactics import suggest
from strikerank.model.order import Order
from strikerank.rules.combat.room import make_room


def open_round(game: FightContext) -> None:
    """The statement of intent, filled in by tactics."""
    fight = game.fight
    clear_track(game)
    fight.phase = "intent"
    make_room(game.field, game.combatants)
    fight.orders = {key: order for key, order in fight.orders.items() if not has_lapsed(game, order)}
    fight.intents = suggest(game, game.combatants)


def has_lapsed(game: FightContext, order: Order) -> bool:
    """Whether its target is dead or gone."""
    target = game.find(order.target)
    return target is not None and (target.dead or target.withdrawn in ("fled", "departed"))


def clear_track(game: FightContext) -> None:
    fight = game.fight
    fight.began, fight.rank = game.world.clock, 0
    fight.agenda, fight.done, fight.moved, fight.contact = [], [], {}, {}
    fight.stood, fight.paths = {}, {}

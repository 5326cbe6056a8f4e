"""When shut doors are opened, in a fight with no GM to open them."""

from itertools import pairwise, product

from msgspec.structs import replace

from strikerank.fight.context import FightContext
from strikerank.model.battlefield import Battlefield
from strikerank.model.creature import Creature
from strikerank.model.geometry import crossing
from strikerank.model.shapes import Shape
from strikerank.rules.body.health import fights_on


def shut_doors(field: Battlefield) -> list[Shape]:
    return [each for each in field.shapes if each.kind == "door" and not each.open]


def _with_open(field: Battlefield, doors: list[Shape]) -> Battlefield:
    ids = {each.id for each in doors}
    shapes = (replace(each, open=True, hidden=False) if each.id in ids else each for each in field.shapes)
    return replace(field, shapes=tuple(shapes))


def _opponents(game: FightContext) -> list[tuple[Creature, Creature]]:
    party, foes = (
        [each for each in game.combatants if each.side == side and fights_on(each)] for side in ("party", "foes")
    )
    return list(product(party, foes))


def kept_apart(game: FightContext) -> bool:
    """Whether walls with no door leave nobody a way to a foe."""
    if not game.field.shapes or not (pairs := _opponents(game)):
        return False
    field = _with_open(game.field, shut_doors(game.field))
    return all(field.way(*pair) is None for pair in pairs)


def open_a_way(game: FightContext) -> None:
    """If nobody can get at a foe, open the doors between the nearest two whom only doors keep apart."""
    field, pairs = game.field, _opponents(game)
    pairs.sort(key=lambda pair: field.distance(*pair))
    if not (doors := shut_doors(field)) or any(field.way(*pair) is not None for pair in pairs):
        return
    all_open = _with_open(field, doors)
    for one, other in pairs:
        if route := all_open.route(field.where(one), field.where(other)):
            legs = list(pairwise((field.where(one), *route)))
            crossed = [
                door
                for door in doors
                if any(crossing(*leg, *leaf) is not None for leg, leaf in product(legs, pairwise(door.points)))
            ]
            game.world.battlefield = _with_open(field, crossed)
            return

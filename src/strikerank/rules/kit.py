"""Belongings changing hands, and being mended."""

from msgspec import Struct
from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.model.creature import Creature
from strikerank.model.names import slug
from strikerank.model.spell import Item
from strikerank.model.weapon import Weapon
from strikerank.rules.gear import item_hit_points, let_go, missiles_left
from strikerank.rules.play import Play
from strikerank.rules.variation import refitted, with_weapon


class Belonging(Struct):
    key: str
    name: str
    detail: str = ""
    worn: bool = False


def _gear(creature: Creature) -> list[Weapon]:
    return [
        each
        for each in creature.sheet.weapons
        if each.carried and each.kind != "natural" and not each.innate and not each.same_as
    ]


def _left(creature: Creature, item: Item) -> int:
    return (item.stores or item.doses) - creature.used.get(item.name, 0)


def belongings(creature: Creature) -> list[Belonging]:
    found = []
    for weapon in _gear(creature):
        points, missiles = item_hit_points(creature, weapon), missiles_left(creature, weapon)
        worn = bool(creature.wear.get(weapon.name))
        details = [
            f"{points} of {weapon.hit_points} hit points" if worn else "",
            "" if missiles is None else f"×{missiles}",
        ]
        found.append(Belonging(f"weapon/{weapon.name}", weapon.name, " ".join(details).strip(), worn))
    for item in creature.sheet.items:
        left = _left(creature, item)
        if left or not item.heals:
            detail = f"×{left}" if item.heals else f"{left} of {item.stores}" if item.stores else item.matrix
            found.append(Belonging(f"item/{item.name}", item.name, detail))
    return found + [Belonging(f"kit/{text}", text) for text in creature.sheet.kit]


def hand_over(play: Play, giver: Creature, taker: Creature | None, key: str) -> str:
    """To another, or with no taker, away. A potion goes one dose at a time. Returns the thing's name."""
    if key not in (each.key for each in belongings(giver)):
        raise BadInput(f"{giver.name} no longer has that.")
    kind, _, name = key.partition("/")
    if kind == "weapon":
        _hand_weapon(play, giver, taker, giver.sheet.weapon[name])
    elif kind == "item":
        _hand_item(giver, taker, next(each for each in giver.sheet.items if each.name == name))
    else:
        kit = list(giver.sheet.kit)
        kit.remove(name)
        giver.sheet = replace(giver.sheet, kit=tuple(kit))
        if taker:
            stow(taker, name)
    return name


def stow(creature: Creature, text: str) -> None:
    creature.sheet = replace(creature.sheet, kit=(*creature.sheet.kit, text))


def _hand_weapon(play: Play, giver: Creature, taker: Creature | None, weapon: Weapon) -> None:
    """The giver keeps the skill. The taker has their own, or the weapon's base."""
    sheet, name = giver.sheet, weapon.name
    wear, missiles = giver.wear.get(name, 0), missiles_left(giver, weapon)
    let_go(giver, name)
    giver.dropped = {item: place for item, place in giver.dropped.items() if item != name}
    lines = (replace(each, carried=False) if each.item == name else each for each in sheet.weapons)
    giver.sheet = replace(sheet, weapons=tuple(lines))
    if taker is None:
        return
    own = taker.sheet.weapon.get(name)
    if own and own.carried and item_hit_points(taker, own) != 0:
        if missiles and own.ammo is not None:
            taker.sheet = with_weapon(taker.sheet, replace(own, ammo=own.ammo + missiles), 0)
        if weapon.kind != "thrown":
            stow(taker, f"a spare {name}")
        return
    kind = play.content.weapons.get(slug(name))
    line = replace(
        own or refitted(weapon, sheet, taker.sheet), carried=True, hit_points=weapon.hit_points, ammo=missiles
    )
    taker.sheet = with_weapon(taker.sheet, line, kind.base if kind else 0)
    lines = (replace(each, carried=True) if each.item == name else each for each in taker.sheet.weapons)
    taker.sheet = replace(taker.sheet, weapons=tuple(lines))
    taker.wear, taker.shots = taker.wear | {name: wear}, taker.shots | {name: 0}


def _hand_item(giver: Creature, taker: Creature | None, item: Item) -> None:
    used = giver.used.get(item.name, 0)
    if item.heals:
        giver.used = giver.used | {item.name: used + 1}
        item, used = replace(item, doses=1), 0
    else:
        giver.sheet = replace(giver.sheet, items=tuple(each for each in giver.sheet.items if each is not item))
    if taker:
        receive(taker, item, used)


def receive(taker: Creature, item: Item, used: int) -> None:
    """Potions of a kind are kept together."""
    items = list(taker.sheet.items)
    if same := next((each for each in items if item.heals and replace(each, doses=item.doses) == item), None):
        items[items.index(same)] = replace(same, doses=same.doses + item.doses)
    else:
        while any(each.name == item.name for each in items):
            item = replace(item, name=f"other {item.name}")
        items.append(item)
        taker.used = taker.used | {item.name: used}
    taker.sheet = replace(taker.sheet, items=tuple(items))


def pay(creature: Creature, lunars: int) -> None:
    """Out of its purse, or with less than 0, into it."""
    if lunars > creature.sheet.lunars:
        raise BadInput(f"{creature.name} has only {creature.sheet.lunars} L.")
    creature.sheet = replace(creature.sheet, lunars=creature.sheet.lunars - lunars)


def beyond_repair(creature: Creature, weapon: Weapon) -> bool:
    """A shield that has lost all its hit points is in pieces (p14)."""
    return weapon.kind == "shield" and item_hit_points(creature, weapon) == 0


def repair(creature: Creature, weapon: Weapon) -> None:
    creature.wear = {name: points for name, points in creature.wear.items() if name != weapon.item}

"""Belongings changing hands, and being mended."""

from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.model.creature import Creature, Spare
from strikerank.model.names import slug
from strikerank.model.spell import Item
from strikerank.model.weapon import Weapon
from strikerank.rules.character.classes import weapon_base
from strikerank.rules.character.hooks import missile_base
from strikerank.rules.character.variation import refitted, with_weapon
from strikerank.rules.combat.gear import item_hit_points, let_go, missiles_left
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import shuns


class Belonging(Struct):
    key: str
    name: str
    detail: str = ""
    worn: bool = False
    short: bool = False  # of missiles
    spare: bool = False


def _gear(creature: Creature) -> list[Weapon]:
    return [
        each
        for each in creature.sheet.weapons
        if each.carried and each.kind != "natural" and not each.innate and not each.same_as
    ]


def _left(creature: Creature, item: Item) -> int:
    return (item.stores or item.doses) - creature.gear.used.get(item.name, 0)


def _condition(full: int | None, wear: int) -> str:
    return "" if not wear or not full else "broken" if wear >= full else f"{full - wear} of {full} hit points"


def _spare_key(spare: Spare) -> str:
    """Not its place in the list, which a second tap would find another in."""
    return f"spare/{spare.hit_points}/{spare.wear}/{spare.name}"


def _spare(creature: Creature, key: str) -> Spare:
    """Takes it out of the pack."""
    spares = list(creature.gear.spares)
    spare = next((each for each in spares if _spare_key(each) == key), None)
    if spare is None:
        raise BadInput(f"{creature.name} no longer has that.")
    spares.remove(spare)
    creature.gear.spares = tuple(spares)
    return spare


def belongings(creature: Creature) -> list[Belonging]:
    found = []
    for weapon in _gear(creature):
        name, missiles = weapon.name, missiles_left(creature, weapon)
        wear = creature.gear.wear.get(name, 0)
        detail = f"{_condition(weapon.hit_points, wear)} {'' if missiles is None else f'×{missiles}'}".strip()
        found.append(Belonging(f"weapon/{name}", name, detail, wear > 0, creature.gear.shots.get(name, 0) > 0))
    for spare in creature.gear.spares:
        detail = _condition(spare.hit_points, spare.wear)
        found.append(Belonging(_spare_key(spare), f"spare {spare.name}", detail, spare=True))
    for item in creature.sheet.items:
        left = _left(creature, item)
        if left or not item.potion:
            detail = f"×{left}" if item.potion else f"{left} of {item.stores}" if item.stores else item.matrix
            kind = "magic point matrices" if item.stores else "spell matrices" if item.matrix else "minor items"
            if why := shuns(creature.sheet, kind):
                detail += f", of no use with {why}"
            found.append(Belonging(f"item/{item.name}", item.name, detail))
    return found + [Belonging(f"kit/{text}", text) for text in creature.sheet.kit]


def hand_over(game: RulesContext, giver: Creature, taker: Creature | None, key: str) -> str:
    """To another, or with no taker, away. A potion goes one dose at a time. Returns the thing's name."""
    if key not in (each.key for each in belongings(giver)):
        raise BadInput(f"{giver.name} no longer has that.")
    kind, _, name = key.partition("/")
    if kind == "weapon":
        _hand_weapon(game, giver, taker, giver.sheet.weapon[name])
    elif kind == "spare":
        spare = _spare(giver, key)
        name, line = spare.name, giver.sheet.weapon[spare.name]
        if taker:
            _receive(game, taker, refitted(line, giver.sheet, taker.sheet), spare, None if line.ammo is None else 0)
    elif kind == "item":
        _hand_item(giver, taker, next(each for each in giver.sheet.items if each.name == name))
    else:
        kit = list(giver.sheet.kit)
        kit.remove(name)
        giver.sheet = replace(giver.sheet, kit=tuple(kit))
        if taker:
            stow(taker, name)
    was_theirs = name in giver.gear.from_adventurers
    if was_theirs:
        others = list(giver.gear.from_adventurers)
        others.remove(name)
        giver.gear.from_adventurers = tuple(others)
    if taker and not taker.enrolled and (was_theirs or giver.enrolled):
        taker.gear.from_adventurers += (name,)
    return name


def from_adventurers(creature: Creature) -> list[str]:
    """What it got from an adventurer, and has not used up."""
    has = {each.name for each in belongings(creature)} | {each.name for each in creature.gear.spares}
    return [name for name in creature.gear.from_adventurers if name in has]


def stow(creature: Creature, text: str) -> None:
    creature.sheet = replace(creature.sheet, kit=(*creature.sheet.kit, text))


def _hand_weapon(game: RulesContext, giver: Creature, taker: Creature | None, weapon: Weapon) -> None:
    """The giver keeps the skill. The taker has their own, or the weapon's base."""
    name, missiles = weapon.name, missiles_left(giver, weapon)
    thing = _give_up(giver, weapon)
    if taker:
        _receive(game, taker, refitted(weapon, giver.sheet, taker.sheet), thing, missiles)
    giver.gear.shots = giver.gear.shots | {name: weapon.ammo or 0}


def _give_up(creature: Creature, weapon: Weapon) -> Spare:
    name = weapon.name
    let_go(creature, name)
    creature.gear.dropped = {item: place for item, place in creature.gear.dropped.items() if item != name}
    _carry(creature, name, carried=False)
    return Spare(name, weapon.hit_points, creature.gear.wear.get(name, 0))


def _carry(creature: Creature, name: str, *, carried: bool) -> None:
    lines = (replace(each, carried=carried) if each.item == name else each for each in creature.sheet.weapons)
    creature.sheet = replace(creature.sheet, weapons=tuple(lines))


def _take_up(creature: Creature, thing: Spare) -> None:
    line = replace(creature.sheet.weapon[thing.name], hit_points=thing.hit_points)
    creature.sheet = with_weapon(creature.sheet, line, 0)
    _carry(creature, thing.name, carried=True)
    creature.gear.wear = creature.gear.wear | {thing.name: thing.wear}


def _receive(game: RulesContext, taker: Creature, line: Weapon, thing: Spare, missiles: int | None) -> None:
    """Missiles go in one quiver. A second weapon is a spare, and is used at once if the first is broken."""
    name, own = line.name, taker.sheet.weapon.get(line.name)
    if own is None or not own.carried:
        kind = game.content.weapons.get(slug(name))
        full = None if missiles is None else max(missiles, (own or line).ammo or 0)
        base = weapon_base(game.content, taker.sheet.career.calling, kind) if kind else 0
        base = max(base, missile_base(taker.sheet)) if line.missile else base
        taker.sheet = with_weapon(taker.sheet, replace(own or line, ammo=full), base)
        taker.gear.shots = taker.gear.shots | {name: (full or 0) - (missiles or 0)}
        _take_up(taker, thing)
        return
    if missiles is not None and (left := missiles_left(taker, own)) is not None:
        full = max(own.ammo or 0, left + missiles)
        taker.sheet = with_weapon(taker.sheet, replace(own, ammo=full), 0)
        taker.gear.shots = taker.gear.shots | {name: full - left - missiles}
        if own.kind == "thrown":
            return
    taker.gear.spares += (thing,)
    if item_hit_points(taker, own) == 0:
        use_spare(taker, _spare_key(thing))


def use_spare(creature: Creature, key: str) -> str:
    """The one in use, if any, becomes the spare. Returns the weapon's name."""
    spare = _spare(creature, key)
    own = creature.sheet.weapon[spare.name]
    if own.carried:
        creature.gear.spares += (Spare(own.name, own.hit_points, creature.gear.wear.get(own.name, 0)),)
    _take_up(creature, spare)
    if item_hit_points(creature, own) == 0:
        let_go(creature, own.name)
    return spare.name


def _hand_item(giver: Creature, taker: Creature | None, item: Item) -> None:
    used = giver.gear.used.get(item.name, 0)
    if item.potion:
        giver.gear.used = giver.gear.used | {item.name: used + 1}
        item, used = replace(item, doses=1), 0
    else:
        giver.sheet = replace(giver.sheet, items=tuple(each for each in giver.sheet.items if each is not item))
    if taker:
        receive(taker, item, used)


def receive(taker: Creature, item: Item, used: int) -> None:
    """Potions of a kind are kept together."""
    items = list(taker.sheet.items)
    if same := next((each for each in items if item.potion and replace(each, doses=item.doses) == item), None):
        items[items.index(same)] = replace(same, doses=same.doses + item.doses)
    else:
        names = (item.name if number == 1 else f"{item.name[:75]} {number}" for number in count(1))
        item = replace(item, name=next(name for name in names if all(each.name != name for each in items)))
        items.append(item)
        taker.gear.used = taker.gear.used | {item.name: used}
    taker.sheet = replace(taker.sheet, items=tuple(items))


def shares(lunars: int, takers: int) -> list[int]:
    """Divided evenly. The first get any that are left over."""
    return [(lunars + takers - 1 - place) // takers for place in range(takers)]


def pay(creature: Creature, lunars: int) -> None:
    """Out of its purse, or with less than 0, into it."""
    if lunars > creature.sheet.lunars:
        raise BadInput(f"{creature.name} has only {creature.sheet.lunars} L.")
    creature.sheet = replace(creature.sheet, lunars=creature.sheet.lunars - lunars)


def beyond_repair(creature: Creature, weapon: Weapon) -> bool:
    """A shield that has lost all its hit points is in pieces (p14)."""
    return weapon.kind == "shield" and item_hit_points(creature, weapon) == 0


def repair(creature: Creature, weapon: Weapon) -> None:
    creature.gear.wear = {name: points for name, points in creature.gear.wear.items() if name != weapon.item}


def restock(creature: Creature, weapon: Weapon) -> None:
    creature.gear.shots = {name: shots for name, shots in creature.gear.shots.items() if name != weapon.name}

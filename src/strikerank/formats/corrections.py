"""The GM's corrections to what was read. A blank one leaves the figure as it is."""

from typing import Any

from msgspec.structs import replace

from strikerank.dice.expression import parse
from strikerank.errors import BadInput
from strikerank.fight.muster import MAX_COMBATANTS
from strikerank.formats.reading import Account
from strikerank.model.sheet import CHARACTERISTICS, Sheet
from strikerank.packs.format import CreatureEntry, LocationEntry


def _numbers(account: Account, keys: tuple[str, ...], *within: str) -> dict[str, Any]:
    found = {}
    for key in keys:
        if typed := account.answer(*within, key).removesuffix("%"):
            if not (typed.isdecimal() and len(typed) <= 4):
                raise BadInput(f"{' '.join((*within[1:], key.replace('_', ' ')))}: '{typed}' is not a whole number.")
            found[key] = int(typed)
    return found


def corrected_count(account: Account) -> int:
    count: int = _numbers(account, ("count",)).get("count", account.count)
    if count > MAX_COMBATANTS:
        raise BadInput(f"A fight can have at most {MAX_COMBATANTS} combatants.")
    return count


def corrected_figures(entry: CreatureEntry, account: Account) -> CreatureEntry:
    """Those that other figures follow from."""
    own = entry.characteristics | _numbers(account, CHARACTERISTICS)
    return replace(
        entry,
        name=" ".join(account.answer("name").split()) or entry.name,
        characteristics={key: value for key, value in own.items() if value or key in entry.characteristics},
        **_numbers(account, ("hit_points", "magic_points", "rune_points", "move")),
    )


def corrected(entry: CreatureEntry, sheet: Sheet, account: Account) -> CreatureEntry:
    places = {each.name: each for each in entry.locations}
    for name in sheet.location:
        if changes := _numbers(account, ("armor", "hit_points"), "location", name):
            places[name] = replace(places.get(name, LocationEntry(name)), **changes)
    weapons = []
    for weapon in entry.weapons:
        changes = _numbers(account, ("skill", "parry", "strike_rank", "hit_points"), "weapon", weapon.name)
        if damage := account.answer("weapon", weapon.name, "damage"):
            changes |= {"damage": parse(damage).text, "bonus": None}
        weapons.append(replace(weapon, **changes))
    return replace(corrected_figures(entry, account), locations=tuple(places.values()), weapons=tuple(weapons))

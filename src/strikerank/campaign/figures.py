"""The points of a creature that change in play, each with a way to read it and a way to set it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from strikerank.dice.expression import plain_dashes
from strikerank.errors import BadInput
from strikerank.model.creature import Creature
from strikerank.model.parts import Part
from strikerank.model.weapon import Weapon
from strikerank.model.world import HOUR
from strikerank.rules.body.damage import wound
from strikerank.rules.body.healing import heal, wounds_in
from strikerank.rules.body.stamina import collapsed, fatigue_points, tires, winds
from strikerank.rules.combat.gear import item_hit_points, let_go, missiles_left
from strikerank.rules.context import RulesContext
from strikerank.rules.magic.divine import points_label

LIMIT = 10_000
_WINDS = ("first_wind", "second_wind")


class Figure(Struct):
    """One editable number, shown in a table of its `group`, at `row` and `column`."""

    group: str
    row: str
    column: str
    value: float
    setter: Callable[[Any], None]
    least: int = 0
    most: int = LIMIT
    fractional: bool = False
    row_key: str = ""  # if the row's words are not the same for every creature

    @property
    def key(self) -> str:
        return f"{self.group}/{self.row_key or self.row}/{self.column}"

    @property
    def label(self) -> str:
        return f"{self.row} {self.column}".strip()

    def set(self, typed: str) -> float:
        value = self._number(typed)
        self.setter(value)
        return value

    def _number(self, typed: str) -> float:
        try:
            number = (_fraction if self.fractional else int)(plain_dashes(typed).strip().removesuffix("%"))
        except ValueError:
            kind = "number" if self.fractional else "whole number"
            raise BadInput(f"{self.label} must be a {kind}, not '{typed}'.") from None
        if not self.least <= number <= self.most:
            raise BadInput(f"{self.label} must be from {self.least:,} to {self.most:,}, not {number:,}.")
        return number


def _fraction(number: str | float) -> float:
    """The number to two places, and 12 rather than 12.0."""
    rounded = round(float(number), 2)
    return int(rounded) if rounded.is_integer() else rounded


def figures(game: RulesContext, creature: Creature) -> Iterator[Figure]:
    sheet = creature.sheet
    if (full := creature.full_hit_points) is not None and (left := creature.hit_points) is not None:
        yield Figure("Body", "Total", "hit points", left, partial(_set_total, game, creature), -LIMIT, full)
    for each in sheet.locations:
        now = partial(_set_location, game, creature, each.name)
        full = creature.full_hit_points_in(each.name)
        yield Figure("Body", each.name, "hit points", creature.hit_points_in(each.name), now, -LIMIT, full)
    yield from _magic_figures(game, creature)
    for weapon in sheet.weapons:
        yield from _weapon_figures(creature, weapon)
    yield from _time_figures(game, creature)
    yield Figure("Other", "Lunars", "", sheet.lunars, partial(_on_sheet, creature, "lunars"), most=10**9)
    yield from _fatigue_figures(creature)


def _time_figures(game: RulesContext, creature: Creature) -> Iterator[Figure]:
    """The time left on each effect. The booklet leaves some to the GM, such as how long despair lasts (p10)."""
    now, a_round = game.world.clock, game.rules.round_seconds

    def set_left(name: str, seconds: int, count: float) -> None:
        ends = now + round(count * seconds)
        creature.effects = tuple(replace(each, ends=ends) if each.name == name else each for each in creature.effects)

    for name, left in {each.name: each.ends - now for each in creature.effects if each.ends is not None}.items():
        timed = partial(Figure, "Time left", name)
        yield timed("rounds", -(-left // a_round), partial(set_left, name, a_round), least=1, most=10**7)
        yield timed("hours", _fraction(left / HOUR), partial(set_left, name, HOUR), fractional=True)


def _fatigue_figures(creature: Creature) -> Iterator[Figure]:
    strain, kind, figure = creature.strain, tires(creature), partial(Figure, "Other")
    if kind == "points":
        left = fatigue_points(creature)
        full = left + strain.points
        yield figure("fatigue points", "", left, partial(_set_strain, creature, "points", full), -LIMIT, full)
    elif kind:
        for name, field, full in zip(("First Wind", "Second Wind"), _WINDS, winds(creature), strict=True):
            yield figure(
                name, "", full - getattr(strain, field), partial(_set_strain, creature, field, full), most=full
            )
        yield figure("CON lost to fatigue", "", strain.con, partial(_set_lost_con, creature))


def _set_strain(creature: Creature, field: str, full: int, left: int) -> None:
    creature.strain = replace(creature.strain, **{field: full - left})
    creature.prone |= collapsed(creature)


def _set_lost_con(creature: Creature, lost: int) -> None:
    _set_strain(creature, "con", min(lost, creature.sheet.characteristics["CON"]), 0)


def _magic_figures(game: RulesContext, creature: Creature) -> Iterator[Figure]:
    sheet = creature.sheet
    if sheet.magic_points is not None:
        yield Figure("Magic", "magic points", "", creature.magic_points or 0, partial(_set_magic, game, creature))
    for index, member in enumerate(sheet.cults):
        if member.rune_points or member.rune_magic:
            whose = f" of {member.cult}" if index else ""
            row, key = f"{points_label(sheet)}{whose}", f"Rune points{whose}"
            left = partial(_set_rune_points, creature, index)
            yield Figure("Magic", row, "", creature.rune_points_in(index), left, most=member.rune_points, row_key=key)
    for item in sheet.items:
        if full := item.stores or (item.doses if item.potion else 0):
            held = full - creature.gear.used.get(item.name, 0)
            yield Figure(
                "Magic", item.name, "", held, partial(_set_used, creature, item.name, full), most=item.stores or LIMIT
            )


def _set_magic(game: RulesContext, creature: Creature, points: int) -> None:
    creature.magic.spent_since = game.world.clock
    creature.magic.points_spent = (creature.sheet.magic_points or 0) - points


def _set_rune_points(creature: Creature, cult: int, left: int) -> None:
    creature.magic.set_spent(cult, creature.sheet.cults[cult].rune_points - left)


def _set_used(creature: Creature, name: str, full: int, left: int) -> None:
    creature.gear.used = creature.gear.used | {name: full - left}


def _weapon_figures(creature: Creature, weapon: Weapon) -> Iterator[Figure]:
    figure = partial(Figure, "Weapons", weapon.name)
    if not weapon.same_as and (left := item_hit_points(creature, weapon)) is not None:
        yield figure("hit points", left, partial(_set_item, creature, weapon))
    if (missiles := missiles_left(creature, weapon)) is not None:
        yield figure("missiles", missiles, partial(_set_missiles, creature, weapon))


def _on_sheet(creature: Creature, field: str, value: object) -> None:
    creature.sheet = creature.sheet.but(**{field: value})


def _on_weapon(creature: Creature, name: str, field: str, value: object) -> None:
    changed = (replace(each, **{field: value}) if each.name == name else each for each in creature.sheet.weapons)
    _on_sheet(creature, "weapons", tuple(changed))


def _set_item(creature: Creature, weapon: Weapon, left: int) -> None:
    full = max(left, weapon.hit_points or 0)
    _on_weapon(creature, weapon.name, "hit_points", full)
    creature.gear.wear = creature.gear.wear | {weapon.name: full - left}
    if not left:
        let_go(creature, weapon.name)


def _set_missiles(creature: Creature, weapon: Weapon, left: int) -> None:
    full = max(left, weapon.ammo or 0)
    _on_weapon(creature, weapon.name, "ammo", full)
    creature.gear.shots = creature.gear.shots | {weapon.name: full - left}


def _set_total(game: RulesContext, creature: Creature, left: int) -> None:
    """Set total hit points. Less is a wound to the total alone. More heals those first, and then the locations."""
    change = left - (creature.hit_points or 0)
    if change < 0:
        wound(game, creature, None, [Part("set by the GM", -change)])
        return
    if wounds_in(creature, ""):
        change -= heal(game, creature, "", change)
    if change:
        heal(game, creature, None, change)


def _set_location(game: RulesContext, creature: Creature, name: str, left: int) -> None:
    change = left - creature.hit_points_in(name)
    if change < 0:
        wound(game, creature, creature.sheet.location[name], [Part("set by the GM", -change)], limb_cap=False)
    else:
        heal(game, creature, name, change)

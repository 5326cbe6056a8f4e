"""How effects and circumstances change a chance or a figure."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from math import ceil, floor

from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, Modifier
from strikerank.model.parts import Part, total
from strikerank.rules.body.burdens import burdens, heals_awkwardly

Factor = tuple[str, Fraction]
HALF = Fraction(1, 2)
_SAME = {"CHA": "APP", "APP": "CHA"}  # one edition's name for another's

# What a modifier can name, beside a skill, a category or a characteristic.
ROLLS = ("roll", "skill", "attack", "parry", "casting", "resistance", "shot at")
FIGURES = (
    *("damage", "armor", "strike rank", "move", "bonus step", "attacked"),
    *("spirit armor", "spirit step", "countermagic", "absorption", "reflection"),
)


def modifiers(effects: Iterable[Effect], tags: Collection[str], weapon: str = "") -> list[tuple[str, Modifier]]:
    found = []
    for effect in effects:
        for modifier in effect.modifiers:
            if modifier.to in tags and (not effect.weapons or weapon in effect.weapons):
                found.append((effect.name, modifier))
    return found


def additions(creature: Creature, figure: str, weapon: str = "") -> list[Part]:
    """What effects add to a figure such as damage or armor."""
    if not creature.effects and not creature.sheet.modified:
        return []
    return [Part(name, each.add) for name, each in modifiers(creature.influences, (figure,), weapon) if each.add]


def factors_on(creature: Creature, tag: str) -> list[Factor]:
    return _factors(modifiers(creature.influences, (tag,)))


def _factors(found: Iterable[tuple[str, Modifier]]) -> list[Factor]:
    return [(name, Fraction(str(each.times))) for name, each in found if each.times != 1]


def rounded(creature: Creature, amount: Fraction) -> int:
    """Fractions fall the players' way (p1)."""
    return ceil(amount) if creature.sheet.adventurer else floor(amount)


def reckon(
    creature: Creature,
    base: list[Part],
    tags: Collection[str],
    *,
    weapon: str = "",
    factors: Sequence[Factor] = (),
    flats: Sequence[Part] = (),
    also: tuple[Effect, ...] = (),
) -> list[Part]:
    """The base, then every multiplier with one rounding, then flat changes. `also` is the scene's part."""
    sheet = creature.sheet
    if (creature.effects or also or sheet.modified) and (found := modifiers(creature.influences + also, tags, weapon)):
        factors = [*factors, *_factors(found)]
        flats = [*(Part(name, each.add) for name, each in found if each.add), *flats]
    if toll := creature.toll:
        flats = [*flats, *burdens(creature, toll, tags, weapon)]
        if (
            toll.plain_wounds
            and creature.wounds
            and ("First Aid" in tags or "healing" in tags)
            and heals_awkwardly(creature)
        ):
            factors = [*factors, ("disabled", HALF)]
    if not factors:
        return [*base, *flats]
    start = total(base)
    product = Fraction(start)
    for _, factor in factors:
        product *= factor
    names = " and ".join(f"{name} (×{factor})" for name, factor in factors)
    return [*base, Part(names, rounded(creature, product) - start), *flats]


def characteristic(creature: Creature, name: str) -> int | None:
    """Its present value, or None if the creature lacks it."""
    of = creature.sheet.characteristics
    value = of[name] if name in of else of.get(_SAME.get(name, ""))
    if value is None or not creature.effects:
        return value
    return max(0, total(reckon(creature, [Part(name, value)], (name,))))


def summed(creature: Creature, *names: str) -> Part:
    """Characteristics added up for a resistance roll."""
    return Part("+".join(names), sum(characteristic(creature, name) or 0 for name in names))

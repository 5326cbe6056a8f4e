"""A creature's chance with a skill, a characteristic, a Rune, a passion or its Reputation."""

from collections.abc import Sequence

from strikerank.errors import Refused
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.names import find, slug
from strikerank.model.parts import Part
from strikerank.model.sheet import CHARACTERISTICS, Skill
from strikerank.rules.modifiers import Factor, characteristic, reckon
from strikerank.rules.play import Play

REPUTATION = "Reputation"
LUCK = "Luck"
USUAL_MULTIPLIER = 5


def skill_chance(
    play: Play,
    creature: Creature,
    name: str,
    *,
    use: str = "",
    weapon: str = "",
    factors: Sequence[Factor] = (),
    flats: Sequence[Part] = (),
) -> list[Part]:
    """A listed skill at its rating; any other at its base plus the category's bonus (p11)."""
    sheet = creature.sheet
    if skill := sheet.skills.get(name):
        base = [Part(name, sheet.rating(skill))]
    else:
        skill = _unlisted(play.content, creature, name)
        bonus = sheet.category_bonuses.get(skill.category, 0)
        base = [Part(f"{name} base", skill.base), *([Part(skill.category, bonus)] if bonus else [])]
    tags = ("roll", "skill", skill.category, name, use)
    return reckon(creature, base, tags, weapon=weapon, factors=factors, flats=flats)


def _unlisted(content: Content, creature: Creature, name: str) -> Skill:
    kind = content.skill_type(name)
    return Skill(kind.category, kind.base_for(creature.sheet.characteristics)) if kind else Skill("", 0)


def can_try(content: Content, creature: Creature, skill: str) -> bool:
    """A skill with no base chance cannot be tried until it has been learned (p2)."""
    return skill in creature.sheet.skills or _unlisted(content, creature, skill).base > 0


def characteristic_chance(creature: Creature, name: str, multiplier: int = USUAL_MULTIPLIER) -> list[Part]:
    value = characteristic(creature, name)
    if value is None:
        raise Refused(f"{creature.name} has no {name}.")
    return reckon(creature, [Part(f"{name}×{multiplier}", value * multiplier)], ("roll", f"{name} roll"))


def ability_names(content: Content, creature: Creature) -> list[str]:
    """Everything it could be asked to roll, its own sheet first."""
    sheet = creature.sheet
    own = [*sheet.skills, *sheet.runes, *sheet.passions]
    rolls = [*sheet.characteristics, *([LUCK] if "POW" in sheet.characteristics else [])]
    fame = [REPUTATION] if sheet.reputation is not None else []
    return list(dict.fromkeys([*own, *rolls, *fame, *(kind.name for kind in content.skills.values())]))


def find_ability(content: Content, creature: Creature, typed: str) -> str:
    """The sheet's own entry comes first, so 'ride' finds Ride (Bison)."""
    names = ability_names(content, creature)
    kind = content.skill_type(typed)
    if kind is None or slug(typed) in map(slug, creature.sheet.skills):
        return find(typed, [*names, *CHARACTERISTICS], "skill, Rune, passion or characteristic")
    if content.skills.get(slug(typed)) is not kind:
        return typed.strip()  # a specialty that it has not learned
    own = [name for name in creature.sheet.skills if content.skill_type(name) is kind]
    return find(kind.name, own, "skill") if own else kind.name


def ability_chance(
    play: Play, creature: Creature, name: str, multiplier: int = USUAL_MULTIPLIER, *, anyway: bool = False
) -> list[Part]:
    sheet = creature.sheet
    if name in CHARACTERISTICS or name == LUCK:
        return characteristic_chance(creature, "POW" if name == LUCK else name, multiplier)
    if name == REPUTATION:
        return [Part(name, sheet.reputation or 0)]
    if name in sheet.runes or name in sheet.passions:
        return reckon(creature, [Part(name, sheet.runes.get(name, sheet.passions.get(name, 0)))], ("roll", name))
    if not anyway and not can_try(play.content, creature, name):
        raise Refused(f"{creature.name} has never learned {name}, and it has no base chance.")
    return skill_chance(play, creature, name)

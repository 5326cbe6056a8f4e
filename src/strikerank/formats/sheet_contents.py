"""What a character sheet lists, on a screen and on paper alike."""

import tomllib
from collections.abc import Iterator
from functools import lru_cache

from strikerank.creation.choices import choices_from
from strikerank.errors import StrikerankError
from strikerank.formats.statblock.outfit import armor_pieces
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.names import counted, slug
from strikerank.model.sheet import CATEGORIES, Sheet
from strikerank.packs.armor import outfit
from strikerank.packs.library import our_library
from strikerank.rules.abilities import CULT_LORE, as_learned, can_try
from strikerank.rules.body import first_aid
from strikerank.rules.character.specialties import skill_used
from strikerank.rules.context import RulesContext
from strikerank.rules.editions import has_runes
from strikerank.rules.magic.divine import point_name
from strikerank.rules.ruleset import Ruleset


def background(sheet: Sheet) -> dict[str, str]:
    """Where it is from and what it belongs to, by label. What the sheet leaves blank is left out."""
    own, several = sheet.background, len(sheet.cults) > 1
    cults = (
        ", ".join(filter(None, (each.cult, each.rank, counted(each.rune_points, point_name(sheet)) if several else "")))
        for each in sheet.cults
    )
    lines = {"Homeland": own.homeland, "Occupation": own.occupation, "Family": own.family.removesuffix(".")}
    lines |= age_and_income(sheet)
    lines["Cults" if several else "Cult"] = "; ".join(cults)
    return {label: text for label, text in lines.items() if text}


def age_and_income(sheet: Sheet) -> dict[str, str]:
    age, income = sheet.background.age, sheet.background.income
    return {"Age": "" if age is None else str(age), "Income": "" if income is None else f"{income} L a year"}


def other_skills(sheet: Sheet) -> list[str]:
    """Those that are not shown on a weapon's line."""
    with_weapons = weapon_skills(sheet)
    return [name for name in sheet.skills if name not in with_weapons]


def weapon_skills(sheet: Sheet) -> set[str]:
    """The skills that are shown on a weapon's line, and not among the others."""
    return {*sheet.weapon, *(each.parry_skill for each in sheet.weapons)}


def skills_by_category(game: RulesContext, creature: Creature) -> dict[str, list[str]]:
    """The skills to list, in alphabetical order. A category may have none."""
    names = [name for name in other_skills(creature.sheet) if not _doubled(game.content, creature, name)]
    if game.rules.chances.cult_lore and not any(name.startswith(CULT_LORE) for name in names):
        names.append(CULT_LORE)
    groups: dict[str, list[str]] = {category: [] for category in CATEGORIES}
    for name in sorted(names, key=lambda name: (name.casefold(), name)):
        groups.setdefault(as_learned(game, creature, name).category or "Other", []).append(name)
    return groups


def later_skills(content: Content, rules: Ruleset) -> set[str]:
    """The core skills that an older edition lacks. They stay usable, but are not offered. Its rules need First Aid."""
    if has_runes(rules):
        return set()
    own = content.under(rules.name).skills
    core = our_library().content
    later = core.skills.keys() - core.own[rules.family].skills.keys()
    return {own[key].name for key in later if key in own} - {first_aid.SKILL}


def untrained_skills(game: RulesContext, creature: Creature) -> list[str]:
    """Those of the edition that it can try at their base, and that `skills_by_category` does not cover."""
    content, listed = game.content, [name for names in skills_by_category(game, creature).values() for name in names]
    left_out = {*listed, *later_skills(content, game.rules)}
    names = {each.name for each in content.skills.values() if not each.secret} - left_out
    unlisted = (name for name in names if skill_used(content, creature, name) not in creature.sheet.skills)
    return sorted(name for name in unlisted if can_try(content, creature, name))


def _doubled(content: Content, creature: Creature, name: str) -> bool:
    """Whether it is a plain skill, such as Worship, that adds nothing to a specialty on the same sheet."""
    skills, kind = creature.sheet.skills, content.skills.get(slug(name))
    if kind is None or not kind.specialty:
        return False
    specialties = [each for each in skills if each != name and content.skill_type(each) is kind]
    return bool(specialties) and (skills[name].learned <= 0 or skill_used(content, creature, name) in specialties)


def armor_names(content: Content, sheet: Sheet) -> dict[str, str]:
    """By location, the armor that it was made with or has in its kit, where that still gives the location's points."""
    return {
        place: name
        for place, name, points in _worn(content.under(sheet.rules), sheet)
        if points + sheet.burden.skin == sheet.location[place].armor
    }


def _worn(content: Content, sheet: Sheet) -> Iterator[tuple[str, str, int]]:
    """Each location that a piece covers, with the piece's name and points."""
    for entry in sheet.kit:
        for name, kinds, points in armor_pieces(entry, content):
            yield from ((each.name, name, points) for each in sheet.locations if each.kind in kinds or not kinds)
    for entry in _chosen_armor(sheet.about.build) if sheet.about.build else ():
        try:
            covered = outfit((entry,), sheet.locations, sheet.characteristics.get("SIZ", 0), content).points
        except StrikerankError:
            continue  # it is no longer listed, or does not fit this body
        name = entry if slug(entry) in content.armor else entry.partition("(")[0].strip()
        yield from ((place, name, points) for place, points in covered.items())


@lru_cache(maxsize=64)
def _chosen_armor(build: str) -> tuple[str, ...]:
    try:
        return choices_from(tomllib.loads(build)).wears
    except (tomllib.TOMLDecodeError, StrikerankError):
        return ()  # a creature's file can give any text as its build

"""What is printed about a creature, as plain data. Every chance comes from the rules, for a rested creature."""

from typing import Any

from msgspec import to_builtins

from strikerank.dice.bands import d100
from strikerank.dice.source import SeededDice
from strikerank.features.registry import new_context
from strikerank.formats.pdf.body_diagram import body_strokes
from strikerank.formats.sheet_contents import armor_names, background, skills_by_category
from strikerank.model.body import Location
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.names import slug, span
from strikerank.model.parts import Part, total
from strikerank.model.sheet import Sheet
from strikerank.model.spell import Item
from strikerank.model.trait import Trait
from strikerank.model.weapon import Weapon
from strikerank.rules import shown
from strikerank.rules.abilities import REPUTATION
from strikerank.rules.body.stamina import fatigue_points, load, tires, winds
from strikerank.rules.character.classes import class_of
from strikerank.rules.character.ticks import takes_checks
from strikerank.rules.combat.attack import defense_of
from strikerank.rules.combat.gear import damage_bonus, in_off_hand, missiles_left
from strikerank.rules.context import RulesContext
from strikerank.rules.magic.divine import points_label
from strikerank.rules.magic.known import read
from strikerank.rules.modifiers import characteristic
from strikerank.rules.ruleset import Ruleset

Data = dict[str, Any]


def profile(played: Creature, content: Content, rules: Ruleset) -> Data:
    """What is printed. Paper outlasts spells and conditions, so only weapon wear and spent missiles count."""
    game, sheet = new_context(content, rules, SeededDice()), played.sheet
    creature = shown.rested(game, sheet)
    creature.gear.wear, creature.gear.shots = played.gear.wear, played.gear.shots
    character_class = class_of(game.content, sheet.career.calling)
    worn = armor_names(game.content, sheet)
    return {
        "name": sheet.name,
        "about": _about(sheet),
        "note": sheet.about.note,
        "calling": sheet.career.calling,
        "calling_note": character_class.note if character_class else "",
        "characteristics": [_characteristic(game, creature, name) for name in sheet.characteristics],
        "facts": _facts(game, creature),
        "hit_points": creature.full_hit_points,
        "magic_points": sheet.magic_points,
        "rune_pools": [
            (each.cult if len(sheet.cults) > 1 else points_label(sheet), each.rune_points) for each in sheet.cults
        ],
        "stamina": _stamina(creature),
        "locations": [_location(creature, each, worn.get(each.name, "")) for each in sheet.locations],
        "figure": to_builtins(body_strokes(sheet.locations)),
        "weapons": [_weapon(game, creature, each) for each in sheet.weapons if _listed(sheet, each)],
        "skills": _skills(game, creature),
        "runes": [_rated(game, creature, name) for name in sheet.runes],
        "passions": [_rated(game, creature, name) for name in sheet.passions],
        "magic": _magic(game, creature),
        "standing": sheet.nature.standing,
        "traits": [_trait(game, each) for each in sheet.traits],
        "abilities": [{"name": each.name, "note": each.note} for each in sheet.listed_abilities],
        "kit": [
            *map(_item, sheet.items),
            *sheet.nature.summaries,
            *sheet.kit,
        ],
    }


def marks(creature: Creature) -> Data:
    """What play has already ticked."""
    sheet, strain = creature.sheet, creature.strain
    return {
        "name": creature.name,
        "dead": creature.dead,
        "damage": sum(each.damage for each in creature.wounds),
        "wounds": [creature.damage_in(each.name) for each in sheet.locations],
        "magic_spent": max(0, creature.magic.points_spent),
        "runes_spent": [creature.magic.pools_spent.get(index, 0) for index in range(len(sheet.cults))],
        "tired": {"First Wind": strain.first_wind, "Second Wind": strain.second_wind, "Fatigue": strain.points},
        "checks": creature.experience.checks,
    }


def _about(sheet: Sheet) -> str:
    parts = (
        sheet.about.description,
        sheet.nature.species and f"Species: {sheet.nature.species}.",
        *(f"{label}: {text}." for label, text in background(sheet).items()),
    )
    return " ".join(filter(None, parts))


def _trait(game: RulesContext, trait: Trait) -> Data:
    kind = game.content.traits.get(slug(trait.name))
    return {"name": trait.title, "note": kind.note if kind else ""}


def _characteristic(game: RulesContext, creature: Creature, name: str) -> Data:
    sheet = creature.sheet
    if name in sheet.nature.rolled:
        return {"name": name, "value": sheet.characteristics[name], "roll": f"or roll {sheet.nature.rolled[name]}"}
    chance = total(shown.chance(game, creature, name))
    return {"name": name, "value": characteristic(creature, name), "roll": f"×5  {chance}%"}


def _facts(game: RulesContext, creature: Creature) -> list[tuple[str, str]]:
    sheet, fatigue = creature.sheet, tires(creature)
    bodily = not sheet.spirit
    bonus, defense = damage_bonus(creature), defense_of(game.rules, sheet)
    by_dice = sheet.magic_points and not game.rules.magic.spirit_combat_by_points
    facts = {
        "Move": shown.move(game, creature),
        "Damage bonus": (bonus.text if bonus else "none") if bodily else None,
        "DEX rank": sheet.dex_strike_rank if "DEX" in sheet.characteristics else None,
        "SIZ rank": sheet.siz_strike_rank if "SIZ" in sheet.characteristics else None,
        "Spirit damage": shown.spirit_damage(game, creature) if by_dice else None,
        "Healing rate": shown.healing_rate(game, creature),
        "Defense": None if defense is None else f"{defense}%",
        "ENC": None if sheet.burden.enc is None else f"{load(creature):g}",
        "Fatigue": fatigue_points(creature) if fatigue == "points" else None,
        "Winds": " / ".join(map(str, winds(creature))) if fatigue == "winds" else None,
        "Reputation": None if sheet.reputation is None else f"{total(shown.chance(game, creature, REPUTATION))}%",
        "Ransom": f"{sheet.ransom} L" if sheet.ransom else None,
        "Lunars": sheet.lunars or None,
    }
    return [(name, str(value)) for name, value in facts.items() if value is not None]


def _stamina(creature: Creature) -> list[tuple[str, int]]:
    """The pools that tiring empties."""
    if tires(creature) == "winds":
        return list(zip(("First Wind", "Second Wind"), winds(creature), strict=True))
    return [("Fatigue", max(0, fatigue_points(creature)))] if tires(creature) else []


def _location(creature: Creature, location: Location, worn: str) -> Data:
    melee, missile = span(*location.melee), span(*location.missile)
    figures = {"armor": shown.armor(creature, location), "hit_points": creature.full_hit_points_in(location.name)}
    return {"name": location.name, "melee": melee, "missile": missile, "worn": worn, **figures}


def _listed(sheet: Sheet, weapon: Weapon) -> bool:
    """Whether a weapon is printed. Anyone can punch, so a fist is only if it is trained."""
    return not weapon.innate or bool(sheet.skills[weapon.attack_skill].learned)


def _line(game: RulesContext, skill: str, parts: list[Part]) -> Data:
    chance = total(parts)
    bands = game.rules.bands(chance)
    return {
        "skill": skill,
        "chance": chance,
        "critical": _span(1, bands.critical),
        "special": _span(bands.critical + 1, bands.special),
        "fumble": _span(bands.fumble, 100),
    }


def _span(low: int, high: int) -> str:
    return "–" if low > high else d100(low) if low == high else f"{d100(low)}–{d100(high)}"


def _weapon(game: RulesContext, creature: Creature, weapon: Weapon) -> Data:
    figures, missiles = shown.weapon(game, creature, weapon), missiles_left(creature, weapon)
    new = creature.sheet.weapon[weapon.item].hit_points
    notes = (
        weapon.wounds if weapon.kind != "shield" and weapon.damage else "",
        f"{weapon.range} m" if weapon.missile and weapon.range else "",
        "" if missiles is None else f"×{missiles}",
        ("broken" if figures.hit_points == 0 else f"{new} HP when new") if figures.hit_points != new else "",
        "off hand" if in_off_hand(creature, weapon) else "",
        "charging" if weapon.charge else "",
        "downed foes" if weapon.tramples else "",
        _own_ratings(creature, weapon, figures),
        *weapon.carries,
        "" if weapon.carried else "not carried",
    )
    return {
        "name": weapon.name,
        "attack": _line(game, weapon.attack_skill, figures.attack),
        "parry": _line(game, weapon.parry_skill, figures.parry) if figures.parry and figures.parry_differs else None,
        "damage": (figures.charge or figures.damage) if weapon.line else "–",
        "rank": figures.strike_rank,
        "hit_points": figures.hit_points,
        "notes": ", ".join(filter(None, notes)),
    }


def _own_ratings(creature: Creature, weapon: Weapon, figures: shown.WeaponFigures) -> str:
    """What experience is rolled against, where the chances printed are something else."""
    sheet, chances = creature.sheet, {weapon.attack_skill: total(figures.attack)}
    if figures.parry:
        chances.setdefault(weapon.parry_skill, total(figures.parry))
    own = {name: max(0, sheet.rating(sheet.skills[name])) for name in chances if name in sheet.skills}
    differs = sheet.adventurer and any(chances[name] != rating for name, rating in own.items())
    return f"skill ({'/'.join(map(str, own.values()))})" if differs else ""


def _rated(game: RulesContext, creature: Creature, name: str) -> Data:
    return {"name": name, "chance": total(shown.chance(game, creature, name))}


def _skill(game: RulesContext, creature: Creature, name: str) -> Data:
    sheet, chance = creature.sheet, total(shown.chance(game, creature, name))
    # Experience is rolled against the skill itself, whatever load and traits make of it.
    own = max(0, sheet.rating(sheet.skills[name])) if name in sheet.skills else chance
    checked = takes_checks(game, creature, name)
    return {"name": name, "chance": chance, "own": None if own == chance else own, "checked": checked}


def _skills(game: RulesContext, creature: Creature) -> list[Data]:
    bonuses = creature.sheet.category_bonuses
    return [
        {
            "name": category,
            "bonus": f"{bonuses[category]:+}".replace("-", "−") if bonuses.get(category) else "",
            "skills": [_skill(game, creature, name) for name in names],
        }
        for category, names in skills_by_category(game, creature).items()
        if names or (bonuses.get(category) and creature.sheet.adventurer)
    ]


def _magic(game: RulesContext, creature: Creature) -> list[Data]:
    sheet = creature.sheet

    def spell(entry: str, magic: str) -> Data:
        known = read(game.content, entry, magic)
        cost = f"{known.usual_points}{'+' if known.spell.variable and magic == 'rune' else ''}"
        return {
            "name": entry,
            "cost": cost if known.defined or known.most else "?",
            "chance": shown.spell_chance(game, creature, known),
        }

    lists = [("Spirit magic", "spirit", sheet.spirit_magic)]
    for each in sheet.cults:
        whose = f" of {each.cult}" if len(sheet.cults) > 1 and each.cult else ""
        lists.append((f"Rune magic{whose}", "rune", each.rune_magic))
    return [{"name": title, "spells": [spell(each, magic) for each in names]} for title, magic, names in lists if names]


def _item(item: Item) -> str:
    details = (
        f"stores {item.stores} magic points" if item.stores else "",
        f"matrix of {item.matrix}" if item.matrix else "",
        f"heals {item.heals}, ×{item.doses}" if item.heals else "",
        f"cures disease, ×{item.doses}" if item.cures_in else "",
    )
    return f"{item.name} ({'; '.join(filter(None, details))})" if any(details) else item.name

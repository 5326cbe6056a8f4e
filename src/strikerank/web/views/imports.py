"""The paste box, and its preview of each creature."""

from typing import Any

from strikerank.campaign.sitting import Sitting
from strikerank.fight.muster import USUAL_DISTANCE
from strikerank.formats.entries import other_skills, span
from strikerank.formats.reading import Reading
from strikerank.model.names import slug

Shown = dict[str, Any]
_MOST_LINES = 60


def import_dialog(sitting: Sitting, origin: str = "", *_: str) -> Shown:
    fighting = sitting.state.fight.phase != "over" and origin != "new"
    return {
        "title": "Paste a stat block",
        "fighting": fighting,
        "origin": origin in ("new", "add"),
        "picking": origin in ("new", "add") and not fighting,
        "back": {"new": "new", "add": "add"}.get(origin, "campaign:bestiary"),
        "distance": USUAL_DISTANCE,
    }


def shown(reading: Reading) -> Shown:
    entry, sheet, account = reading.entry, reading.sheet, reading.account

    def box(value: object, *key: str, derived: bool = False) -> Shown:
        return {
            "key": account.field(*key),
            "label": " ".join(key[-2:]).replace("_", " "),
            "value": "" if value is None else value,
            "corrected": account.answer(*key),
            "derived": derived and value is not None,
        }

    printed = {each.name: each for each in entry.locations}
    locations = [
        {
            "name": each.name,
            "roll": span(each.melee),
            "boxes": [
                box(
                    getattr(each, key),
                    "location",
                    each.name,
                    key,
                    derived=getattr(printed.get(each.name), key, None) is None,
                )
                for key in ("armor", "hit_points")
            ],
        }
        for each in sheet.locations
    ]
    weapons = []
    parries = any(each.parry_skill != each.attack_skill for each in sheet.weapons)
    for line in entry.weapons:
        weapon = sheet.weapon[line.name]
        figures = {
            "skill": sheet.rating(sheet.skills[weapon.attack_skill]),
            "parry": sheet.rating(sheet.skills[weapon.parry_skill]) if weapon.parry_skill != weapon.name else None,
            "damage": weapon.line,
            "strike_rank": weapon.strike_rank,
            "hit_points": weapon.hit_points,
        }
        if not parries:
            del figures["parry"]
        boxes = [
            box(value, "weapon", line.name, key, derived=getattr(line, key) is None) for key, value in figures.items()
        ]
        weapons.append({"name": line.name, "kind": weapon.kind, "boxes": boxes})
    points = {"hit_points": "Hit points", "magic_points": "Magic points", "move": "Move"}
    points |= {"rune_points": "Rune points"} if sheet.rune_magic or sheet.rune_points else {}
    rated = {"Skills": other_skills(sheet), "Runes": sheet.runes, "Passions": sheet.passions}
    return {
        "name": box(sheet.name, "name"),
        "key": slug(sheet.name),
        "count": box(account.count, "count") | {"label": f"How many of {sheet.name}"},
        "doubts": len(account.unread) + len(account.guessed) + sum(each.open for each in account.asked),
        "parries": parries,
        "figures": [(key, box(value, key)) for key, value in sheet.characteristics.items()]
        + [
            (label, box(getattr(sheet, key), key, derived=getattr(entry, key) is None)) for key, label in points.items()
        ],
        "locations": locations,
        "weapons": weapons,
        "lists": {title: [f"{name} {rating}%" for name, rating in each.items()] for title, each in rated.items()}
        | {"Spirit magic": sheet.spirit_magic, "Rune magic": sheet.rune_magic, "Kit": sheet.kit},
        "asked": [(each, each.key in account.answers) for each in account.asked],
        "guessed": account.guessed[:_MOST_LINES],
        "derived": account.derived,
        "unread": account.unread[:_MOST_LINES],
        "more_unread": max(0, len(account.unread) - _MOST_LINES),
    }

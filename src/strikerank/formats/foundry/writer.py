"""A creature as an actor's JSON."""

import json
from hashlib import sha256
from html import escape
from typing import Any

from strikerank.formats.entries import other_skills, span
from strikerank.formats.foundry.skills import modifier
from strikerank.formats.foundry.terms import CHARACTERISTICS, DEX_TIMES, OURS, RANKS, WEAPON_SKILLS
from strikerank.model.content import Content
from strikerank.model.names import slug
from strikerank.model.sheet import Sheet
from strikerank.model.weapon import Weapon
from strikerank.packs.creatures import build_sheet
from strikerank.packs.format import CreatureEntry
from strikerank.rules.editions import edition
from strikerank.rules.magic.known import read, split

Document = dict[str, Any]
_WORKED_OUT = ("hit_points", "magic_points", "damage_bonus", "spirit_damage", "dex_strike_rank", "siz_strike_rank")
_TYPES = {"hitLocation": "hit-location", "spiritMagic": "spirit-magic", "runeMagic": "rune-magic"}


def _as_foundry_has_it(sheet: Sheet) -> Sheet:
    own = {"CHA" if key == "APP" else key: value for key, value in sheet.characteristics.items()}
    return build_sheet(CreatureEntry(sheet.name, own, rules="rqg"), Content(), {})


def _differences(sheet: Sheet, theirs: Sheet) -> Document:
    found = {key: value for key in _WORKED_OUT if (value := getattr(sheet, key)) != getattr(theirs, key)}
    return {key: value if isinstance(value, int) else str(value) for key, value in found.items() if value is not None}


def left_out(sheet: Sheet) -> list[str]:
    theirs = _as_foundry_has_it(sheet)
    lost = [
        f"{key.replace('_', ' ')} {value}, for which Foundry works out {getattr(theirs, key)}"
        for key, value in _differences(sheet, theirs).items()
    ]
    lost += [f"the ability {each.name}" for each in sheet.abilities]
    lost += [f"the trait {each.title}" for each in sheet.traits if not each.effect or each.switched]
    lost += [f"the poison of {each.name}" for each in sheet.weapons if each.poison]
    lost += [f"the magic in {each.name}" for each in sheet.items]
    lost += ["separate parry skills"] * any(each.parry_skill != each.attack_skill for each in sheet.weapons)
    lost += ["the missile hit location table"] * (sheet.melee_table != sheet.missile_table)
    return (
        lost + [f"Defense {sheet.defense}%"] * bool(sheet.defense) + [f"the mount, {sheet.mount}"] * bool(sheet.mount)
    )


def write(sheet: Sheet, content: Content) -> str:
    theirs, content = _as_foundry_has_it(sheet), content.under(sheet.rules)
    items = [
        *_locations(sheet, theirs),
        *(
            _skill(name, sheet.skills[name].category.lower(), total, sheet, theirs)
            for name, total in other_skills(sheet).items()
        ),
        *(item for each in sheet.weapons if not each.innate for item in _weapon(each, sheet, theirs)),
        *_heart(sheet, content),
        *_magic(sheet, content),
        *(_item("gear", name, _thing(1)) for name in dict.fromkeys((*sheet.kit, *(each.name for each in sheet.items)))),
        *([_item("gear", "Lunars", _thing(sheet.lunars) | {"physicalItemType": "currency"})] if sheet.lunars else []),
        *([_item("gear", "Armor and load", _thing(1) | {"encumbrance": sheet.enc}, load=True)] if sheet.enc else []),
    ]
    kept = _differences(sheet, theirs) | {"rules": sheet.rules, "kinds": sheet.kinds, "defense": sheet.defense}
    kept["fatigue_load"] = sheet.fatigue_load
    if "APP" in sheet.characteristics:
        kept["characteristics"] = sheet.characteristics
    actor = {
        "name": sheet.name,
        "type": "character",
        "img": "icons/svg/mystery-man.svg",
        "system": {
            "characteristics": {
                word: {"value": theirs.characteristics.get(key), "formula": sheet.varies.get(key, "").lower() or None}
                for key, word in CHARACTERISTICS.items()
            },
            "attributes": {
                "hitPoints": {"value": theirs.hit_points or sheet.hit_points or 0},
                "magicPoints": {"value": sheet.magic_points or 0},
                "health": "healthy",
                "isCreature": "INT" not in sheet.characteristics,
                "move": {"currentLocomotion": "walk", "walk": {"value": sheet.move, "carryingFactor": 1}},
            },
            "background": {
                "reputation": sheet.reputation,
                "ransom": sheet.ransom,
                "biography": escape(sheet.description),
            },
        },
        "items": items,
        "effects": [],
        # An unlinked actor has its characteristics rolled again when it is created.
        "prototypeToken": {"name": sheet.name, "actorLink": True},
        "flags": {OURS: kept},
        "_stats": {"systemId": "rqg", "systemVersion": "6.1.0", "coreVersion": "14"},
    }
    return json.dumps(actor, indent=2, ensure_ascii=False) + "\n"


def _rqid(kind: str, name: str) -> str:
    return f"i.{_TYPES.get(kind, kind)}.{slug(name)}"


def _item(kind: str, name: str, system: Document, key: str = "", **ours: object) -> Document:
    rqid = _rqid(kind, key or name)
    flags: Document = {"rqg": {"documentRqidFlags": {"id": rqid, "lang": "en", "priority": 0}}}
    if kept := {key: value for key, value in ours.items() if value is not None and value is not False}:
        flags[OURS] = kept
    own_id = sha256(f"{rqid} {name}".encode()).hexdigest()[:16]
    return {"_id": own_id, "name": name, "type": kind, "system": system, "effects": [], "flags": flags}


def _thing(quantity: int, carried: bool = True) -> Document:
    status = "equipped" if carried else "notCarried"
    return {"quantity": quantity, "encumbrance": 0, "equippedStatus": status, "description": "", "gmNotes": ""}


def _locations(sheet: Sheet, theirs: Sheet) -> list[Document]:
    usual = edition("rqg").build.location_hit_points(theirs.hit_points or 0, 0)
    trunk = {each.kind: _rqid("hitLocation", each.name) for each in sheet.locations}
    return [
        _item(
            "hitLocation",
            each.name,
            {
                "dieFrom": each.melee[0],
                "dieTo": each.melee[1],
                "baseHpDelta": each.hit_points - usual,
                "naturalAp": each.armor,
                "wounds": [],
                "hitLocationType": each.kind if each.kind in ("head", "chest", "abdomen") else "limb",
                "connectedTo": {"leg": trunk.get("abdomen", ""), "arm": trunk.get("chest", "")}.get(each.kind, ""),
                "hitLocationHealthState": "healthy",
                "actorHealthImpact": "healthy",
            },
            missile_roll=span(each.missile) if each.missile != each.melee else None,
        )
        for each in sheet.locations
    ]


def _skill(name: str, category: str, total: int, sheet: Sheet, theirs: Sheet, key: str = "") -> Document:
    parts = total - modifier(theirs, category)
    fixed = DEX_TIMES.get(slug(name), 0) * theirs.characteristics.get("DEX", 0)
    base = fixed or max(0, min(parts, sheet.skills[name].base))
    system = {
        "skillName": name,
        "specialization": "",
        "category": category or "otherSkills",
        "baseChance": base,
        "gainedChance": max(0, parts - base),
        "canGetExperience": True,
        "hasExperience": False,
    }
    return _item("skill", name, system, key, chance=max(0, total) if parts < max(1, base) else None)


def _weapon(weapon: Weapon, sheet: Sheet, theirs: Sheet) -> list[Document]:
    attack, parry = (sheet.rating(sheet.skills[name]) for name in (weapon.attack_skill, weapon.parry_skill))
    key = f"shields {weapon.name}" if weapon.kind == "shield" else ""
    skill = _skill(weapon.attack_skill, WEAPON_SKILLS[weapon.kind], attack, sheet, theirs, key)
    bonus, word = (theirs.damage_bonus.halved(), "+db/2") if weapon.missile else (theirs.damage_bonus, "+db")
    follows = weapon.damage and weapon.bonus == bonus and weapon.kind != "projectile"
    share = theirs.dex_strike_rank + (0 if weapon.missile else theirs.siz_strike_rank)
    own_rank = 0 if weapon.missile else max(0, (weapon.strike_rank or 0) - share)
    maneuvers = [weapon.wounds] * bool(weapon.line) + ["parry"] * (weapon.kind in ("melee", "shield"))
    unused = {"skillRqidLink": {"rqid": "", "name": ""}, "combatManeuvers": [], "damage": "", "strikeRank": 0}
    usage = {
        "skillRqidLink": {"rqid": _rqid("skill", key or weapon.attack_skill), "name": skill["name"]},
        "combatManeuvers": [{"name": each.title(), "damageType": each} for each in maneuvers],
        "damage": f"{weapon.damage}{word}".lower() if follows else weapon.line.text.lower() if weapon.line else "",
        "strikeRank": own_rank,
        "minStrength": weapon.needs[0],
        "minDexterity": weapon.needs[1],
    }
    use = "missile" if weapon.missile else "twoHand" if weapon.hands == 2 else "oneHand"
    shot = _thing(weapon.ammo or 0) | {"isProjectile": True, "usage": dict.fromkeys(_USES, unused)}
    missiles = [_item("weapon", f"Missiles for {weapon.name}", shot)] * (weapon.kind == "projectile")
    system = _thing(weapon.ammo or 1 if weapon.kind == "thrown" else 1, weapon.carried) | {
        "usage": dict.fromkeys(_USES, unused) | {use: usage},
        "hitPoints": {"value": weapon.hit_points, "max": weapon.hit_points},
        "encumbrance": weapon.enc,
        "isNatural": weapon.kind == "natural",
        "range": weapon.range,
        "rate": int(weapon.kind == "thrown"),
        "isProjectile": False,
        "isProjectileWeapon": weapon.kind == "projectile",
        "isThrownWeapon": weapon.kind == "thrown",
        "projectileId": missiles[0]["_id"] if missiles else "",
    }
    item = _item(
        "weapon",
        weapon.name,
        system,
        parry=max(0, parry) if weapon.parry_skill != weapon.attack_skill else None,
        strike_rank=weapon.strike_rank if weapon.strike_rank != share + own_rank else None,
        poison=weapon.poison or None,
        charge=weapon.charge,
        uncounted=weapon.missile and weapon.ammo is None,
    )
    return [skill, item, *missiles]


_USES = ("oneHand", "offHand", "twoHand", "missile")


def _rune_link(name: str, content: Content) -> Document:
    kind = known.kind if (known := content.runes.get(slug(name))) else "condition"
    title = f"{'Fire/Sky' if name == 'Fire' else name} ({kind})"
    return {"rqid": _rqid("rune", title), "name": title}


def _heart(sheet: Sheet, content: Content) -> list[Document]:
    items = []
    for name, chance in sheet.runes.items():
        known = content.runes.get(slug(name))
        kind = known.kind if known else "condition"
        opposed = _rune_link(known.opposes, content) if known and known.opposes else None
        system = {
            "rune": name,
            "chance": chance,
            "runeType": {"type": kind, "name": kind},
            "opposingRuneRqidLink": opposed,
        }
        items.append(_item("rune", _rune_link(name, content)["name"], system))
    for name, chance in sheet.passions.items():
        passion, _, subject = name.partition(" (")
        items.append(
            _item("passion", name, {"passion": passion, "subject": subject.removesuffix(")"), "chance": chance})
        )
    return items


def _magic(sheet: Sheet, content: Content) -> list[Document]:
    deity, known = sheet.cult or "Unknown cult", content.cults.get(slug(sheet.cult))
    rank = next((theirs for theirs, ours in RANKS.items() if ours == sheet.rank), "initiate")
    runes = [_rune_link(each, content) for each in (known.runes if known else ())]
    pool = {"value": sheet.rune_points, "max": sheet.rune_points}
    joined = [{"cultName": deity, "tagline": "", "rank": rank}]
    worship = {"deity": deity, "runePoints": pool, "runeRqidLinks": runes, "joinedCults": joined}
    # Foundry keeps Rune points and spells only under a cult, and with a rank in it.
    cult = _item("cult", deity, worship, nameless=not sheet.cult, rankless=not sheet.rank)
    items = [cult] if sheet.cult or sheet.rune_magic or sheet.rune_points else []
    for magic, entries in (("spirit", sheet.spirit_magic), ("rune", sheet.rune_magic)):
        for entry in entries:
            (name, points), spell = split(entry), read(content, entry, magic).spell
            system: Document = {
                "points": points or spell.cost,
                "castingRange": "self" if spell.target == "self" else "touch" if spell.touch else "ranged",
                "duration": "instant" if spell.instant else "temporal",
                "concentration": "passive",
            }
            if magic == "spirit":
                system["isVariable"] = spell.variable and points is not None
            else:
                links = [_rune_link(each, content) for each in spell.runes] or runes
                system |= {
                    "cultId": cult["_id"],
                    "runeRqidLinks": links,
                    "isStackable": spell.variable,
                    "isOneUse": False,
                }
            items.append(_item(f"{magic}Magic", name, system, counted=bool(points) and not system.get("isVariable")))
    return items

"""strikerank show"""

from collections.abc import Iterable, Mapping
from typing import Any

from strikerank.api.creatures import describe, load_creature
from strikerank.cli.arguments import Creature, Json, Options, Packs, Rules
from strikerank.cli.columns import columns
from strikerank.cli.output import emit, say
from strikerank.dice.bands import d100
from strikerank.model.sheet import CATEGORIES, Sheet
from strikerank.rules.traits import by_kind

_LABEL_WIDTH = 19


def show(
    creature: Creature, /, *, rules: Rules = None, option: Options = (), pack: Packs = (), json: Json = False
) -> None:
    """Print a creature's sheet.

    ```
    strikerank show vasana
    strikerank show rock-lizard --json
    ```
    """
    shown = describe(creature, rules=rules, options=option, packs=pack)
    if json:
        emit(shown)
        return
    sheet = load_creature(creature, packs=pack)
    under = "" if shown["rules"] == sheet.rules else f", under {shown['rules']}"
    say(f"{sheet.name} ({sheet.rules}{f', p{sheet.page}' if sheet.page else ''}{under})")
    if sheet.description:
        say(sheet.description)
    for sentence in shown["assumed"]:
        say(sentence)
    _figures(sheet, shown)
    _locations(sheet)
    _weapons(shown["weapons"])
    _skills(sheet, shown)
    _background(sheet)
    _labelled({"In no pack": _joined(shown["undefined_spells"]), "Derived": "; ".join(shown["derived"])})
    for key, label in (("asked", "Unclear"), ("guessed", "Guessed"), ("unread", "Not read")):
        for line in shown[key]:
            say(line, lead=label.ljust(_LABEL_WIDTH))


def _figures(sheet: Sheet, shown: dict[str, Any]) -> None:
    say()
    say("  ".join(f"{name} {value}" for name, value in sheet.characteristics.items()))
    points = {"Hit points": sheet.hit_points, "Magic points": sheet.magic_points, "Move": sheet.move}
    say("  ".join(f"{name} {'none' if value is None else value}" for name, value in points.items()))
    say(
        f"Damage bonus {sheet.damage_bonus}  Spirit damage {sheet.spirit_damage}  "
        f"DEX SR {sheet.dex_strike_rank}  SIZ SR {sheet.siz_strike_rank}"
    )
    more = {"Defense": "defense", "ENC": "load", "Fatigue points": "fatigue_points"}
    more |= {"First Wind": "first_wind", "Second Wind": "second_wind"}
    if known := [f"{name} {shown[key]:g}" for name, key in more.items() if shown[key] is not None]:
        say("  ".join(known))


def _locations(sheet: Sheet) -> None:
    if sheet.locations:
        say()
        dice = ("Melee", "Missile") if sheet.melee_table != sheet.missile_table else ("D20",)
        rows = [
            (*(_span(*each.melee), _span(*each.missile))[: len(dice)], each.name, each.armor, each.hit_points)
            for each in sheet.locations
        ]
        columns((*dice, "Location", "Armor", "Hit points"), rows, right=("Armor", "Hit points"))


def _weapons(weapons: list[dict[str, Any]]) -> None:
    if not weapons:
        return
    apart = any(each["parry"] not in (None, each["skill"]) for each in weapons)
    rows = [
        (
            each["name"],
            each["skill"],
            *[each["parry"]] * apart,
            _span(1, each["bands"]["critical"]),
            f"to {d100(each['bands']['special'])}",
            _span(each["bands"]["fumble"], 100),
            each["damage"],
            each["strike_rank"],
            each["hit_points"],
            _remarks(each),
        )
        for each in weapons
    ]
    say()
    chances = ("Attack", "Parry") if apart else ("%",)
    headings = ("Weapon", *chances, "Critical", "Special", "Fumble", "Damage", "SR", "HP", "")
    columns(headings, rows, right=(*chances, "SR", "HP"))


def _remarks(weapon: dict[str, Any]) -> str:
    remarks = {
        "in hand": weapon["ready"],
        "not carried": not weapon["carried"],
        "charging": weapon["charge"],
        f"poison {weapon['poison']}": weapon["poison"],
        f"{weapon['range']} m": weapon["range"],
        f"×{weapon['ammo']}": weapon["ammo"],
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _skills(sheet: Sheet, shown: dict[str, Any]) -> None:
    with_weapons = {each.attack_skill for each in sheet.weapons if not each.innate}
    with_weapons |= {each.parry_skill for each in sheet.weapons if each.parry_skill != each.attack_skill}
    groups: dict[str, dict[str, int]] = {category: {} for category in CATEGORIES}
    for name, rating in shown["skills"].items():
        if name not in with_weapons:
            groups.setdefault(sheet.skills[name].category or "Other skills", {})[name] = rating
    bonuses = ", ".join(f"{name} {bonus:+}" for name, bonus in shown["category_bonuses"].items() if bonus)
    lines = {category: _rated(skills) for category, skills in groups.items()}
    _labelled(lines | {"Category bonuses": bonuses and f"{bonuses} (counted in the skills above)"})


def _background(sheet: Sheet) -> None:
    _labelled(
        {
            "Runes": _rated(sheet.runes),
            "Passions": _rated(sheet.passions),
            "Reputation": "" if sheet.reputation is None else f"{sheet.reputation}%",
            "Ransom": "" if sheet.ransom is None else f"{sheet.ransom} L",
            "Cult": f"{sheet.cult} ({sheet.rank})" if sheet.cult and sheet.rank else sheet.cult,
            "Rune points": str(sheet.rune_points or ""),
            "Rune magic": _joined(sheet.rune_magic),
            "Spirit magic": _joined(sheet.spirit_magic),
            "Abilities": "; ".join(
                f"{each.name}{f': {each.note}' if each.note else ''}"
                for each in sheet.abilities
                if each.kind != "trait"
            ),
            **{
                heading: " ".join(f"{each.title}: {each.note}" if each.note else f"{each.title}." for each in held)
                for heading, held in by_kind(sheet).items()
            },
            "Kit": "; ".join(
                [*(item.name for item in sheet.items), *sheet.kit, *([f"{sheet.lunars} L"] if sheet.lunars else [])]
            ),
            "Note": sheet.note,
        }
    )


def _labelled(lines: Mapping[str, str]) -> None:
    if any(lines.values()):
        say()
    for label, text in lines.items():
        if text:
            say(text, lead=label.ljust(_LABEL_WIDTH))


def _rated(ratings: Mapping[str, int]) -> str:
    return _joined(f"{name} {rating}%" for name, rating in ratings.items())


def _joined(names: Iterable[str]) -> str:
    return ", ".join(names)


def _span(low: int, high: int) -> str:
    return d100(low) if low == high else f"{d100(low)}-{d100(high)}"

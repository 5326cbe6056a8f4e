"""strikerank show"""

from collections.abc import Iterable, Mapping
from typing import Any

from strikerank.api.creatures import describe, load_creature
from strikerank.cli.arguments import Creature, Json, Options, Packs, Rules
from strikerank.cli.columns import columns
from strikerank.cli.output import emit, say
from strikerank.dice.bands import d100, d100_range
from strikerank.formats.sheet_contents import age_and_income
from strikerank.model.sheet import CATEGORIES, Sheet
from strikerank.rules.magic.divine import magic_label, points_label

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
    say(f"{sheet.name} ({sheet.rules}{f', p{sheet.about.page}' if sheet.about.page else ''}{under})")
    if sheet.about.description:
        say(sheet.about.description)
    for sentence in shown["assumed"]:
        say(sentence)
    _figures(sheet, shown)
    _locations(sheet, shown)
    _weapons(shown["weapons"])
    _skills(sheet, shown)
    _background(sheet, shown)
    _labelled({"Retinue": "; ".join(each.summary for each in sheet.nature.retinue)})
    _labelled({"In no pack": _joined(shown["undefined_spells"]), "Derived": "; ".join(shown["derived"])})
    for key, label in (("asked", "Unclear"), ("guessed", "Guessed"), ("unread", "Not read")):
        for line in shown[key]:
            say(line, lead=label.ljust(_LABEL_WIDTH))


def _figures(sheet: Sheet, shown: dict[str, Any]) -> None:
    say()
    say("  ".join(f"{name} {value}" for name, value in shown["characteristics"].items()))
    points = {"Hit points": sheet.hit_points, "Magic points": sheet.magic_points, "Move": shown["move"]}
    if shown["healing_rate"]:
        points["Healing rate"] = shown["healing_rate"]
    say("  ".join(f"{name} {'none' if value is None else value}" for name, value in points.items()))
    say(
        f"Damage bonus {shown['damage_bonus']}  Spirit damage {shown['spirit_damage']}  "
        f"DEX SR {sheet.dex_strike_rank}  SIZ SR {sheet.siz_strike_rank}"
    )
    more = {"Defense": "defense", "ENC": "load", "Fatigue points": "fatigue_points"}
    more |= {"First Wind": "first_wind", "Second Wind": "second_wind"}
    if known := [f"{name} {shown[key]:g}" for name, key in more.items() if shown[key] is not None]:
        say("  ".join(known))


def _locations(sheet: Sheet, shown: dict[str, Any]) -> None:
    if sheet.locations:
        say()
        dice = ("Melee", "Missile") if sheet.melee_table != sheet.missile_table else ("D20",)
        rows = [
            (
                *(d100_range(*each.melee), d100_range(*each.missile))[: len(dice)],
                each.name,
                now["armor"],
                each.hit_points,
            )
            for each, now in zip(sheet.locations, shown["locations"], strict=True)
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
            *([each["parry"]] if apart else []),
            d100_range(1, each["bands"]["critical"]),
            f"to {d100(each['bands']['special'])}",
            d100_range(each["bands"]["fumble"], 100),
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
        "off hand": weapon["off_hand"],
        f"rating {weapon['rating']}": weapon["rating"] != weapon["skill"],
        "not carried": not weapon["carried"],
        "charging": weapon["charge"],
        f"poison {weapon['poison']}": weapon["poison"],
        weapon["venom"]: weapon["venom"],
        weapon["disease"]: weapon["disease"],
        f"{weapon['range']} m": weapon["range"],
        f"×{weapon['ammo']}": weapon["ammo"],
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _skills(sheet: Sheet, shown: dict[str, Any]) -> None:
    with_weapons = {each.attack_skill for each in sheet.weapons if not each.innate}
    with_weapons |= {each.parry_skill for each in sheet.weapons if each.parry_skill != each.attack_skill}
    groups: dict[str, list[str]] = {category: [] for category in CATEGORIES}
    for name, chance in shown["skills"].items():
        if name not in with_weapons:
            rating = shown["ratings"][name]
            own = f" (rating {rating})" if max(0, rating) != chance else ""
            groups.setdefault(sheet.skills[name].category or "Other skills", []).append(f"{name} {chance}%{own}")
    bonuses = ", ".join(f"{name} {bonus:+}" for name, bonus in shown["category_bonuses"].items() if bonus)
    lines = {category: _joined(skills) for category, skills in groups.items()}
    _labelled(lines | {"Category bonuses": bonuses and f"{bonuses} (counted in the skills above)"})


def _background(sheet: Sheet, shown: dict[str, Any]) -> None:
    several, pools = len(sheet.cults) > 1, ", ".join(f"{each.cult} {each.rune_points}" for each in sheet.cults)
    _labelled(
        {
            "Runes": _rated(shown["runes"]),
            "Passions": _rated(shown["passions"]),
            "Reputation": "" if sheet.reputation is None else f"{shown['reputation']}%",
            "Ransom": "" if sheet.ransom is None else f"{sheet.ransom} L",
            "Homeland": sheet.background.homeland,
            "Occupation": sheet.background.occupation,
            **age_and_income(sheet),
            "Family": sheet.background.family,
            "Cult": ", ".join(filter(None, (each.title for each in sheet.cults))),
            points_label(sheet): f"{sheet.rune_points} ({pools})" if several else str(sheet.rune_points or ""),
            **{
                f"{each.cult} magic" if several else magic_label(sheet): _joined(each.rune_magic)
                for each in sheet.cults
            },
            "Spirit magic": _joined(sheet.spirit_magic),
            "Abilities": "; ".join(
                f"{each.name}{f': {each.note}' if each.note else ''}" for each in sheet.listed_abilities
            ),
            **{
                heading: " ".join(f"{each.title}: {each.note}" if each.note else f"{each.title}." for each in held)
                for heading, held in sheet.traits_by_kind.items()
            },
            "Kit": "; ".join(
                [*(item.name for item in sheet.items), *sheet.kit, *([f"{sheet.lunars} L"] if sheet.lunars else [])]
            ),
            "Note": sheet.about.note,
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

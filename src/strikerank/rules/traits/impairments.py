"""What disadvantages of the senses and the body take from a chance, where a plain modifier cannot say it."""

from collections.abc import Iterator

from strikerank.model.content import Content
from strikerank.model.names import slug
from strikerank.model.parts import Part
from strikerank.model.sheet import Sheet
from strikerank.rules.character.callings import calling_of
from strikerank.rules.traits import held, level

_BLIND = Part("Blind", -75)  # as in pitch darkness
_BY_EYE = ("Dodge", "Scan", "Search", "Track", "Spot Hidden", "Spot Trap", "Throw")
# By the first word of a skill's name, since packs name these senses as they please.
_BY_NOSE = ("scent", "smell", "taste")
_ELDER_SENSES = ("darksense", "earthsense", "elfsense")
_MOST_ARMOR = 8


def blind(sheet: Sheet) -> bool:
    return bool(level(sheet, "blind", "sight"))


def blindness(sheet: Sheet, skill: str, use: str) -> list[Part]:
    return [_BLIND] if (use in ("attack", "parry") or skill in _BY_EYE) and blind(sheet) else []


def sense_lost(sheet: Sheet, skill: str) -> str:
    """The disadvantage that leaves it without the sense that this skill uses, if any."""
    word = slug(skill).partition("-")[0]
    if word in _BY_NOSE and level(sheet, "no-taste-smell"):
        return "No Taste/Smell"
    unseen = (word == "read" and blind(sheet)) or (word in _ELDER_SENSES and level(sheet, "blind", "elder sense"))
    return _BLIND.name if unseen else ""


def rules_out(sheet: Sheet, skill: str) -> str:
    """The disadvantage that takes a skill away altogether. Even a chance of 0 would succeed now and then."""
    if not sheet.traits:
        return ""
    effects = (each.effect for each in sheet.traits if each.effect and not each.switched)
    names = (each.name for each in effects if any(one.to == skill and not one.times for one in each.modifiers))
    return next(names, "") or sense_lost(sheet, skill)


def one_handed(sheet: Sheet) -> str:
    """The disadvantage that leaves it no off hand, if any."""
    return next((each.name for key in ("one-arm", "one-hand") for each in held(sheet, key)), "")


def balance(sheet: Sheet, dex: int) -> list[Part]:
    """For a DEX roll to keep one's feet."""
    return [Part("Clumsy", -dex)] if level(sheet, "clumsy") else []


def heaviest_armor(limited: int) -> int:
    return max(0, _MOST_ARMOR - limited)


def armor_limits(content: Content, sheet: Sheet) -> Iterator[tuple[int, str]]:
    """The most points that it may wear, before any magic, by each thing that limits them."""
    if limited := level(sheet, "limited-armour-use"):
        yield heaviest_armor(limited), "Limited Armour Use"
    if (calling := calling_of(content, sheet.calling)) and calling.most_armor is not None:
        yield calling.most_armor, f"more would spoil a {calling.name}’s spells"


def shuns(sheet: Sheet, items: str) -> bool:
    """Whether it cannot use this kind of magic item. A matrix is an enchantment, and none here names its user."""
    kinds = (items, "unrestricted enchantments") if items.endswith("matrices") else (items,)
    return bool(sheet.traits) and any(level(sheet, "magical-item-deficiency", each) for each in kinds)

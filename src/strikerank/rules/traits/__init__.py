"""Asking a sheet about its advantages and disadvantages."""

from strikerank.model.effect import Effect
from strikerank.model.names import slug
from strikerank.model.parts import Part
from strikerank.model.sheet import Sheet
from strikerank.model.trait import Trait

MARKSMAN_PICK, MARKSMAN_BASE = "base 25", 25


_MONEY = (150, 500, 2000, 5000)


def held(sheet: Sheet, key: str) -> list[Trait]:
    """By the slug of its name. One that is taken with different picks is held more than once."""
    return [each for each in sheet.traits if slug(each.name) == key] if sheet.traits else []


def first(sheet: Sheet, key: str) -> Trait | None:
    return next(iter(held(sheet, key)), None) if sheet.traits else None


def bonus(sheet: Sheet, key: str, each_level: int = 1) -> list[Part]:
    """What it adds to a figure, under its own name."""
    return [Part(each.title, each_level * each.level) for each in held(sheet, key)]


def switches(sheet: Sheet) -> list[Effect]:
    """Those that count only while the GM has them among a creature's effects."""
    return [each.effect for each in sheet.traits if each.effect and each.switched]


def by_kind(sheet: Sheet) -> dict[str, list[Trait]]:
    """Under the headings that people see."""
    kinds = sorted({each.kind for each in sheet.traits})
    return {f"{kind.title()}s": [each for each in sheet.traits if each.kind == kind] for kind in kinds}


def level(sheet: Sheet, key: str, pick: str = "") -> int:
    """0 if it is not held, or not with that pick."""
    return sum(each.level for each in held(sheet, key) if not pick or slug(each.pick) == slug(pick))


def missile_base(sheet: Sheet) -> int:
    """The least that it starts at with a missile weapon that is new to it. The lowest base that a trait sets wins."""
    return MARKSMAN_BASE if level(sheet, "natural-marksman", MARKSMAN_PICK) and not held(sheet, "unskilled") else 0


def wealth(money: Trait) -> int:
    """The Lunars that a level of Money stands for."""
    return _MONEY[min(money.level, len(_MONEY)) - 1]


def ineptitude(sheet: Sheet, skill: str, category: str) -> int:
    """Weapon skills are a category of their own."""
    picks = ("weapon", "weapons", "weapon skills") if sheet.is_weapon_skill(skill) else (category,)
    return sum(level(sheet, "skill-ineptitude", pick) for pick in picks if pick)

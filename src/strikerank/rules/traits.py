"""Asking a sheet about its advantages and disadvantages."""

from strikerank.model.names import slug
from strikerank.model.sheet import Sheet
from strikerank.model.trait import Trait


def held(sheet: Sheet, key: str) -> list[Trait]:
    """By the slug of its name. One that is taken with different picks is held more than once."""
    return [each for each in sheet.traits if slug(each.name) == key] if sheet.traits else []


def level(sheet: Sheet, key: str, pick: str = "") -> int:
    """0 if it is not held, or not with that pick."""
    return sum(each.level for each in held(sheet, key) if not pick or slug(each.pick) == slug(pick))

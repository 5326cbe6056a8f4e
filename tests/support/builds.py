"""Builds for tests. With every characteristic at 10, RuneQuest 3 gives no category bonus."""

from strikerank.creation.builder import build
from strikerank.creation.choices import Choices
from strikerank.creation.shorthand import expanded
from strikerank.packs.library import our_library
from strikerank.packs.reading import convert

TENS = dict.fromkeys(("STR", "CON", "SIZ", "INT", "POW", "DEX", "APP"), 10)
PHYSICAL = [{"name": "Physical", "picks": ["Ride", "Broadsword"]}]


def chosen(**keys):
    return convert(expanded(keys), Choices)


def made(**keys):
    return build(chosen(**{"name": "Recruit", "characteristics": TENS} | keys), our_library())


def bought(**keys):
    return made(method="point-buy", **keys)


def keys(built):
    return [each.key for each in built.problems]


def total(built, skill):
    """As the sheet has it."""
    return built.sheet.rating(built.sheet.skills[skill])

"""What abilities and effects do beyond changing numbers. Packs name these by key."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from strikerank.dice.source import Dice
from strikerank.fight.action import Action
from strikerank.fight.actions import COMMON
from strikerank.fight.arena import Arena
from strikerank.fight.state import Fight
from strikerank.model.content import Content
from strikerank.model.world import World
from strikerank.rules.power import Power
from strikerank.rules.ruleset import Ruleset


def _defined_here() -> Iterator[Power]:
    """Every class in this folder that gives itself a name, so that a new power is listed nowhere else."""
    for found in iter_modules(__path__, f"{__name__}."):
        for kind in vars(import_module(found.name)).values():
            own = isinstance(kind, type) and kind.__module__ == found.name
            if own and issubclass(kind, Power) and vars(kind).get("name"):
                yield kind()


def _by_name() -> dict[str, Power]:
    powers: dict[str, Power] = {}
    for power in _defined_here():
        if powers.setdefault(power.name, power) is not power or any(power.name == each.name for each in COMMON):
            raise TypeError(f"{type(power).__name__} needs another name: '{power.name}' is taken.")
    return powers


POWERS = _by_name()
SPELL_POWERS = {name: power for name, power in POWERS.items() if power.named_by == "spell"}
ABILITIES = {name: power for name, power in POWERS.items() if power.named_by == "ability"}
ACTIONS: dict[str, Action] = {each.name: each for each in (*COMMON, *POWERS.values()) if isinstance(each, Action)}


def stage(
    content: Content, rules: Ruleset, dice: Dice, world: World | None = None, fight: Fight | None = None
) -> Arena:
    """Everything that the rules need, with every power and action plugged in. By default, an empty world."""
    world = world or World()
    fight = fight or Fight((), world.clock)
    world.come_under(rules.toll)
    content = content.under(rules.name)
    return Arena(world=world, rules=rules, content=content, powers=POWERS, dice=dice, fight=fight, actions=ACTIONS)

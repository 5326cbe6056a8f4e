"""What abilities and effects do beyond changing numbers. Packs name these by key."""

from strikerank.dice.source import Dice
from strikerank.fight.action import Action
from strikerank.fight.actions import COMMON
from strikerank.fight.arena import Arena
from strikerank.fight.state import Fight
from strikerank.model.content import Content
from strikerank.model.world import World
from strikerank.powers.natural_weapons import ClawAndBite
from strikerank.rules.power import Power
from strikerank.rules.ruleset import Ruleset

POWERS: dict[str, Power] = {
    "claw-and-bite": ClawAndBite(),
}
ACTIONS: dict[str, Action] = {action.name: action for action in COMMON}


def stage(
    content: Content, rules: Ruleset, dice: Dice, world: World | None = None, fight: Fight | None = None
) -> Arena:
    """Everything that the rules need, with every power and action plugged in. By default, an empty world."""
    world = world or World()
    fight = fight or Fight((), world.clock)
    return Arena(world=world, rules=rules, content=content, powers=POWERS, dice=dice, fight=fight, actions=ACTIONS)

"""What abilities and effects do beyond changing numbers. Packs name these by key."""

from strikerank.fight.action import Action
from strikerank.fight.actions import COMMON
from strikerank.powers.natural_weapons import ClawAndBite
from strikerank.rules.power import Power

POWERS: dict[str, Power] = {
    "claw-and-bite": ClawAndBite(),
}
ACTIONS: dict[str, Action] = {action.name: action for action in COMMON}

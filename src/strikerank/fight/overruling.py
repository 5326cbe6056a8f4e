"""What hinders a combatant, and how much of it the GM's overruling of a refusal covers."""

from msgspec.structs import replace

from strikerank.fight.state import Act
from strikerank.model.creature import Creature
from strikerank.model.effect import State
from strikerank.rules.body.health import fights_on
from strikerank.rules.combat.gear import out_of_use

# States that leave a creature only the actions that are done `despite` them.
RESTRAINTS: dict[State, str] = {
    "befuddled": "befuddled, and can only defend",
    "despairing": "in despair, and can only run or hide",
    "transfixed": "rigid with terror",
    "spooked": "busy with a panicking mount",
    "immobilized": "held fast",
    "buried": "under the ground",
    "merged": "merged with the earth",
    "discorporate": "out of the body",
}


def hindrances(creature: Creature) -> tuple[str, ...]:
    """The locations that it cannot use, the states that restrain it, and whether it is down or dead."""
    restraints: tuple[State, ...] = (*RESTRAINTS, "held")
    found = [*out_of_use(creature), *filter(creature.state, restraints)]
    if not fights_on(creature):
        found.append("down")
    if creature.dead:
        found.append("dead")
    return tuple(found)


def as_it_stands(actor: Creature, act: Act) -> Act:
    """The act, no longer overruled if something new has hindered its actor since it was planned."""
    if act.excused is None or set(hindrances(actor)) <= set(act.excused):
        return act
    return replace(act, intent=replace(act.intent, anyway=False))

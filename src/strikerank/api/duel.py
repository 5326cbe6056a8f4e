"""Setting up one blow between two fresh creatures."""

from collections.abc import Sequence

from strikerank.api.given import Names, several
from strikerank.errors import BadInput, Refused
from strikerank.fight.weapon_choice import first_limb
from strikerank.model.content import Content
from strikerank.model.creature import Creature
from strikerank.model.names import find
from strikerank.model.weapon import Weapon
from strikerank.rules.blow import Blow
from strikerank.rules.gear import take_in_hand
from strikerank.rules.play import Chosen, Decider


class NamedDefense(Decider):
    """Takes the one defense that was asked for, or says why the rules forbid it."""

    def __init__(self, key: str) -> None:
        self._key = key

    def choose(
        self, chooser: Creature, purpose: str, options: Sequence[Chosen], usual: Chosen, *, ask: bool = False
    ) -> Chosen:
        if purpose != "defense":
            return usual
        named = next(option for option in options if option.key == self._key)
        if named.refusal:
            raise Refused(named.refusal)
        return named


def give(content: Content, creature: Creature, states: Names) -> None:
    """Put it in each named condition. Naming one twice changes nothing."""
    effects = {effect.name.lower(): effect for effect in content.conditions.values()}
    for typed in several(states):
        name = find(typed, ["prone", *effects], "spell or condition")
        if name == "prone":
            creature.prone = True
        elif effects[name] not in creature.effects:
            creature.effects += (effects[name],)


def ready_blow(attacker: Creature, defender: Creature, weapon_name: str) -> Blow:
    weapon = _own(attacker, weapon_name)
    if weapon.strike_rank is None:
        raise Refused(f"{attacker.name} has no attack with the {weapon.name}.")
    if weapon.kind != "natural":
        take_in_hand(attacker, weapon)
    return Blow(attacker, defender, weapon, first_limb(attacker, weapon))


def ready_defense(defender: Creature, parry: str | None, dodge: bool) -> NamedDefense:
    if parry is None:
        return NamedDefense("dodge" if dodge else "none")
    if dodge:
        raise BadInput("One attack can be parried or dodged, but not both.")
    item = _own(defender, parry)
    # Even a claw or a bow goes in hand, so that the rules can say why it is no use.
    take_in_hand(defender, item)
    return NamedDefense(item.item)


def _own(creature: Creature, typed: str) -> Weapon:
    sheet = creature.sheet
    return sheet.weapon[find(typed, sheet.weapon, f"weapon or shield on {sheet.name}'s sheet")]

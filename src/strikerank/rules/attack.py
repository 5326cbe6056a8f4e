"""The chance to hit."""

from fractions import Fraction

from strikerank.model.creature import Creature
from strikerank.model.parts import Part
from strikerank.model.weapon import Weapon
from strikerank.rules.abilities import skill_chance
from strikerank.rules.blow import Blow
from strikerank.rules.gear import in_off_hand
from strikerank.rules.ground import distance
from strikerank.rules.health import awake
from strikerank.rules.modifiers import HALF, Factor
from strikerank.rules.play import Play

THROW_LIMIT = 20
_FOE_PRONE = Part("foe prone", 20)
_DEFENSELESS = 40


def longest_shot(weapon: Weapon) -> int:
    return min(2 * weapon.range, THROW_LIMIT) if weapon.kind == "thrown" else 2 * weapon.range


def range_factor(weapon: Weapon, meters: int) -> Factor | None:
    """Half the chance out to one and a half times the range, a quarter beyond that (p14)."""
    if meters <= weapon.range:
        return None
    return ("medium range", HALF) if 2 * meters <= 3 * weapon.range else ("long range", Fraction(1, 4))


def defenseless(creature: Creature) -> str:
    if not awake(creature):
        return "senseless"
    return "unaware" if creature.state("unaware") else ""


def attack_chance(play: Play, blow: Blow) -> list[Part]:
    attacker, defender, weapon = blow.attacker, blow.defender, blow.weapon
    factors: list[Factor] = []
    flats: list[Part] = []
    if attacker.prone:
        factors.append(("prone", HALF))
    if in_off_hand(attacker, weapon):
        factors.append(("off hand", HALF))
    if weapon.missile and (far := range_factor(weapon, distance(attacker, defender))):
        factors.append(far)
    if defender.prone:
        flats.append(_FOE_PRONE)
    if why := defenseless(defender):
        flats.append(Part(f"foe {why}", _DEFENSELESS))
    skill = weapon.attack_skill
    return skill_chance(play, attacker, skill, use="attack", weapon=weapon.item, factors=factors, flats=flats)

"""One blow, from the attack roll to its consequences."""

from msgspec import Struct

from strikerank.api.creatures import CreatureLike, Packs, open_library, sheet_of
from strikerank.api.duel import give, ready_blow, ready_defense
from strikerank.api.editions import ruleset
from strikerank.api.given import Names, real_roll, whole
from strikerank.dice.asking import Answer, AskingDice, roll_key
from strikerank.dice.source import D20, D100, SeededDice
from strikerank.errors import BadInput
from strikerank.model.creature import Creature
from strikerank.model.events import Event
from strikerank.model.names import find
from strikerank.model.world import World
from strikerank.odds.blows import BlowOdds, blow_odds
from strikerank.powers import stage
from strikerank.rules.arrival import outfit
from strikerank.rules.assumptions import assumptions
from strikerank.rules.attack import situation
from strikerank.rules.blow import Blow, Check
from strikerank.rules.conditions import conditions
from strikerank.rules.damage import die
from strikerank.rules.exchange import exchange
from strikerank.rules.health import health
from strikerank.rules.narration import story
from strikerank.rules.play import Play


class AttackResult(Struct, frozen=True):
    attack: Check
    defense: Check | None  # None unless a parry or dodge was rolled
    location: str | None
    damage: int  # taken off the defender's total
    parry_item_damage: int
    conditions: tuple[str, ...]  # the defender's, afterwards
    hit_points: int | None  # the defender's, afterwards
    story: str
    events: tuple[Event, ...]
    assumed: tuple[str, ...] = ()  # of a creature from another edition


def attack(
    attacker: CreatureLike,
    defender: CreatureLike,
    *,
    weapon: str,
    parry: str | None = None,
    dodge: bool = False,
    attacker_has: Names = (),
    defender_has: Names = (),
    aim: str | None = None,
    modifier: int = 0,
    defense_modifier: int = 0,
    attack_roll: int | None = None,
    defense_roll: int | None = None,
    location_roll: int | None = None,
    damage_roll: int | None = None,
    seed: int | None = None,
    rules: str | None = None,
    options: Names = (),
    packs: Packs = (),
) -> AttackResult:
    """One blow between fresh, adjacent creatures with the named items in hand.

    Without `parry` or `dodge` there is no defense. A roll not given is rolled; one not needed is ignored.
    """
    has, modifiers = (attacker_has, defender_has), (modifier, defense_modifier)
    play, blow = _face_off(attacker, defender, weapon, parry, dodge, has, aim, modifiers, seed, rules, options, packs)
    play.dice = AskingDice(_answers(blow, attack_roll, defense_roll, location_roll, damage_roll), play.dice)
    striker, target = blow.attacker, blow.defender
    events: list[Event] = []
    play.events = events

    outcome = exchange(play, blow)
    if health(target).dying and not target.dead:
        die(play, target, "dies when no help comes.")
    return AttackResult(
        attack=outcome.attack,
        defense=outcome.defense,
        location=outcome.location or None,
        damage=outcome.damage,
        parry_item_damage=outcome.item_damage,
        conditions=_condition_names(target),
        hit_points=target.hit_points,
        story=story(events),
        events=tuple(events),
        assumed=tuple(assumptions((striker.sheet, target.sheet), play.rules)),
    )


def attack_odds(
    attacker: CreatureLike,
    defender: CreatureLike,
    *,
    weapon: str,
    parry: str | None = None,
    dodge: bool = False,
    attacker_has: Names = (),
    defender_has: Names = (),
    aim: str | None = None,
    modifier: int = 0,
    defense_modifier: int = 0,
    seed: int | None = None,
    rules: str | None = None,
    options: Names = (),
    packs: Packs = (),
) -> BlowOdds:
    """The exact odds of that same blow. The seed matters only for a creature whose characteristics are rolled."""
    has, modifiers = (attacker_has, defender_has), (modifier, defense_modifier)
    return blow_odds(
        *_face_off(attacker, defender, weapon, parry, dodge, has, aim, modifiers, seed, rules, options, packs)
    )


def _face_off(
    attacker: CreatureLike,
    defender: CreatureLike,
    weapon: str,
    parry: str | None,
    dodge: bool,
    has: tuple[Names, Names],
    aim: str | None,
    modifiers: tuple[int, int],
    seed: int | None,
    rules: str | None,
    options: Names,
    packs: Packs,
) -> tuple[Play, Blow]:
    library, world = open_library(packs), World()
    striker = world.add(sheet_of(library, attacker), "party")
    target = world.add(sheet_of(library, defender), "foes")
    chosen = ruleset(rules, options, striker.sheet)
    blow = ready_blow(striker, target, weapon)
    play = stage(library.content, chosen, SeededDice(seed), world)
    play.decider = defense = ready_defense(target, parry, dodge)
    give(play, blow, striker, has[0], blow.weapon.name)
    give(play, blow, target, has[1], defense.key)
    blow.aim = find(aim, target.sheet.location, "location") if aim else ""
    if any(modifiers):
        blow.situations += (situation(*(whole(each, "modifier") for each in modifiers)),)
    for creature in (striker, target):
        outfit(play, creature)
    return play, blow


def _condition_names(creature: Creature) -> tuple[str, ...]:
    """What its wounds have done, then the conditions and spells that it is under."""
    given = [effect.name.lower() for effect in creature.effects if not effect.other]
    return (*(each.name for each in conditions(creature)), *given)


def _answers(
    blow: Blow, attack: int | None, defense: int | None, location: int | None, damage: int | None
) -> dict[str, Answer]:
    attacker, defender = blow.attacker.id, blow.defender.id
    answers = {}
    if attack is not None:
        answers[roll_key(attacker, "attack")] = real_roll(attack, "attack", D100)
    if defense is not None:
        answer = real_roll(defense, "defense", D100)
        answers |= {roll_key(defender, purpose): answer for purpose in ("parry", "dodge")}
    if location is not None:
        answers[roll_key(attacker, "location")] = real_roll(location, "location", D20)
    if damage is not None:
        # Its range depends on the attack's result, so the rest is checked when it is needed.
        if whole(damage, "damage roll") < 0:
            raise BadInput(f"The damage roll cannot be {damage}: dice give 0 or more.")
        answers[roll_key(attacker, "damage")] = Answer(damage)
    return answers

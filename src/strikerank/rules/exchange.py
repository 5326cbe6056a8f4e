"""One attack against one defense, from the first roll to the last consequence (p13-14)."""

from strikerank.model.body import Location
from strikerank.model.creature import Creature
from strikerank.model.events import Exchanged, Hit, Reckoned
from strikerank.model.parts import Part, total
from strikerank.model.weapon import Weapon
from strikerank.rules.attack import attack_chance
from strikerank.rules.blow import Blow, Outcome
from strikerank.rules.checks import check, contest
from strikerank.rules.damage import armor, less, roll_location, wound
from strikerank.rules.defense import Defense, choose_defense, commit, covered
from strikerank.rules.gear import damage_dice, fumble_away, item_hit_points, spend_missile, wear_down, working_limbs
from strikerank.rules.modifiers import additions
from strikerank.rules.play import Play, who
from strikerank.rules.ruleset import Cell


def exchange(play: Play, blow: Blow) -> Outcome:
    attacker, defender = blow.attacker, blow.defender
    defense, outcome, cell = trade_rolls(play, blow)
    location = None
    if cell.hit and not cell.block:
        location = _locate(play, blow)
        if defense.item and defense.kind == "cover" and location and location.name in covered(defender, defense.item):
            cell = play.rules.parry[outcome.attack.result, "success"]
    announce(play, blow, defense, outcome, cell)
    if cell.hit:
        _land(play, blow, defense, outcome, cell, location)
    aftermath(play, blow, defense, cell)
    # A fumbled throw is lying nearby, not spent.
    if blow.weapon.missile and not (cell.attacker_fumbles and blow.weapon.kind == "thrown"):
        spend_missile(attacker, blow.weapon, defender.position)
    for creature in (attacker, defender):
        for power, effect in play.powers_of(creature):
            power.after_blow(play, creature, effect, blow, outcome)
    return outcome


def trade_rolls(play: Play, blow: Blow) -> tuple[Defense, Outcome, Cell]:
    """The defense is declared first, and is rolled even against a miss."""
    defense = choose_defense(play, blow)
    commit(play, blow, defense)
    chance = attack_chance(play, blow)
    if defense.kind in ("none", "cover"):
        attack = check(play, blow.attacker, "attack", chance)
        return defense, Outcome(attack, None), play.rules.parry[attack.result, "failure"]
    chance, against = contest(chance, defense.chance)
    attack = check(play, blow.attacker, "attack", chance)
    defended = check(play, blow.defender, defense.kind, against)
    matrix = play.rules.parry if defense.kind == "parry" else play.rules.dodge
    return defense, Outcome(attack, defended), matrix[attack.result, defended.result]


def announce(play: Play, blow: Blow, defense: Defense, outcome: Outcome, cell: Cell) -> None:
    outcome.hit, outcome.blocked = cell.hit, bool(cell.block)
    if play.events is not None:
        item = defense.item.name if defense.item else ""
        defended = outcome.defense.result if outcome.defense else None
        shot = blow.weapon.kind == "projectile"
        people = who(blow.attacker), who(blow.defender)
        attack = blow.weapon.name, outcome.attack.result
        play.report(Exchanged(*people, *attack, defense.kind, item, defended, cell.hit, outcome.blocked, shot))


def aftermath(play: Play, blow: Blow, defense: Defense, cell: Cell) -> None:
    """What happens to the weapons when a blow goes wrong."""
    if cell.counter and defense.item and not blow.weapon.missile:
        _counter(play, blow, defense.item)
    if cell.attacker_fumbles:
        fumble_away(play, blow.attacker, blow.weapon)
    if cell.defender_fumbles and defense.item:
        fumble_away(play, blow.defender, defense.item)


def blow_damage(
    play: Play, striker: Creature, weapon: Weapon, hit: Hit, *, capped: bool = False, purpose: str = "damage"
) -> list[Part]:
    """A special rolls the whole line twice; a critical is its maximum. Magic is added once."""
    line = damage_dice(striker, weapon)
    if hit == "critical":
        parts = [Part(f"maximum of {line}:", line.maximum)]
    else:
        dice = line.times(2) if hit == "special" else line
        parts = [Part("rolled", play.roll(striker, purpose, dice))]
        if capped and parts[0].amount > line.maximum:
            parts.append(Part("no worse than a critical", line.maximum - parts[0].amount))
    return parts + additions(striker, "damage", weapon.item)


def _locate(play: Play, blow: Blow) -> Location | None:
    return roll_location(play, blow.attacker, blow.defender, missile=blow.weapon.missile)


def _land(play: Play, blow: Blow, defense: Defense, outcome: Outcome, cell: Cell, location: Location | None) -> None:
    defender, item = blow.defender, defense.item
    parts = blow_damage(play, blow.attacker, blow.weapon, cell.hit, capped=cell.capped)
    if cell.block and item:
        stopped = min(max(0, total(parts)), item_hit_points(defender, item) or 0)
        parts.append(Part(item.name, -stopped))
        outcome.item_damage = wear_down(play, defender, item, 1 if cell.block == "chip" else stopped)
        if total(parts) <= 0:
            play.report(Reckoned(who(blow.attacker), "damage", tuple(parts), 0, "item damage"))
            return
        shield_arm = defender.sheet.location.get(defender.sheet.arms[1]) if item.kind == "shield" else None
        location = shield_arm or _locate(play, blow)
    if cell.hit != "critical":
        parts = less(parts, armor(defender, location))
    outcome.location = location.name if location else ""
    severs = blow.weapon.wounds == "slash"
    outcome.damage = wound(play, defender, location, parts, cause=blow.weapon.name, severs=severs)


def _counter(play: Play, blow: Blow, item: Weapon) -> None:
    """A parry that meets a miss strikes the attacking weapon, or the limb if that is the weapon."""
    attacker, weapon = blow.attacker, blow.weapon
    limb = attacker.sheet.location.get(blow.limb or next(iter(working_limbs(attacker, weapon)), ""))
    left = None if weapon.kind == "natural" else item_hit_points(attacker, weapon)
    if limb is None and left is None:
        return
    parts = blow_damage(play, blow.defender, item, "normal", purpose="parry damage")
    if left is not None:
        wear_down(play, attacker, weapon, left if total(parts) > left else 1)
    elif total(parts) > 0:
        wound(
            play,
            attacker,
            limb,
            less(parts, armor(attacker, limb)),
            cause=item.name,
            severs=item.wounds == "slash",
        )

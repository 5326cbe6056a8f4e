"""One attack against one defense, from the first roll to the last consequence (p13-14)."""

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES
from strikerank.model.body import Location
from strikerank.model.events import Exchanged, Reckoned
from strikerank.model.parts import Part, total
from strikerank.model.weapon import Weapon
from strikerank.rules.attack import attack_chance
from strikerank.rules.blow import Blow, Outcome
from strikerank.rules.checks import check, contest
from strikerank.rules.damage import armor, less, roll_location, wound
from strikerank.rules.defense import Defense, choose_defense, commit, covered
from strikerank.rules.gear import fumble_away, item_hit_points, spend_missile, unbreakable, wear_down, working_limbs
from strikerank.rules.landing import behind_cover, blow_damage, locate, stray_target
from strikerank.rules.mounts import in_the_way
from strikerank.rules.play import Play, who
from strikerank.rules.ruleset import Cell


def exchange(play: Play, blow: Blow) -> Outcome:
    defense, outcome, cell = trade_rolls(play, blow)
    if outcome.attack.result not in SUCCESSES and (other := stray_target(play, blow, outcome.attack)):
        blow = replace(blow, defender=other, aim="", situations=())
        defense, cell = choose_defense(play, blow), play.rules.parry["success", "failure"]
        outcome.attack = replace(outcome.attack, result="success")
    attacker, defender = blow.attacker, blow.defender
    location = None
    if cell.hit and not cell.block:
        location = locate(play, blow, critical=cell.hit == "critical")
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
        attack = check(play, blow.attacker, "attack", chance, exact=bool(blow.crowd))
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


def _land(play: Play, blow: Blow, defense: Defense, outcome: Outcome, cell: Cell, location: Location | None) -> None:
    victim, item = blow.defender, defense.item
    if not cell.block and behind_cover(play, blow, location):
        return
    parts = blow_damage(play, blow, cell.hit, capped=cell.capped)
    on_shield_arm = False
    if cell.block and item:
        stopped = max(0, total(parts))
        stopped = stopped if unbreakable(victim, item) else min(stopped, item_hit_points(victim, item) or 0)
        parts.append(Part(item.name, -stopped))
        outcome.item_damage = wear_down(play, victim, item, 1 if cell.block == "chip" else stopped)
        if total(parts) <= 0:
            play.report(Reckoned(who(blow.attacker), "damage", tuple(parts), 0, "item damage"))
            return
        on_shield_arm = item.kind == "shield" and bool(victim.sheet.arms[1])
        location = victim.sheet.location[victim.sheet.arms[1]] if on_shield_arm else locate(play, blow)
        if not on_shield_arm and behind_cover(play, blow, location):
            return
    if not on_shield_arm and (mount := in_the_way(play, blow, location)):
        play.tell(mount, "is in the way.", "mounted combat")
        victim, location = mount, roll_location(play, blow.attacker, mount, purpose="mount location")
    if cell.hit != "critical":
        parts = less(parts, armor(victim, location))
    damage = wound(play, victim, location, parts, cause=blow.weapon.name, severs=blow.weapon.wounds == "slash")
    if victim is blow.defender:
        outcome.location, outcome.damage = location.name if location else "", damage


def _counter(play: Play, blow: Blow, item: Weapon) -> None:
    """A parry that meets a miss strikes the attacking weapon, or the limb if that is the weapon."""
    attacker, weapon = blow.attacker, blow.weapon
    limb = attacker.sheet.location.get(blow.limb or next(iter(working_limbs(attacker, weapon)), ""))
    left = None if weapon.kind == "natural" else item_hit_points(attacker, weapon)
    if limb is None and left is None:
        return
    parts = blow_damage(play, Blow(blow.defender, attacker, item), "normal", purpose="parry damage")
    if left is not None:
        wear_down(play, attacker, weapon, left if total(parts) > left else 1)
    elif total(parts) > 0:
        wound(play, attacker, limb, less(parts, armor(attacker, limb)), cause=item.name, severs=item.wounds == "slash")

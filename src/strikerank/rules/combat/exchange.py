"""One attack against one defense, from the first roll to the last consequence (p13-14)."""

from typing import Literal

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES, Result
from strikerank.dice.expression import parse
from strikerank.model.audience import PUBLIC, public
from strikerank.model.body import Location
from strikerank.model.creature import Creature
from strikerank.model.events import Exchanged, Reckoned
from strikerank.model.names import look_up
from strikerank.model.parts import Part, total
from strikerank.model.weapon import Weapon
from strikerank.rules.body.afflictions import poison
from strikerank.rules.body.damage import against_heat, armor, less, roll_location, wound
from strikerank.rules.body.diseases import expose
from strikerank.rules.character import ticks
from strikerank.rules.checks import check, contest
from strikerank.rules.combat.attack import DEFENSE, attack_chance
from strikerank.rules.combat.blow import Blow, Check, Outcome
from strikerank.rules.combat.defense import Defense, choose_defense, commit, covered
from strikerank.rules.combat.fumbles import fumble
from strikerank.rules.combat.gear import (
    enchanted,
    flaming,
    item_hit_points,
    spend_missile,
    unbreakable,
    wear_down,
    working_limbs,
)
from strikerank.rules.combat.heavy_blows import knock_back
from strikerank.rules.combat.impaling import stick
from strikerank.rules.combat.landing import behind_cover, blow_damage, locate, stray_target
from strikerank.rules.combat.mounts import in_the_way
from strikerank.rules.context import RulesContext, who
from strikerank.rules.effects import remove
from strikerank.rules.hooks import features_of
from strikerank.rules.ruleset import Cell, Wear

# What a magical missile makes of the results that it cannot have.
_FOR_A_COPY: dict[Result, Result] = {"special": "success", "fumble": "failure"}


def exchange(game: RulesContext, blow: Blow) -> Outcome:
    defense, outcome, cell = trade_rolls(game, blow)
    if blow.crowd and outcome.attack.result not in SUCCESSES and (other := stray_target(game, blow, outcome.attack)):
        blow = replace(blow, defender=other, aim="", situations=())
        defense, cell = choose_defense(game, blow, stray=True), game.rules.combat.parry["success", "failure"]
        outcome.attack = replace(outcome.attack, result="success")
    attacker, defender = blow.attacker, blow.defender
    location = None
    if cell.hit and not cell.block:
        location = locate(game, blow, critical=cell.hit == "critical")
        if defense.item and defense.kind == "cover" and location and location.name in covered(defender, defense.item):
            cell = game.rules.combat.parry[outcome.attack.result, "success"]
    announce(game, blow, defense, outcome, cell)
    if cell.hit:
        _land(game, blow, defense, outcome, cell, location)
    aftermath(game, blow, defense, cell)
    # A fumbled throw is lying nearby, not spent.
    if blow.weapon.missile and not blow.conjured and not (cell.attacker_fumbles and blow.weapon.kind == "thrown"):
        spend_missile(attacker, blow.weapon, game.field.where(defender))
    for creature in (attacker, defender):
        for feature, effect in features_of(creature):
            feature.after_blow(game, creature, effect, blow, outcome)
    return outcome


def trade_rolls(game: RulesContext, blow: Blow) -> tuple[Defense, Outcome, Cell]:
    """The defense is declared first, and is rolled even against a miss."""
    defense = choose_defense(game, blow)
    commit(game, blow, defense)
    chance = attack_chance(game, blow)
    if defense.kind in ("none", "cover"):
        attack = _roll_attack(game, blow, chance, exact=bool(blow.crowd))
        if (
            blow.attacker.effects
            and (sure := enchanted(blow.attacker, blow.weapon, "sure shot"))
            and blow.weapon.missile
        ):
            remove(game, blow.attacker, sure, quietly=True)
            attack = attack if attack.result in SUCCESSES else replace(attack, result="success")
        _credit_defense(game, blow, chance, attack)
        return defense, Outcome(attack, None), game.rules.combat.parry[attack.result, "failure"]
    chance, against = contest(game, (blow.attacker, chance), (blow.defender, defense.chance))
    attack = _roll_attack(game, blow, chance)
    _credit_defense(game, blow, chance, attack)
    defended = check(game, blow.defender, defense.kind, against)
    matrix = (defense.kind == "dodge" and game.rules.combat.dodge) or game.rules.combat.parry
    return defense, Outcome(attack, defended), matrix[attack.result, defended.result]


def _roll_attack(game: RulesContext, blow: Blow, chance: list[Part], *, exact: bool = False) -> Check:
    attack = check(game, blow.attacker, "attack", chance, exact=exact)
    return replace(attack, result=_FOR_A_COPY.get(attack.result, attack.result)) if blow.conjured else attack


def _credit_defense(game: RulesContext, blow: Blow, chance: list[Part], attack: Check) -> None:
    if game.rules.combat.defense and blow.defender.enrolled:
        # The sum of the parts may be below the 0 that was rolled against.
        attack = replace(attack, chance=total(chance))
        ticks.evaded(game, blow.defender, attack, -total(each for each in chance if each.of == DEFENSE))


def announce(game: RulesContext, blow: Blow, defense: Defense, outcome: Outcome, cell: Cell) -> None:
    outcome.hit, outcome.blocked = cell.hit, bool(cell.block)
    if game.events is not None:
        item = defense.item.name if defense.item else ""
        defended = outcome.defense.result if outcome.defense else None
        shot = blow.weapon.kind == "projectile"
        riposte = bool(cell.counter) and defense.kind == "parry"
        people = who(blow.attacker), who(blow.defender)
        attack = blow.weapon.name, outcome.attack.result
        game.report(Exchanged(*people, *attack, defense.kind, item, defended, cell.hit, outcome.blocked, shot, riposte))


def aftermath(game: RulesContext, blow: Blow, defense: Defense, cell: Cell) -> None:
    """What happens to the weapons when a blow goes wrong."""
    if cell.counter and defense.item and not blow.weapon.missile:
        _counter(game, blow, defense.item, cell)
    if cell.attacker_fumbles:
        fumble(game, blow.attacker, blow.weapon)
    if cell.defender_fumbles:
        fumble(game, blow.defender, defense.item, parrying=True)


def _land(
    game: RulesContext, blow: Blow, defense: Defense, outcome: Outcome, cell: Cell, location: Location | None
) -> None:
    victim, item = blow.defender, defense.item
    if not cell.block and behind_cover(game, blow, location):
        return
    parts = blow_damage(game, blow, cell.hit, capped=cell.capped)
    force, arm = total(parts), None
    if cell.block and item:
        parts.append(Part(item.name, -_block(game, victim, item, cell, max(0, force), outcome)))
        if total(parts) <= 0:
            if game.events is not None:
                game.report(Reckoned(who(blow.attacker), "damage", tuple(parts), 0, "item damage"))
            knock_back(game, blow, cell.hit, force)
            return
        if cell.adjacent or (item.kind == "shield" and game.rules.combat.to_shield_arm):
            arm = victim.sheet.location.get(
                victim.sheet.arms[item.kind == "shield" or victim.gear.off_hand == item.item]
            )
        location = arm or location or locate(game, blow)
        if not arm and behind_cover(game, blow, location):
            return
    if not arm and (mount := in_the_way(game, blow, location)):
        game.tell(mount, "is in the way.", "mounted combat", to=PUBLIC)
        outcome.on_mount = True
        victim, location = mount, roll_location(game, blow.attacker, mount, purpose="mount location")
    if cell.hit != "critical" and not cell.pierces:
        parts = less(parts, armor(victim, location))
    if (victim.sheet.traits or victim.effects) and flaming(blow.attacker, blow.weapon):
        parts = against_heat(victim, parts)
    damage = _wound_with(game, blow.attacker, blow.weapon, victim, location, parts)
    if damage:
        _infect(game, victim, blow.weapon)
    if victim is blow.defender:
        outcome.location, outcome.damage = location.name if location else "", damage
        knock_back(game, blow, cell.hit, force)
    if game.rules.combat.impales_stick and damage and cell.hit != "normal" and not blow.conjured:
        stick(game, blow.attacker, blow.weapon, victim)


def _wound_with(
    game: RulesContext,
    striker: Creature,
    weapon: Weapon,
    victim: Creature,
    location: Location | None,
    parts: list[Part],
) -> int:
    severs = weapon.wounds == "slash"
    return wound(game, victim, location, parts, cause=weapon.name, by=striker, struck=True, severs=severs)


def _loss(wear: Wear | Literal[""], damage: int, left: int) -> int:
    over = max(0, damage - left)
    match wear:
        case "chip":
            return 1
        case "notch":
            return min(1, over)
        case "chip or break":
            return left if over else 1
        case "excess":
            return over
    return damage if wear == "soak" else 0


def _block(game: RulesContext, holder: Creature, item: Weapon, cell: Cell, damage: int, outcome: Outcome) -> int:
    """Wear the item, and return how much it stops."""
    rules, shield, left = game.rules, item.kind == "shield", item_hit_points(holder, item) or 0
    stops_all = unbreakable(holder, item) or (shield and rules.combat.shields_stop_all and cell.hit == "normal")
    if rules.combat.shields_wear or not shield:
        outcome.item_damage = wear_down(game, holder, item, _loss(cell.block, damage, left))
    return damage if stops_all else min(damage, left)


def _counter(game: RulesContext, blow: Blow, item: Weapon, cell: Cell) -> None:
    """A parry that meets a miss strikes the attacking weapon, or the limb if that is the weapon."""
    attacker, weapon = blow.attacker, blow.weapon
    limb = attacker.sheet.location.get(blow.limb or next(iter(working_limbs(attacker, weapon)), ""))
    left = None if weapon.kind == "natural" else item_hit_points(attacker, weapon)
    if limb is None and left is None:
        return
    if not item.damage and (usual := look_up(game.content.weapons, item.name)):
        # Its sheet prints no attack with it, but it strikes back as any of its kind would.
        item = replace(item, damage=parse(usual.damage), bonus=blow.defender.sheet.damage_bonus)
    parts = blow_damage(game, Blow(blow.defender, attacker, item), cell.counter_hit, purpose="parry damage")
    if left is None and total(parts) > 0:
        _wound_with(game, blow.defender, item, attacker, limb, less(parts, armor(attacker, limb)))
    elif left is None or not wear_down(game, attacker, weapon, _loss(cell.counter, total(parts), left)):
        game.tell(None, "That does no harm.", "parried miss", to=public(attacker, blow.defender))


def _infect(game: RulesContext, victim: Creature, weapon: Weapon) -> None:
    if (weapon.poison or weapon.venom) and not victim.dead:
        poison(game, victim, weapon.poison, weapon.venom)
    if weapon.disease and not victim.dead:
        expose(game, victim, weapon.disease)

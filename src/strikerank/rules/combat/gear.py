"""Weapons and shields: holding, readying, dropping and wearing them out."""

from typing import Literal

from strikerank.dice.expression import NO_DICE, Expression, parse
from strikerank.model.audience import PUBLIC
from strikerank.model.battlefield import WALLED_OFF, Battlefield
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, State
from strikerank.model.events import Worn
from strikerank.model.geometry import Point
from strikerank.model.parts import total
from strikerank.model.sheet import Sheet
from strikerank.model.weapon import Weapon
from strikerank.rules.body.health import health
from strikerank.rules.character import attributes
from strikerank.rules.combat.displacement import nearest_enemy
from strikerank.rules.context import RulesContext, who
from strikerank.rules.hooks import trait_that
from strikerank.rules.modifiers import additions, characteristic, modifiers

_FLIES = parse("1D3")


def item_hit_points(creature: Creature, weapon: Weapon) -> int | None:
    full = creature.sheet.weapon[weapon.item].hit_points
    return None if full is None else full - creature.gear.wear.get(weapon.item, 0)


def is_broken(creature: Creature, weapon: Weapon) -> bool:
    return (left := item_hit_points(creature, weapon)) is not None and left <= 0


def missiles_left(creature: Creature, weapon: Weapon) -> int | None:
    return None if weapon.ammo is None else weapon.ammo - creature.gear.shots.get(weapon.name, 0)


def held(creature: Creature, weapon: Weapon) -> bool:
    item = weapon.item
    return item == creature.gear.main_hand or item == creature.gear.off_hand


def one_handed(sheet: Sheet) -> str:
    """The disadvantage that leaves it no off hand, if any."""
    trait = trait_that(sheet, lambda each: each.one_handed)
    return trait.name if trait else ""


def quick_draw(creature: Creature, weapon: Weapon | None = None) -> str:
    """The trait that gets this weapon, or with none a potion, out in 1 strike rank."""
    trait = trait_that(creature.sheet, lambda each: each.draws_quickly(weapon))
    return trait.name if trait and not (weapon and weapon.item in creature.gear.dropped) else ""


def in_off_hand(creature: Creature, weapon: Weapon) -> bool:
    """Whether it is used at half skill for want of off-hand training (p16)."""
    return creature.gear.off_hand == weapon.item and weapon.kind != "shield" and not weapon.off_hand


def out_of_use(creature: Creature) -> tuple[str, ...]:
    """Locations that are too hurt to use, or pinned."""
    useless = health(creature).useless if creature.wounds else ()
    for effect in creature.effects:
        if "pinned" in effect.states:
            useless += (effect.location,)
    return useless


def working_limbs(creature: Creature, weapon: Weapon) -> list[str]:
    limbs = list(weapon.limbs)
    for lost in out_of_use(creature):
        if lost in limbs:
            limbs.remove(lost)
    return limbs


def unusable(creature: Creature, weapon: Weapon) -> str:
    """Why it could not be used even if it were in hand, or nothing."""
    if weapon.kind == "natural":
        lost = weapon.limbs and (useless := out_of_use(creature)) and set(weapon.limbs).issubset(useless)
        return f"{creature.name} has no limb left for the {weapon.name}." if lost else ""
    if not weapon.carried:
        return f"{creature.name} is not carrying the {weapon.name}."
    if creature.gear.wear and is_broken(creature, weapon):
        return f"{creature.name}’s {weapon.item} is broken."
    if creature.gear.shots and missiles_left(creature, weapon) == 0:
        return f"{creature.name} has no missiles left for the {weapon.name}."
    if creature.sheet.traits and (weapon.hands == 2 or weapon.kind == "shield") and (why := one_handed(creature.sheet)):
        return f"{creature.name} has no second hand for the {weapon.name} ({why})."
    if creature.wounds or creature.effects:
        main, off = working_hands(creature)
        if held(creature, weapon) and not (main if creature.gear.main_hand == weapon.item else off):
            return f"{creature.name} cannot move the arm that holds the {weapon.name}."
        if not (main and off if weapon.hands == 2 else off if weapon.kind == "shield" else main or off):
            return f"{creature.name} has no working arm for the {weapon.name}."
    return ""


def working_hands(creature: Creature) -> tuple[bool, bool]:
    useless = out_of_use(creature)
    main, off = creature.sheet.arms
    return main not in useless, off not in useless and not (creature.sheet.traits and one_handed(creature.sheet))


def empty_hands(creature: Creature) -> tuple[bool, bool]:
    """Whether its main hand and its off hand each work, and hold nothing."""
    gear, (main, off) = creature.gear, working_hands(creature)
    weapon = creature.sheet.weapon.get(gear.main_hand)
    return main and not gear.main_hand, off and not gear.off_hand and not (weapon and weapon.hands == 2)


def hands_full(creature: Creature) -> bool:
    """Whether what it holds leaves it no hand to grapple with."""
    return bool(creature.gear.main_hand or creature.gear.off_hand) and not any(empty_hands(creature))


def take_in_hand(creature: Creature, weapon: Weapon, *, off_hand: bool = False) -> None:
    """Put away whatever is in the way: no shield goes with a two-handed weapon or a bow (p14)."""
    item = weapon.item
    creature.gear.dropped = {name: place for name, place in creature.gear.dropped.items() if name != item}
    let_go(creature, item)
    if weapon.missile:
        creature.gear.reloading = None
    if weapon.hands == 2:
        creature.gear.main_hand, creature.gear.off_hand = item, ""
    elif off_hand or weapon.kind == "shield" or not working_hands(creature)[0] or _goes_beside(creature, weapon):
        creature.gear.off_hand = item
        if creature.gear.main_hand and creature.sheet.weapon[creature.gear.main_hand].hands == 2:
            creature.gear.main_hand = ""
    else:
        creature.gear.main_hand = item


def can_hold_beside(creature: Creature, weapon: Weapon) -> bool:
    """Whether the off hand could take it while the main hand keeps its weapon."""
    main = creature.sheet.weapon.get(creature.gear.main_hand)
    fits = main is not None and main.item != weapon.item and main.hands == weapon.hands == 1
    return fits and weapon.kind == "melee" and all(working_hands(creature))


def _goes_beside(creature: Creature, weapon: Weapon) -> bool:
    return weapon.off_hand and not creature.gear.off_hand and can_hold_beside(creature, weapon)


def let_go(creature: Creature, item: str) -> None:
    if creature.gear.main_hand == item:
        creature.gear.main_hand = ""
    if creature.gear.off_hand == item:
        creature.gear.off_hand = ""


def drop(creature: Creature, item: str, at: Point | None = None) -> None:
    """Let an item fall, at its feet unless a point is given."""
    let_go(creature, item)
    creature.gear.dropped = {**creature.gear.dropped, item: Battlefield.where(creature) if at is None else at}
    creature.gear.stuck = tuple(each for each in creature.gear.stuck if each != item)


def meters_to(game: RulesContext, creature: Creature, weapon: Weapon) -> int:
    """How far off it lies, round any wall, if it was dropped."""
    if (point := creature.gear.dropped.get(weapon.item)) is None:
        return 0
    field = game.field
    if field.in_sight(field.where(creature), point):
        return field.distance_to(creature, point)
    return field.way_to(creature, point) or WALLED_OFF


def whereabouts(creature: Creature, item: str) -> Literal["", "dropped", "stuck"]:
    """Nothing, if it is in hand or stowed."""
    return "" if item not in creature.gear.dropped else "stuck" if item in creature.gear.stuck else "dropped"


def free_a_hand(game: RulesContext, healer: Creature) -> None:
    """Where wounds hamper healing, someone with one good arm must empty its hand first."""
    item = healer.gear.main_hand or healer.gear.off_hand
    if (
        item
        and game.fighting
        and healer.body_rules
        and healer.body_rules.plain_wounds
        and not all(working_hands(healer))
    ):
        drop(healer, item)
        game.tell(healer, f"puts down the {item} to free a hand.", "disabled location", to=PUBLIC)


def fumble_away(game: RulesContext, creature: Creature, weapon: Weapon) -> None:
    """A fumbled attack or parry throws the item 1D3 meters (p14). Nobody can drop a claw."""
    if weapon.kind == "natural" or not held(creature, weapon):
        return
    meters = game.roll(creature, "fumble distance", _FLIES)
    behind = game.field.away(creature, nearest_enemy(game, creature), meters)
    drop(creature, weapon.item, game.field.as_far_as(game.field.where(creature), behind))
    game.tell(creature, f"loses hold of the {weapon.item}, which lands {meters} m away.", "fumble", to=PUBLIC)


def unbreakable(creature: Creature, weapon: Weapon) -> bool:
    return enchanted(creature, weapon, "unbreakable") is not None


def wear_down(game: RulesContext, creature: Creature, weapon: Weapon, points: int) -> int:
    """Take hit points off an item, which breaks at 0. Returns how many it lost."""
    left = item_hit_points(creature, weapon)
    if left is None or min(points, left) <= 0 or unbreakable(creature, weapon):
        return 0
    lost = min(points, left)
    creature.gear.wear = {**creature.gear.wear, weapon.item: creature.gear.wear.get(weapon.item, 0) + lost}
    if game.events is not None:
        game.report(Worn(who(creature), weapon.item, lost, left - lost))
    if lost == left:
        let_go(creature, weapon.item)
    return lost


def spend_missile(creature: Creature, weapon: Weapon, lands_at: Point) -> None:
    if weapon.same_as:
        drop(creature, weapon.item, lands_at)
    elif weapon.ammo is not None and missiles_left(creature, weapon):
        creature.gear.shots = {**creature.gear.shots, weapon.name: creature.gear.shots.get(weapon.name, 0) + 1}
        if weapon.kind == "thrown" and not missiles_left(creature, weapon):
            let_go(creature, weapon.item)


def damage_bonus(creature: Creature) -> Expression:
    printed = creature.sheet.damage_bonus
    steps = total(additions(creature, "bonus step"))
    if not steps and modifiers(creature.influences, ("STR", "SIZ")):
        of = creature.sheet.characteristics
        now = {name: characteristic(creature, name) or 0 for name in ("STR", "SIZ") if name in of}
        steps = attributes.bonus_step(of | now) - attributes.bonus_step(of)
    return attributes.stepped(printed, steps, attributes.bonus_at) if steps else printed


def enchanted(creature: Creature, weapon: Weapon, state: State) -> Effect | None:
    for effect in creature.effects:
        if state in effect.states and weapon.item in effect.weapons:
            return effect
    return None


def flaming(creature: Creature, weapon: Weapon) -> Expression | None:
    """The dice that a spell puts in place of the weapon's own."""
    for effect in creature.effects:
        if effect.dice and weapon.item in effect.weapons:
            return parse(effect.dice)
    return None


def damage_dice(creature: Creature, weapon: Weapon) -> Expression:
    own, bonus = damage_line(creature, weapon)
    return own + bonus


def damage_line(creature: Creature, weapon: Weapon, charger: Creature | None = None) -> tuple[Expression, Expression]:
    """The weapon's dice and the damage bonus, as things stand.

    A charge brings the mount's bonus (p16). From the ground only natural weapons keep theirs (p15).
    """
    own, bonus = weapon.damage, weapon.bonus
    if creature.effects or weapon.charge or creature.sheet.modified:
        own, now = flaming(creature, weapon) or own, damage_bonus(charger or creature)
        if enchanted(creature, weapon, "true weapon"):
            own = own.times(2)
        changed = charger or weapon.charge or now != creature.sheet.damage_bonus
        if changed and own and weapon.takes_bonus:
            bonus = weapon.share_of(now)
    if creature.prone and weapon.kind != "natural" and bonus.maximum:
        return own, NO_DICE
    return own, bonus

"""Where a blow that has hit lands, and how hard."""

from strikerank.dice.expression import Expression, parse
from strikerank.model.audience import public
from strikerank.model.body import Location, LocationKind
from strikerank.model.creature import Creature
from strikerank.model.events import Hit
from strikerank.model.parts import Part, total
from strikerank.model.weapon import Weapon
from strikerank.rules.body.damage import roll_among, roll_location
from strikerank.rules.body.health import severed
from strikerank.rules.combat.attack import attack_chance
from strikerank.rules.combat.blow import Blow, Check
from strikerank.rules.combat.gear import damage_line, flaming
from strikerank.rules.combat.ground import mount_of
from strikerank.rules.combat.mounts import location_dice
from strikerank.rules.context import RulesContext
from strikerank.rules.hooks import trait_that, traits_of
from strikerank.rules.modifiers import additions, exactly, modifiers, rounded

_ROLLED = "rolled"


def locate(game: RulesContext, blow: Blow, *, critical: bool = False) -> Location | None:
    defender = blow.defender
    location = defender.sheet.location.get(blow.aim) if blow.aim and blow.aim not in severed(defender) else None
    location = location or roll_location(
        game, blow.attacker, defender, missile=blow.weapon.missile, dice=location_dice(game, blow), aimed=True
    )
    if critical and location and location.kind in (hidden := _hidden(blow)):
        return _exposed(game, blow, hidden) or location
    return location


def _hidden(blow: Blow) -> set[LocationKind]:
    return {kind for effect in (*blow.situations, *blow.defender.effects) for kind in effect.hides}


def _exposed(game: RulesContext, blow: Blow, hidden: set[LocationKind]) -> Location | None:
    """A critical finds a way past cover (p15)."""
    sheet = blow.defender.sheet
    table = sheet.missile_table if blow.weapon.missile else sheet.melee_table
    rows = [row for row in table if sheet.location[row[2]].kind not in hidden]
    return roll_among(game, blow.attacker, blow.defender, rows, "exposed location")


def behind_cover(game: RulesContext, blow: Blow, location: Location | None) -> bool:
    if location and (blow.situations or blow.defender.effects) and location.kind in _hidden(blow):
        game.tell(
            None,
            f"Cover takes the blow meant for the {location.name.lower()}.",
            "cover",
            to=public(blow.attacker, blow.defender),
        )
        return True
    return False


def stray_target(game: RulesContext, blow: Blow, attack: Check) -> Creature | None:
    """A shot into melee that would have hit but for the crowd hits someone else in it (p15)."""
    if attack.roll > game.rules.bands(total(attack_chance(game, blow, in_crowd=False))).success:
        return None
    other = blow.crowd[game.roll(None, "who is hit", Expression([(1, len(blow.crowd))])) - 1]
    game.tell(
        blow.attacker,
        f"shoots at {blow.defender.name}, but {other.name} is in the way.",
        "shooting into melee",
        to=public(blow.defender, other),
    )
    return other


def blow_damage(
    game: RulesContext, blow: Blow, hit: Hit, *, capped: bool = False, purpose: str = "damage"
) -> list[Part]:
    """The edition says what a special or a critical does. Magic is added once."""
    striker, weapon = blow.attacker, blow.weapon
    own, bonus = damage_line(striker, weapon, mount_of(game, striker) if blow.charging else None)
    if blow.defender.sheet.spirit:
        # Only the magic on a weapon hurts a spirit (p19).
        own, bonus = flaming(striker, weapon) or Expression(), Expression()
    for trait in traits_of(blow.defender.sheet):
        hit = trait.hit_taken(game, blow.defender, weapon, hit)
    wounds = None if blow.conjured else weapon.wounds
    harm = game.rules.combat.harm(hit, own, bonus, wounds)
    parts = list(harm.fixed)
    if harm.dice is not None:
        name = _rolled_with(striker, weapon) if striker.sheet.traits else _ROLLED
        parts.insert(0, Part(name, game.roll(striker, purpose, harm.dice)))
    if capped and (over := total(parts) - total(game.rules.combat.harm("critical", own, bonus, wounds).fixed)) > 0:
        parts.append(Part("no worse than a critical", -over))
    if striker.effects or striker.sheet.modified:
        parts += _magic_damage(game, striker, weapon.item, total(parts), purpose)
    return parts


def _rolled_with(striker: Creature, weapon: Weapon) -> str:
    knack = trait_that(striker.sheet, lambda each: each.strengthens(weapon))
    return f"{_ROLLED} with {knack.name}" if knack else _ROLLED


def _magic_damage(game: RulesContext, striker: Creature, item: str, damage: int, purpose: str) -> list[Part]:
    """Effects multiply the blow's own damage, and then add to it."""
    found, parts = modifiers(striker.influences, ("damage",), item), []
    if not found:
        return []
    for effect, each in found:
        if each.times != 1:
            change = rounded(striker, damage * exactly(each.times)) - damage
            parts.append(effect.part(change))
            damage += change
    for effect, each in found:
        if each.dice:
            parts.append(effect.part(game.roll(striker, f"added {purpose}", parse(each.dice))))
    return parts + additions(striker, "damage", item)

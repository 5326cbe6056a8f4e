"""Which weapon a sensible fighter reaches for."""

from collections.abc import Iterable

from strikerank.fight.plan import SNATCH
from strikerank.model.creature import Creature
from strikerank.model.weapon import Weapon
from strikerank.rules.blow import Strike
from strikerank.rules.gear import damage_dice, held, unusable, working_hands, working_limbs
from strikerank.rules.play import Play


def _threat(creature: Creature, weapon: Weapon) -> float:
    dice = damage_dice(creature, weapon)
    sheet = creature.sheet
    return sheet.rating(sheet.skills[weapon.attack_skill]) * (dice.minimum + dice.maximum)


def best(creature: Creature, weapons: Iterable[Weapon]) -> Weapon | None:
    found = [each for each in weapons if each.strike_rank is not None and each.damage and not unusable(creature, each)]
    return found[0] if len(found) == 1 else max(found, key=lambda each: _threat(creature, each), default=None)


def weapon_at_hand(creature: Creature) -> Weapon | None:
    """What it can strike with this instant: its weapon, else its shield, claws or fists."""
    weapons = [each for each in creature.sheet.weapons if not each.missile and not each.tramples]
    armed = best(creature, (each for each in weapons if each.kind == "melee" and held(creature, each)))
    return armed or best(creature, (each for each in weapons if each.kind == "natural" or held(creature, each)))


def melee_weapon(creature: Creature) -> Weapon | None:
    """Keep what is in hand; else pick up or draw the best there is; else make do."""
    at_hand = weapon_at_hand(creature)
    if at_hand and (at_hand.kind == "melee" or (at_hand.kind == "natural" and not at_hand.innate)):
        return at_hand
    if at_hand and at_hand.kind == "shield" and not working_hands(creature)[0]:
        return at_hand
    return best(creature, (each for each in _to_hand(creature) if each.kind == "melee" and not each.innate)) or at_hand


def first_limb(actor: Creature, weapon: Weapon) -> str:
    return next(iter(working_limbs(actor, weapon)), "") if weapon.limbs else ""


def strikes_with(play: Play, actor: Creature, weapon: Weapon, target: Creature) -> list[Strike]:
    """What an attack with this weapon is made of, once the actor's powers have had their say."""
    strikes = [Strike(weapon, first_limb(actor, weapon))]
    for power, effect in play.powers_of(actor):
        strikes = power.strikes(play, actor, effect, target, strikes)
    return strikes


def spare_shield(creature: Creature, weapon: Weapon) -> Weapon | None:
    """A shield that it could take up beside this weapon."""
    if creature.off_hand or weapon.hands == 2 or not working_hands(creature)[0]:
        return None
    shields = (each for each in _to_hand(creature) if each.kind == "shield" and not unusable(creature, each))
    return next(shields, None)


def missile_weapon(creature: Creature, *, in_hand: bool) -> Weapon | None:
    weapons = (each for each in _to_hand(creature) if each.missile and not each.same_as)
    return best(creature, (each for each in weapons if held(creature, each) or not in_hand))


def _to_hand(creature: Creature) -> list[Weapon]:
    here = creature.position
    return [each for each in creature.sheet.weapons if abs(creature.dropped.get(each.item, here) - here) <= SNATCH]

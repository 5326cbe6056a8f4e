"""Wrestling (p15): take a hold, then immobilize or throw."""

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES
from strikerank.dice.expression import parse
from strikerank.model.audience import PUBLIC, public
from strikerank.model.body import LIMBS
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect, State
from strikerank.model.effect_data import Grappled
from strikerank.model.weapon import Weapon
from strikerank.rules.abilities import characteristic_roll
from strikerank.rules.body.damage import roll_location, strike
from strikerank.rules.checks import check, resist
from strikerank.rules.combat.attack import attack_chance
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.exchange import trade_rolls
from strikerank.rules.combat.fumbles import fumble
from strikerank.rules.combat.gear import drop, empty_hands, hands_full, working_hands, working_limbs
from strikerank.rules.combat.holds import grip, hold_on, release, victim_of
from strikerank.rules.context import RulesContext
from strikerank.rules.effects import attach
from strikerank.rules.modifiers import summed

_THROWN = parse("1D6")


def in_the_way(wrestler: Creature) -> str:
    """The item that it must drop to have a hand to grapple with, if any."""
    if not hands_full(wrestler):
        return ""
    gear = wrestler.gear
    return gear.main_hand if working_hands(wrestler)[0] else gear.off_hand or gear.main_hand


def let_go_if_hands_are_full(game: RulesContext, wrestler: Creature) -> None:
    victim = victim_of(game, wrestler) if hands_full(wrestler) else None
    if victim and (hold := hold_on(victim, wrestler)) and hold.is_a(Grappled):
        release(game, victim, wrestler)


def _holding_limb(wrestler: Creature, grapple: Weapon) -> str:
    limbs = working_limbs(wrestler, grapple)
    empty = (arm for arm, free in zip(wrestler.sheet.arms, empty_hands(wrestler), strict=True) if free and arm in limbs)
    return next(empty, next(iter(limbs), ""))


def take_hold(game: RulesContext, blow: Blow) -> None:
    """A parry offers up what it was made with. Only bare hands or a dodge keep the wrestler off."""
    wrestler, victim = blow.attacker, blow.defender
    if item := in_the_way(wrestler):
        drop(wrestler, item)
        game.tell(wrestler, f"drops the {item} to free a hand.", "grappling", to=PUBLIC)
    defense, outcome, cell = trade_rolls(game, blow)
    parried = defense.item if outcome.defense and outcome.defense.result in SUCCESSES else None
    if cell.attacker_fumbles:
        fumble(game, wrestler, blow.weapon)
    if cell.defender_fumbles:
        fumble(game, victim, defense.item, parrying=True)
    caught = outcome.attack.result in SUCCESSES and parried.kind != "natural" if parried else bool(cell.hit)
    if not caught:
        game.tell(wrestler, f"gets no hold on {victim.name}.", "grappling", to=public(victim))
        return
    shield = parried.name if parried and parried.kind == "shield" else ""
    if parried:
        place = victim.sheet.arms[victim.gear.off_hand == parried.name]
    else:
        location = roll_location(game, wrestler, victim)
        place = location.name if location else ""
    if earlier := victim_of(game, wrestler):
        release(game, earlier, wrestler)
    what = shield or place.lower() or "body"
    limb = _holding_limb(wrestler, blow.weapon)
    hold = Effect(f"Held by the {what}", states=("held",), data=Grappled(shield), location=place, limb=limb)
    attach(game, victim, hold.bound(wrestler.id, "near"))
    game.tell(wrestler, f"grabs {victim.name}’s {what}.", "grappling", to=public(victim))


def keeps_hold(game: RulesContext, wrestler: Creature, victim: Creature, grapple: Weapon) -> bool:
    """Every further move begins with another grapple roll, and failing it loses the hold."""
    if check(game, wrestler, "attack", attack_chance(game, Blow(wrestler, victim, grapple))).result in SUCCESSES:
        return True
    release(game, victim, wrestler)
    game.tell(wrestler, f"loses the hold on {victim.name}.", "grappling", to=public(victim))
    return False


def immobilize(game: RulesContext, wrestler: Creature, victim: Creature, grapple: Weapon) -> None:
    """A pinned limb is out of use. With the head or trunk pinned, the victim is helpless."""
    hold = hold_on(victim, wrestler)
    if hold is None or not keeps_hold(game, wrestler, victim, grapple):
        return
    if resist(game, wrestler, grip(wrestler), grip(victim), against=victim).result not in SUCCESSES:
        game.tell(wrestler, f"keeps hold of {victim.name}, but cannot pin anything.", "grappling", to=public(victim))
        return
    location = victim.sheet.location.get(hold.location)
    state: State = "pinned" if location and location.kind in LIMBS else "immobilized"
    pinned = replace(hold, name=f"{hold.location or 'Body'} pinned", states=("held", state))
    victim.effects = tuple(pinned if each is hold else each for each in victim.effects)
    game.tell(
        wrestler, f"immobilizes {victim.name}’s {hold.location.lower() or 'body'}.", "grappling", to=public(victim)
    )


def throw(
    game: RulesContext, wrestler: Creature, victim: Creature, grapple: Weapon, answer: Weapon | None = None
) -> None:
    """`answer` is the victim's own Grapple, if it is trying a throw as well. Two throws cancel."""
    throws = [(wrestler, victim)] if _heaves(game, wrestler, victim, grapple) else []
    if answer and _heaves(game, victim, wrestler, answer):
        throws.append((victim, wrestler))
    if len(throws) == 2:
        game.tell(
            None,
            f"{wrestler.name} and {victim.name} each undo the other’s throw.",
            "grappling",
            to=public(wrestler, victim),
        )
    elif throws:
        thrower, thrown = throws[0]
        release(game, thrown, thrower)
        release(game, thrower, thrown)
        thrown.prone = True
        game.tell(thrower, f"throws {thrown.name} to the ground.", "grappling", to=public(thrown))
        if not characteristic_roll(game, thrown, "DEX"):
            strike(game, thrower, thrown, _THROWN, cause="throw")


def _heaves(game: RulesContext, wrestler: Creature, victim: Creature, grapple: Weapon) -> bool:
    if not keeps_hold(game, wrestler, victim, grapple):
        return False
    force, weight = grip(wrestler, "DEX"), summed(victim, "SIZ", "DEX")
    if resist(game, wrestler, force, weight, against=victim).result in SUCCESSES:
        return True
    game.tell(wrestler, f"keeps hold of {victim.name}, but cannot make the throw.", "grappling", to=public(victim))
    return False

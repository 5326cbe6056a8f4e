"""Which few of a combatant's possible actions lead its menu."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from strikerank.features.ability import Ability
from strikerank.fight.action import Action, Offer, action_of
from strikerank.fight.actions.aid import Bind
from strikerank.fight.actions.belongings import Potion
from strikerank.fight.actions.drawing import Ready
from strikerank.fight.actions.fire import Douse
from strikerank.fight.actions.fleeing import Flee
from strikerank.fight.actions.footwork import Move, Retreat, Stand, Wait
from strikerank.fight.actions.melee import Attack
from strikerank.fight.actions.missiles import Shoot
from strikerank.fight.actions.riding import CalmMount, Dismount, Mount
from strikerank.fight.actions.spirits import SpiritCombat
from strikerank.fight.actions.wrestling import BreakFree, Immobilize, Throw
from strikerank.fight.context import FightContext
from strikerank.fight.preparation import in_effect, opening
from strikerank.fight.state import Intent
from strikerank.model.creature import Creature
from strikerank.model.parts import total
from strikerank.rules import shown
from strikerank.rules.body import first_aid
from strikerank.rules.body.health import fights_on, health
from strikerank.rules.combat.gear import held, is_broken, missiles_left, unusable, whereabouts
from strikerank.rules.combat.ground import engaged_foes
from strikerank.rules.magic.cures import cures, healing_potions
from strikerank.rules.magic.known import Known, known_spells
from strikerank.rules.magic.points import spendable
from strikerank.rules.magic.pools import points_for

MOST = 6
# Each is offered only while there is a reason for it.
_PRESSING = (Stand, BreakFree, Douse, CalmMount, Immobilize, Throw, SpiritCombat)


class Likely(NamedTuple):
    offer: Offer
    target: str = ""  # whom it is for, where that is not the usual target


def offer_for(intent: Intent, offers: list[Offer]) -> Offer | None:
    """The offer from which this intent could have been made."""

    def key(each: Intent) -> tuple[object, ...]:
        return each.action, each.item, each.second, each.cast and each.cast.spell

    alike = [each for each in offers if key(each.intent) == key(intent) and each.intent.target in ("", intent.target)]
    return min(alike, key=lambda each: (each.intent.meters < 0) != (intent.meters < 0), default=None)


def likely_orders(game: FightContext, creature: Creature, offers: list[Offer]) -> list[Likely]:
    """Its plan first, and then whatever its state most calls for."""
    chain = game.fight.intents.get(creature.id, ()) if game.fighting else ()
    found = {
        offer: _kept_target(game, creature, each) for each in reversed(chain) if (offer := offer_for(each, offers))
    }
    for offer, target in _candidates(game, creature, offers):
        aimed = replace(offer.intent, target=target or offer.intent.target)
        if not action_of(aimed.action).unable(game, creature, aimed):
            found.setdefault(offer, target)
    return [Likely(*each) for each in found.items()][:MOST]


def _kept_target(game: FightContext, creature: Creature, intent: Intent) -> str:
    """Its target, unless that is a foe who is out of the fight."""
    target = game.find(intent.target)
    return "" if target and target.side != creature.side and not fights_on(target) else intent.target


def _of(offers: list[Offer], *kinds: type[Action]) -> list[Offer]:
    ids = {kind.id for kind in kinds}
    return [each for each in offers if each.intent.action in ids]


def _candidates(game: FightContext, creature: Creature, offers: list[Offer]) -> Iterator[Likely]:
    engaged = bool(engaged_foes(game, creature))
    in_hand, spare = _weapons(game, creature, offers)
    drawing = _of(offers, Ready)
    lost = [each for each in drawing if whereabouts(creature, creature.sheet.weapon[each.intent.item].item)]
    powers = [
        each for each in offers if isinstance(action_of(each.intent.action), Ability) and "points" not in each.needs
    ]
    spell = _best_spell(game, creature, offers, engaged=engaged)
    yield from map(Likely, (*_of(offers, *_PRESSING), *in_hand))
    yield from _care(game, creature, offers, engaged=engaged)
    yield from map(Likely, (*lost, *powers, *spare[:3], *spell, *spare[3:]))
    yield from map(Likely, _of(offers, Wait))
    yield from map(Likely, _of(offers, Retreat) if engaged else _of(offers, Move))
    yield from map(Likely, _of(offers, Flee) if game.fighting else (*_of(offers, Mount, Dismount), *drawing))


def _weapons(game: FightContext, creature: Creature, offers: list[Offer]) -> tuple[list[Offer], list[Offer]]:
    """Attacks with what is in hand, and with what else it has, the best first. Fists count if there is nothing else."""
    lines = {each: creature.sheet.weapon[each.intent.item] for each in _of(offers, Attack, Shoot)}
    usable = {
        offer: weapon
        for offer, weapon in lines.items()
        if not offer.intent.second and weapon.kind != "shield"
        if not (is_broken(creature, weapon) or unusable(creature, weapon) or missiles_left(creature, weapon) == 0)
    }
    real = [offer for offer, weapon in usable.items() if not weapon.innate] or list(usable)
    real.sort(key=lambda each: -total(shown.weapon(game, creature, usable[each]).attack))
    in_hand = [each for each in real if held(creature, usable[each]) or usable[each].kind == "natural"]
    spare = [each for each in real if each not in in_hand]
    # One that shoots comes early, since no second blade is as much of a change.
    missile = _of(spare, Shoot)[:1]
    return in_hand, list(dict.fromkeys((*missile, *spare)))


def _care(game: FightContext, creature: Creature, offers: list[Offer], *, engaged: bool) -> Iterator[Likely]:
    """First Aid and healing for the friend who needs them most."""
    hurt = [each for each in game.friends_of(creature) if each.wounds and not each.dead]
    hurt = [each for each in hurt if health(each).useless or first_aid.needs_binding(each)]
    patient = min(hurt, key=lambda each: (not first_aid.open_vitals(each), each.hit_points or 0), default=None)
    if patient is None:
        return
    if not engaged and first_aid.needs_binding(patient) and not first_aid.refusal(creature, patient):
        yield from (Likely(each, patient.id) for each in _of(offers, Bind))
    spells = _castings(offers, [each for each in cures(game, creature) if _affords(game, creature, each)])
    drinks = {each.name for each in healing_potions(creature)}
    means = [*spells, *(each for each in _of(offers, Potion) if each.intent.item in drinks)]
    yield from (Likely(each, patient.id) for each in means[:1])


def _best_spell(game: FightContext, creature: Creature, offers: list[Offer], *, engaged: bool) -> list[Offer]:
    """Before melee, one that its sheet opens with. Otherwise spirit magic first, at a foe, and then the surest."""
    opens_with = [each.spell for each in opening(game, creature) if not engaged]
    useful = [
        each
        for each in known_spells(game, creature)
        if game.fighting and _affords(game, creature, each) and not in_effect(creature, each)
        if each.name in opens_with or each.spell.target == "foe" or each.spell.modifiers
    ]
    useful.sort(
        key=lambda each: (
            each.name not in opens_with,
            each.spell.magic == "rune",
            each.spell.target != "foe",
            -shown.spell_chance(game, creature, each),
        )
    )
    return _castings(offers, useful)[:1]


def _affords(game: FightContext, creature: Creature, known: Known) -> bool:
    """A caster who spends the last magic point falls unconscious."""
    cost = known.spell.cost
    return known.defined and (
        cost <= points_for(game.content, creature, known)
        if known.spell.magic == "rune"
        else cost < spendable(game, creature)
    )


def _castings(offers: list[Offer], spells: list[Known]) -> list[Offer]:
    by_spell = {each.intent.cast.spell: each for each in offers if each.intent.cast}
    return [by_spell[each.name] for each in spells if each.name in by_spell]

"""Parrying, dodging and sheltering behind a shield (p14): what is open to a defender, and what it costs."""

from math import inf

from msgspec import Struct
from msgspec.structs import replace

from strikerank.model.creature import Creature
from strikerank.model.effect_data import Grappled
from strikerank.model.events import DefenseKind
from strikerank.model.parts import Part, percent, total
from strikerank.model.weapon import INNATE, Weapon
from strikerank.rules.abilities import DODGE, can_dodge, parry_chance, skill_chance
from strikerank.rules.body.first_aid import break_off
from strikerank.rules.body.health import incapacity
from strikerank.rules.combat.attack import unaware
from strikerank.rules.combat.blow import Blow
from strikerank.rules.combat.gear import item_hit_points, unbreakable, unusable
from strikerank.rules.combat.ground import engaged_foes
from strikerank.rules.context import UNATTENDED, RulesContext

# A shield is cheaper to wear out than a sword, and a wild parry is likelier to drop the item than to help.
_SHIELD_PREFERENCE = 10
_NOT_WORTH_TRYING = 6
_LEAST_SHARE = 50


class Defense(Struct, gc=False):
    kind: DefenseKind
    item: Weapon | None = None
    chance: list[Part] = []
    refusal: str = ""
    shares: int = 1  # of a Dodge that is split among foes

    @property
    def key(self) -> str:
        return self.item.name if self.item else "split dodge" if self.shares > 1 else self.kind

    @property
    def label(self) -> str:
        if self.kind == "none":
            return "No defense"
        if self.kind == "cover":
            return f"Behind the {self.key}"
        split = f", split {self.shares} ways" if self.shares > 1 else ""
        return f"{self.key if self.item else DODGE} {percent(self.chance)}%{split}"


NO_DEFENSE = Defense("none")


def defenses(game: RulesContext, blow: Blow, *, forbidden: bool = True) -> list[Defense]:
    """Every defense that might be tried, each with the reason if it is `forbidden`. Those may be left out."""
    defender = blow.defender
    barred = _barred(game, blow)
    if barred and not forbidden:
        return [NO_DEFENSE]
    found = []
    for name in (defender.gear.off_hand, defender.gear.main_hand):
        if name:
            item = defender.sheet.weapon[name]
            if blow.weapon.missile and item.kind == "shield":
                found.append(Defense("cover", item, refusal=barred))
            elif not (why := barred or _cannot_parry(game, blow, item)) or forbidden:
                found.append(Defense("parry", item, _parry_chance(game, blow, item), why))
    if blow.weapon.group == "grapple":
        found += _bare_handed(game, blow, barred)
    why = barred or _cannot_dodge(game, blow)
    if game.rules.combat.dodge and (forbidden or not why or game.rules.combat.split_dodge):
        chance = skill_chance(game, defender, DODGE, seen=blow.attacker, also=blow.situations)
        found.append(Defense("dodge", None, chance, why))
        if game.rules.combat.split_dodge and (shares := total(chance) // _LEAST_SHARE) > 1:
            shares = max(2, min(shares, len(engaged_foes(game, defender))))
            found.append(_split_dodge(game, blow, chance, shares, barred))
    found.append(NO_DEFENSE)
    return found


def _bare_handed(game: RulesContext, blow: Blow, barred: str) -> list[Defense]:
    return [
        Defense("parry", each, _parry_chance(game, blow, each), barred or _cannot_parry(game, blow, each))
        for each in blow.defender.sheet.weapons
        if INNATE.get(each.key) == "arm"
    ]


def _split_dodge(game: RulesContext, blow: Blow, chance: list[Part], shares: int, barred: str) -> Defense:
    """A Dodge of 100 or more can be shared evenly among foes, at 50 or more each."""
    defender, whole = blow.defender, total(chance)
    spent = defender.guard.dodging or len({*defender.guard.split, blow.attacker.id}) > shares
    why = (
        f"{defender.name} has no more Dodge to share out this round."
        if spent
        else _cannot_dodge(game, blow, split=True)
    )
    return Defense(
        "dodge", None, [*chance, Part(f"split {shares} ways", whole // shares - whole)], barred or why, shares
    )


def choose_defense(game: RulesContext, blow: Blow, *, stray: bool = False) -> Defense:
    """The standing choice if it is open, else the likeliest to stop the blow. No roll is made against a `stray`."""
    defender, attended = blow.defender, game.decider is not UNATTENDED
    options, standing = defenses(game, blow, forbidden=attended), defender.settings.defense
    if stray:
        options = [each for each in options if each.kind in ("cover", "none")]
    usual, most = NO_DEFENSE, -inf
    for option in options:
        if not option.refusal:
            worth = inf if standing != "best" and option.key == standing else _worth(blow, option)
            if worth > most:
                usual, most = option, worth
    if game.rules.combat.split_dodge and usual.kind == "dodge" and not defender.guard.dodging:
        usual = _whole_or_split(game, defender, usual, options)
    if not attended:
        return usual
    ask = standing == "ask" and sum(not each.refusal for each in options) > 1
    return game.decider.choose(defender, "defense", options, usual, ask=ask)


def _whole_or_split(game: RulesContext, defender: Creature, whole: Defense, options: list[Defense]) -> Defense:
    """Whichever stops more blows from the foes still to be met, each unused parry meeting one of them."""
    allowed = [each for each in options if not each.refusal]
    parries = [total(each.chance) for each in allowed if each.kind == "parry"]
    foes = max(1, len(engaged_foes(game, defender)) - len(defender.guard.parries))

    def stops(dodge: Defense) -> int:
        chances = sorted(parries + [total(dodge.chance)] * dodge.shares, reverse=True)
        return sum(max(0, min(95, each)) for each in chances[:foes])

    return max([whole, *(each for each in allowed if each.shares > 1)], key=stops)


def commit(game: RulesContext, blow: Blow, defense: Defense) -> None:
    """Charge the defense to this round."""
    defender = blow.defender
    guard = defender.guard
    if defense.kind == "parry":
        defender.guard = replace(guard, parries=(*guard.parries, (defense.key, blow.rank)))
    elif defense.shares > 1:
        defender.guard = replace(guard, split=(*guard.split, blow.attacker.id))
    elif defense.kind == "dodge":
        defender.guard = replace(guard, dodging=blow.attacker.id)
    if defender.nursing and defense.kind in ("parry", "dodge"):
        break_off(game, defender)


def covered(creature: Creature, shield: Weapon) -> list[str]:
    """What a shield hides from missiles: its arm and, unless others were chosen, the chest and abdomen."""
    locations = creature.sheet.locations
    usual = [each.name for kind in ("chest", "abdomen") for each in locations if each.kind == kind]
    return [creature.sheet.arms[1], *list(dict.fromkeys([*creature.settings.shield_covers, *usual]))[: shield.covers]]


def _barred(game: RulesContext, blow: Blow) -> str:
    defender = blow.defender
    if why := incapacity(defender):
        return f"{defender.name} is {why}."
    affected = defender.effects or defender.sheet.states
    if affected and (effect := defender.state("no defense")):
        return f"{effect.name} leaves {defender.name} no thought of defense."
    if not blow.weapon.missile and (doing := game.absorbed(defender)):
        return f"{defender.name} is {doing}, and can do nothing else."
    if blow.parting:
        return "A blow at someone who turns to run cannot be parried or dodged."
    if defender.sheet.spirit or (affected and defender.state("immobilized")):
        return f"{defender.name} cannot {'defend against weapons' if defender.sheet.spirit else 'move'}."
    return f"{defender.name} does not see it coming." if unaware(blow) else ""


def _parry_chance(game: RulesContext, blow: Blow, item: Weapon) -> list[Part]:
    return parry_chance(game, blow.defender, item, seen=blow.attacker, also=blow.situations)


def _cannot_parry(game: RulesContext, blow: Blow, item: Weapon) -> str:
    guard = blow.defender.guard
    if blow.weapon.missile:
        return "Missiles cannot be parried; only a shield stops them."
    wrestling = item.kind == "natural" and blow.weapon.group == "grapple"
    if item.missile or (not wrestling and (item.kind == "natural" or item.hit_points is None)):
        return f"The {item.name} is no use for parrying."
    if (blow.defender.effects or blow.defender.sheet.states) and (why := _hindered(blow.defender, item)):
        return why
    if item.name in guard.committed:
        return f"Attacking with the {item.name} gave up its parry this round."
    if game.rules.combat.repeat_parry is None and item.name in dict(guard.parries):
        return f"The {item.name} has already parried this round."
    if (item.name, blow.rank) in guard.parries:
        return f"The {item.name} has already parried on this strike rank."
    return ""


def _hindered(defender: Creature, item: Weapon) -> str:
    if effect := defender.state("no parry"):
        return f"{effect.name} leaves {defender.name} no thought of parrying."
    if item.name == defender.gear.off_hand and (effect := defender.state("shield hand full")):
        return f"{defender.name}’s off hand is busy ({effect.name.lower()})."
    if any("held" in each.states and each.data_as(Grappled).shield == item.name for each in defender.effects):
        return f"Someone has hold of the {item.name}."
    return unusable(defender, item)


def _cannot_dodge(game: RulesContext, blow: Blow, *, split: bool = False) -> str:
    defender = blow.defender
    if defender.guard.split and not split:
        return f"{defender.name} has split the Dodge this round."
    if blow.weapon.missile:
        return "Missiles cannot be dodged."
    if hold := defender.state("held"):
        return f"{defender.name} cannot dodge while held ({hold.name.lower()})."
    if defender.guard.dodging not in ("", blow.attacker.id):
        return f"{defender.name} is already dodging another attacker this round."
    return "" if can_dodge(game, defender.sheet) else f"{defender.name} cannot dodge."


def _worth(blow: Blow, option: Defense) -> float:
    if option.kind == "none":
        return _NOT_WORTH_TRYING
    if option.kind == "cover":
        return 100
    chance: float = total(option.chance)
    if option.item and blow.weapon.group == "grapple":
        return chance if option.item.kind == "natural" else 0
    if option.item and chance > 0:
        usual_damage = blow.weapon.usual_damage
        stops = item_hit_points(blow.defender, option.item) or 0
        if stops < usual_damage and not unbreakable(blow.defender, option.item):
            chance *= stops / usual_damage
        chance += _SHIELD_PREFERENCE if option.item.kind == "shield" else 0
    return chance

"""What wounds do (p17). All of it is worked out from the wounds, so healing leaves nothing stale."""

from strikerank.model.body import LIMBS, Health, Location, Wound
from strikerank.model.body_rules import USUAL, BodyRules
from strikerank.model.creature import Assessment, Creature
from strikerank.model.effect_data import Burning, Engulfed, Suffocating
from strikerank.model.sheet import Sheet
from strikerank.model.world import MINUTE
from strikerank.rules.body.stamina import collapsed

_DIES_AFTER = {"head": 5 * MINUTE, "chest": 10 * MINUTE, "abdomen": 10 * MINUTE}


_UNHURT = Health()


def health(creature: Creature) -> Health:
    """It is asked for many times between two wounds, so the creature keeps the last answer."""
    if not creature.wounds:
        return _UNHURT
    inputs = (creature.wounds, creature.effects, creature.sheet, creature.revived, creature.body_rules)
    kept = creature.assessment
    if kept.inputs != inputs:
        kept = creature.assessment = Assessment(inputs, _work_out(creature))
    return kept.health


def _work_out(creature: Creature) -> Health:
    sheet, body_rules = creature.sheet, creature.body_rules or USUAL
    found = Health()
    by_location: dict[str, list[Wound]] = {}
    lost = 0
    for wound in creature.wounds:
        if wound.felt:
            lost += wound.damage
            by_location.setdefault(wound.location, []).append(wound)
    for name, wounds in by_location.items():
        if name:
            _assess(found, sheet.location[name], creature.full_hit_points_in(name), wounds, sheet.living, body_rules)
    for wound in creature.wounds if sheet.traits else ():
        if wound.unclotted:
            found.bleeding += () if wound.location in found.bleeding else (wound.location,)
            found.dies_at = found.dies_at or wound.at + max(_DIES_AFTER.values())
    if lost and (full := creature.full_hit_points) is not None:
        found.dying = lost >= full
        found.unconscious |= sheet.living and full - lost <= body_rules.faints_at
    found.crippled = found.lame and _disarmed(creature, found.useless) and not creature.state("needs no limbs")
    found.unconscious = found.dying or (found.unconscious and not creature.revived)
    if creature.revived and sheet.living and not found.unconscious:
        # Awake is not fit: a disabled head keeps it out of the fight until it is healed.
        found.winded |= _head_disabled(found, sheet)
    found.out = _put_out(found, sheet)
    return found


def _head_disabled(state: Health, sheet: Sheet) -> bool:
    return any(sheet.location[name].kind == "head" for name in state.useless)


def _put_out(state: Health, sheet: Sheet) -> str:
    if state.unconscious:
        return "unconscious"
    if state.stopped:
        return "incapacitated"
    if state.shock:
        return "in shock"
    if state.winded:
        return f"out of the fight with a wound to the {'head' if _head_disabled(state, sheet) else 'body'}"
    return "out of the fight with no limb left to use" if state.crippled else ""


def _disarmed(creature: Creature, useless: tuple[str, ...]) -> bool:
    """Fists count as natural weapons, so one good arm is enough to fight on."""
    natural, lost = creature.sheet.natural_weapons, set(useless)
    for weapon in natural:
        if not weapon.limbs or not lost.issuperset(weapon.limbs):
            return False
    return bool(natural)


def _assess(
    found: Health, location: Location, full: int, wounds: list[Wound], living: bool, body_rules: BodyRules
) -> None:
    damage, failed_at, ruined, raw = 0, None, False, False
    for wound in wounds:
        damage += wound.damage
        if wound.ruin and wound.lasting:
            ruined, raw = True, damage > 0  # later wounds to what has healed over do not bring the shock back
        if failed_at is None and damage >= full:
            failed_at = wound.at
    if failed_at is None and not ruined:
        return
    doubled = damage >= 2 * full
    found.useless += (location.name,)
    found.lame |= location.kind == "leg"
    if not living:
        return
    plain = body_rules.plain_wounds
    found.stopped |= doubled and plain
    if location.kind in LIMBS:
        found.shock |= raw or (doubled and not plain)
    elif failed_at is not None:
        found.lame |= location.kind == "abdomen" or (plain and location.kind == "chest")
        found.winded |= location.kind == "chest" or (plain and location.kind == "abdomen")
        found.unconscious |= location.kind == "head" or (doubled and not plain)
        if untended := [wound.at for wound in wounds if not wound.tended]:
            deadline = max(failed_at, untended[0]) + _DIES_AFTER[location.kind]
            found.dies_at = min(deadline, found.dies_at or deadline)
            found.bleeding += (location.name,) if doubled else ()


def being_harmed(creature: Creature) -> bool:
    """Whether some effect does it harm every round."""
    return any(effect.is_a(Burning, Suffocating, Engulfed) for effect in creature.effects)


def severed(creature: Creature) -> set[str]:
    """The locations that are no longer there to be hit."""
    return {wound.location for wound in creature.wounds if wound.ruin == "severed" and wound.felt}


def incapacity(creature: Creature) -> str:
    """Why it cannot fight, in words that follow 'is', or nothing if it can."""
    if creature.dead:
        return "dead"
    if creature.withdrawn:
        return "out of the fight"
    if (creature.magic.points_spent or creature.body_rules) and _spent(creature):
        return "unconscious"
    if (creature.effects or creature.sheet.states) and creature.in_any_state(("senseless", "mindless")):
        return "unconscious" if creature.state("senseless") else "in no state to fight"
    return health(creature).out if creature.wounds else ""


def _spent(creature: Creature) -> bool:
    """Whether it has no magic points left (p18), or has collapsed from exhaustion."""
    full = creature.sheet.magic_points
    if full is not None and creature.magic.points_spent >= (full or 1):
        return True
    return creature.body_rules is not None and collapsed(creature)


def senseless(creature: Creature) -> bool:
    """Unconscious from magic, exhaustion or want of magic points, and not from wounds."""
    if (creature.magic.points_spent or creature.body_rules) and _spent(creature):
        return True
    return creature.state("senseless") is not None


def fights_on(creature: Creature) -> bool:
    return not incapacity(creature)


def awake(creature: Creature) -> bool:
    return not creature.dead and not (creature.wounds and health(creature).unconscious) and not senseless(creature)


def can_act(creature: Creature) -> bool:
    """Whether it can at least try to heal itself."""
    return awake(creature) and not health(creature).stopped

"""Taking damage (p17): where it lands, what armor stops, and what follows."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.dice.expression import Expression
from strikerank.dice.source import D20, Call, Row
from strikerank.model.audience import PUBLIC, Audience
from strikerank.model.body import LIMBS, Location, Ruin, Wound
from strikerank.model.creature import Creature
from strikerank.model.events import Reckoned, Rolled, Told, Wounded
from strikerank.model.names import listed
from strikerank.model.parts import Part, total
from strikerank.rules.body import fatigue
from strikerank.rules.body.conditions import conditions
from strikerank.rules.body.health import awake, health, severed
from strikerank.rules.body.stamina import tires
from strikerank.rules.combat.gear import drop
from strikerank.rules.context import GM, RulesContext, who
from strikerank.rules.hooks import features_of, trait_that, traits_of
from strikerank.rules.magic.points import drain
from strikerank.rules.modifiers import additions


def roll_location(
    game: RulesContext,
    roller: Creature | None,
    target: Creature,
    *,
    missile: bool = False,
    dice: Expression = D20,
    purpose: str = "location",
    aimed: bool = False,
) -> Location | None:
    """None for a creature without hit locations."""
    table = target.sheet.missile_table if missile else target.sheet.melee_table
    if not table:
        return None
    rolled = game.dice.roll(Call((roller or GM).id, purpose, dice, None, table))
    name = _row_of(table, rolled.total)
    if game.events is not None:
        game.report(Rolled(who(roller), purpose, dice.text, rolled.faces, rolled.total, name))
    if target.wounds and name in severed(target):
        rows = [(max(low, dice.minimum), high, name) for low, high, name in table]
        return roll_among(game, roller, target, rows, "another location") or roll_among(
            game, roller, target, table, "another location"
        )
    if aimed and roller and roller.sheet.traits:
        for trait in traits_of(roller.sheet):
            name = trait.steer(game, roller, target, rolled.total, missile=missile) or name
    return target.sheet.location[name]


def _row_of(table: Sequence[Row], roll: int) -> str:
    for low, high, name in table:
        if low <= roll <= high:
            return name
    raise LookupError(roll)


def roll_among(
    game: RulesContext, roller: Creature | None, target: Creature, rows: Sequence[Row], purpose: str
) -> Location | None:
    """One die over the faces of these rows, less any severed limb's, which is the same as rerolling."""
    gone = severed(target)
    faces = [name for low, high, name in rows if name not in gone for _ in range(low, high + 1)]
    if not faces:
        return None
    return target.sheet.location[faces[game.roll(roller, purpose, Expression([(1, len(faces))])) - 1]]


def present(creature: Creature) -> list[Location]:
    """Its locations, but for those severed."""
    gone = severed(creature)
    return [each for each in creature.sheet.locations if each.name not in gone]


def armor(creature: Creature, location: Location | None, *, worn: bool = True) -> list[Part]:
    """Each layer of protection, as a positive number. Armor never wears out."""
    layers = [Part("armor", location.armor)] if worn and location and location.armor else []
    layers += additions(creature, "armor")
    for trait in traits_of(creature.sheet):
        layers += trait.armor(creature)
    return layers


def less(parts: Sequence[Part], layers: Sequence[Part]) -> list[Part]:
    """Damage after each layer has stopped what it can."""
    through, left = list(parts), total(parts)
    for layer in layers:
        if stopped := min(layer.amount, left if left > 0 else 0):
            through.append(layer.resized(-stopped))
            left -= stopped
    return through


def against_heat(creature: Creature, parts: list[Part]) -> list[Part]:
    """Heat or cold, after magic and any trait have stopped what they can. A trait lets the last point through."""
    parts = less(parts, additions(creature, "heat armor"))
    trait = trait_that(creature.sheet, lambda each: each.heat_armor)
    stopped = min(trait.heat_armor, total(parts) - 1) if trait else 0
    return [*parts, Part(trait.title, -stopped)] if trait and stopped > 0 else parts


def wound(
    game: RulesContext,
    creature: Creature,
    location: Location | None,
    parts: Sequence[Part],
    *,
    cause: str = "",
    by: Creature | None = None,
    struck: bool = False,
    severs: bool = True,
    limb_cap: bool = True,
    bled: bool = False,
) -> int:
    """Deal damage that has got past armor. Returns what came off the total.

    Players hear the cause only if they know the numbers of whoever it is dealt `by`. With none, it is the GM's doing.
    """
    damage = max(0, total(parts))
    if creature.sheet.spirit:
        game.report(Reckoned(who(creature), "damage", tuple(parts), damage, "spirit combat"))
        return drain(game, creature, damage)
    name = location.name if location else ""
    place = name
    ruin: Ruin = ""
    kept_as = cause
    before = _foreseen(creature) if damage and game.events is not None else None
    if location and damage:
        full = creature.full_hit_points_in(name)
        double = 2 * full
        limb = location.kind in LIMBS
        if damage >= 3 * full and not (creature.body_rules and creature.body_rules.plain_wounds):
            ruin = "fatal" if not limb else "severed" if severs else "maimed"
        if limb and limb_cap and damage > double:
            parts = [*parts, Part("more than a limb can take", double - damage)]
            damage = double
        if limb and limb_cap and creature.damage_in(name) >= double:
            place, kept_as = "", f"ruined {name.lower()}"
    if damage:
        _record(game, creature, place, damage, kept_as, ruin if place else "", bled=bled)
        if ruin and not place:
            _record(game, creature, name, 0, kept_as, ruin)
    if game.events is not None:
        named, owner = (cause, by.id if by else "") if cause or not parts else (parts[0].name, GM.id)
        game.report(Wounded(who(creature), name, tuple(parts), damage, creature.hit_points, named, owner, struck))
    if not game.simultaneous:
        feel_wounds(game, creature, before)
        return damage
    if damage and tires(creature) == "winds":
        _foretell_wind(game, creature, damage)
    if before:
        _tell_what_changed(game, before, _foreseen(creature))
    return damage


def _foretell_wind(game: RulesContext, creature: Creature, damage: int) -> None:
    """For the wound that has just been held back, so that its cost is in its own blow's entry."""
    later = _foreseen(creature)
    if not later.dead:
        points = fatigue.foretell(game, creature, damage, quietly=not (awake(creature) and awake(later)))
        newest = next(each for each in reversed(creature.wounds) if each.damage)
        creature.wounds = tuple(replace(each, wind=points) if each is newest else each for each in creature.wounds)


def strike(
    game: RulesContext,
    roller: Creature | None,
    target: Creature,
    damage: Expression | Sequence[Part],
    *,
    cause: str,
    missile: bool = False,
    armored: bool = True,
    limb_cap: bool = True,
    location: Location | None = None,
) -> int:
    """Blunt damage with no defense, to a rolled location unless one is given."""
    location = location or roll_location(game, roller, target, missile=missile)
    parts = [Part(cause, game.roll(roller, "damage", damage))] if isinstance(damage, Expression) else damage
    through = less(parts, armor(target, location)) if armored else parts
    return wound(game, target, location, through, cause=cause, by=roller, severs=False, limb_cap=limb_cap)


def _record(
    game: RulesContext, creature: Creature, location: str, damage: int, cause: str, ruin: Ruin, *, bled: bool = False
) -> None:
    last = 0
    for each in creature.wounds:
        if each.number > last:
            last = each.number
    creature.wounds += (Wound(last + 1, location, damage, game.world.clock, cause, ruin, bled=bled, felt=False),)


def feel_wounds(game: RulesContext, creature: Creature, told: Creature | None = None) -> None:
    """Let new wounds take effect, and say what they did.

    `told` is the creature as the log has it so far. Wounds that were held back by a tie are there already.
    """
    fresh = [each for each in creature.wounds if not each.felt]
    if not fresh:
        return
    if told is None and game.events is not None:
        told = _foreseen(creature)
    was_dead, was_awake = creature.dead, creature.body_rules is not None and awake(creature)
    _take_effect(creature)
    creature.rested, creature.hurt_at = 0, game.world.clock
    if creature.body_rules:
        state = health(creature)
        quietly = not was_awake or state.unconscious
        untold = sum(each.damage for each in fresh if each.wind is None)
        fatigue.wear_out(game, creature, untold, quietly=quietly, foretold=sum(each.wind or 0 for each in fresh))
        if state.unconscious or state.shock or state.stopped:
            fatigue.knock_out(creature)
    if creature.dead and not was_dead:
        spared(game, creature)
    give_way(creature)
    if told is not None:
        _tell_what_changed(game, told, creature)
    for feature, effect in features_of(creature):
        feature.wounded(game, creature, effect)


def _take_effect(creature: Creature) -> None:
    wounds, fatal, bled = [], False, 0
    for each in creature.wounds:
        if not each.felt:
            each, fatal = replace(each, felt=True, wind=None), fatal or each.ruin == "fatal"
        wounds.append(each)
        bled += each.bled
    creature.wounds = _merge_bleeding(wounds) if bled > 1 else tuple(wounds)
    creature.revived = False
    if fatal if creature.sheet.living else _destroyed(creature):
        creature.dead = True
    if creature.body_rules and creature.body_rules.plain_wounds and health(creature).dying:
        creature.dead = True


def _foreseen(creature: Creature) -> Creature:
    """A copy, as it will be once the wounds that are held back have taken effect."""
    later = creature.copy()
    if not all(each.felt for each in later.wounds):
        _take_effect(later)
        give_way(later)
    return later


def still_to_fall(creature: Creature) -> bool:
    """Whether wounds that are held back by a tie will change what it can do."""
    return not all(each.felt for each in creature.wounds) and conditions(_foreseen(creature)) != conditions(creature)


def _tell_what_changed(game: RulesContext, before: Creature, now: Creature) -> None:
    had = conditions(before)
    new = [each for each in conditions(now) if each not in had]
    # Of the dead and the dying, the lesser troubles go without saying.
    for condition in reversed(new[:1] if now.dead or health(now).dying else new):
        if condition.kind != "prone" or awake(now):
            game.report(Told(who(now), f"{condition.onset}.", condition.term, PUBLIC, condition.location))
    let_fall = [item for item in (before.gear.main_hand, before.gear.off_hand) if item and item in now.gear.dropped]
    if let_fall and awake(now):
        game.tell(now, f"drops the {listed(let_fall)}.", "disabled location", to=PUBLIC)


def give_way(creature: Creature) -> list[str]:
    """Fall if the body cannot stand, and drop what a useless arm holds. Returns the items dropped."""
    state = health(creature)
    creature.prone |= creature.dead or state.unconscious or state.lame
    if not state.useless:
        return []
    weapon_arm, shield_arm = creature.sheet.arms
    main, off = weapon_arm in state.useless, shield_arm in state.useless
    if creature.body_rules and creature.body_rules.plain_wounds:
        stunned = any(creature.sheet.location[name].kind == "head" for name in state.useless)
        main, off = main or stunned, off or stunned
    if not (main or off):
        return []
    two_handed = creature.gear.main_hand and creature.sheet.weapon[creature.gear.main_hand].hands == 2
    items = [creature.gear.main_hand] if main or (off and two_handed) else []
    items = [item for item in [*items, creature.gear.off_hand if off else ""] if item]
    for item in items:
        drop(creature, item)
    return items


def _destroyed(creature: Creature) -> bool:
    """What is not alive stops when its head or its total is gone, and at no other wound (p35)."""
    state = health(creature)
    return state.dying or any(creature.sheet.location[name].kind == "head" for name in state.useless)


def _merge_bleeding(wounds: list[Wound]) -> tuple[Wound, ...]:
    """Lost blood is one wound, however many rounds it took."""
    lost = [each for each in wounds if each.bled]
    merged = replace(lost[0], damage=sum(each.damage for each in lost))
    return (*(each for each in wounds if not each.bled), merged)


def spared(game: RulesContext, creature: Creature) -> bool:
    """It is about to die. Returns whether a trait has saved it."""
    return any(trait.spares(game, creature) for trait in traits_of(creature.sheet))


def die(game: RulesContext, creature: Creature, text: str, *, to: Audience = PUBLIC) -> None:
    if not creature.dead:
        creature.dead = creature.prone = True
        game.tell(creature, text, "death", to=to)

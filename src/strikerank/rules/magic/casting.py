"""Casting a spell (p18-21): whether it can be done, how long it takes, the roll, and the price."""

from bisect import bisect_right

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES, Result
from strikerank.model.audience import private
from strikerank.model.creature import Creature
from strikerank.model.names import counted, slug
from strikerank.model.parts import Part, total
from strikerank.model.spell import Cast, Spell
from strikerank.model.world import DAY, HOUR, MINUTE
from strikerank.rules.abilities import skill_chance
from strikerank.rules.character import inspiration, runes
from strikerank.rules.checks import check
from strikerank.rules.combat.gear import free_a_hand, held
from strikerank.rules.combat.ground import in_reach, intangible
from strikerank.rules.combat.room import passes_walls
from strikerank.rules.context import RulesContext
from strikerank.rules.editions import DEFAULT, EDITIONS, has_runes
from strikerank.rules.hooks import spell_feature, trait_that, traits_of
from strikerank.rules.magic import divine, pools, rites, wizardry
from strikerank.rules.magic.areas import spot_of, takes_a_spot
from strikerank.rules.magic.ceremony import ceremony
from strikerank.rules.magic.delivery import deliver, duration, out_of_this_world
from strikerank.rules.magic.known import Known, known_spells
from strikerank.rules.magic.magic import Magic
from strikerank.rules.magic.points import spend, spend_runes, spendable
from strikerank.rules.modifiers import HALF, apply_modifiers, characteristic

EXTENDED = {1: HOUR, 2: DAY, 3: 7 * DAY}
MEDITATION_ROUNDS = (1, 2, 5, 25, 50)  # +5 each
RITUAL_SECONDS = (30 * MINUTE, HOUR, 5 * HOUR, 10 * HOUR, DAY)  # +30, then +5 each
INVOCATION = Part("Rune magic", 1)
_SURE = 95
_UNKNOWN_EXTENSION = Known("Extension", Spell("Extension", "rune"))  # for when the GM allows it all the same


def prepare(game: RulesContext, caster: Creature, target: Creature | None, known: Known, cast: Cast) -> Magic:
    """The spell as it would go off now, with whatever the caster left unsaid filled in."""
    spell = known.spell
    target = caster if target is None or spell.target in ("self", "none") else target
    points = max(spell.cost, cast.points or known.usual_points) if spell.variable else spell.cost
    if not known.defined:
        points = known.most or 0  # for when the GM allows it all the same
    if not cast.item and spell.on_an_item:
        cast = replace(cast, item=next(iter(enchantable(target, spell)), ""))
    if cast.at and not takes_a_spot(spell):
        cast = replace(cast, at=None)
    magic = Magic(caster, target, spell, cast, points, known.element)
    magic.seconds = duration(game, magic)
    spell_feature(spell).prepare(game, magic)
    return magic


def extension_of(game: RulesContext, caster: Creature) -> Known | None:
    """The spell that it has for making another last."""
    return next((each for each in known_spells(game, caster) if spell_feature(each.spell).extends), None)


def enchantable(creature: Creature, spell: Spell) -> list[str]:
    """What the spell could go on, those in hand first."""
    found = filter(spell.suits, creature.sheet.weapons)
    return list(dict.fromkeys(each.item for each in sorted(found, key=lambda each: not held(creature, each))))


def refusal(game: RulesContext, magic: Magic, known: Known) -> str:
    """Why it cannot be cast, wherever the target stands."""
    caster, spell, cast = magic.caster, magic.spell, magic.cast
    if caster.link and not caster.link.role.casts:
        return f"A {caster.link.kind} casts nothing itself. Its owner can cast its spells."
    if not known.defined:
        return f"Nobody has said what {known.name} costs or does. Ask the GM to define it."
    if spell_feature(spell).extends:
        return f"{spell.name} is cast along with another spell. Choose that spell, and extend it."
    pool = pools.paying(game.content, caster, known, cast.cult)
    member = caster.sheet.cult_at(pool)
    if spell.magic == "rune" and not known.source:
        if member.rank == "lay":
            return f"{caster.name} is only a lay member. Rune magic is for initiates."
        if pool not in pools.granting(game.content, caster.sheet, known):
            return f"{caster.name} does not have {known.name} from {member.cult}."
    if spell.variable and known.most and magic.points > known.most:
        return f"{caster.name} knows {known.name} only up to {counted(known.most, 'point')}."
    if magic.magic_points > spendable(game, caster):
        return (
            f"That takes {counted(magic.magic_points, 'magic point')}, and {caster.name} has {spendable(game, caster)}."
        )
    if _bought(caster, known) and (why := wizardry.suspended(game, caster)):
        return why
    if _bought(caster, known) and (left := divine.points_left(game, caster, known)) < magic.points:
        return f"That takes {counted(magic.points, 'point')} of {known.name}, and {caster.name} has {left} left."
    if (cost := rune_cost(magic, known) + cast.extension) > (left := caster.rune_points_in(pool)):
        whose = f" from {member.cult}" if len(caster.sheet.cult_names) > 1 else ""
        return f"That takes {counted(cost, divine.point_name(caster.sheet))}, and {caster.name} has {left}{whose}."
    for invoked in filter(None, (known, extension_of(game, caster) if cast.extension else None)):
        if invoked.spell.magic == "rune" and runes.barred(
            caster, rune := best_rune(game, caster, invoked, member.cult)
        ):
            return f"{caster.name} is in turmoil, and cannot call on {rune}."
    if cast.augment and (why := inspiration.refusal(game, caster, cast.augment, caster, "casting")):
        return why
    if cast.extension and (magic.seconds is None or not extension_of(game, caster)):
        return f"{spell.name} is over at once." if magic.seconds is None else f"{caster.name} does not know Extension."
    if "magic points" in spell.needs and not cast.boost:
        return f"{spell.name} does nothing without magic points."
    return rites.unskilled(game, caster, spell) or misdirected(game, magic)


def misdirected(game: RulesContext, magic: Magic) -> str:
    """Why it can do nothing to this target, whoever pays for it."""
    target, spell, cast = magic.target, magic.spell, magic.cast
    if spell.affects:
        return ""
    if spell.on_an_item and cast.item not in enchantable(target, spell):
        return f"{target.name} has nothing to cast {spell.name} on."
    if spell.target == "spirit" and not (target.sheet.spirit or intangible(target) or target.sheet.nature.serves):
        return f"{target.name} is not a spirit."
    if out_of_this_world(magic):
        return f"{target.name} has taken no shape in this world, so spells cannot touch it."
    return spell_feature(spell).cannot_cast(game, magic)


def range_of(game: RulesContext, spell: Spell) -> int:
    return spell.range or game.rules.magic.spell_range[spell.magic]


def out_of_range(game: RulesContext, magic: Magic) -> str:
    caster, target, spell = magic.caster, magic.target, magic.spell
    if spell.touch:
        return "" if in_reach(game.field, caster, target) else f"{caster.name} cannot touch {target.name}."
    most = range_of(game, spell)
    field, spot, what = game.field, spot_of(game, magic), "That place" if magic.cast.at else target.name
    if not (field.in_sight(field.where(caster), spot) or passes_walls(caster)):
        return f"{what} is behind a wall from {caster.name}."
    meters = field.distance_to(caster, spot)
    return f"{what} is {meters} m away, and {spell.name} reaches {most} m." if meters > most else ""


def _bought(caster: Creature, known: Known) -> bool:
    return known.spell.magic == "rune" and not known.source and divine.one_use(caster)


def rune_cost(magic: Magic, known: Known) -> int:
    return magic.points if magic.spell.magic == "rune" and known.source != "traded" else 0


def own_ranks(game: RulesContext, magic: Magic) -> list[Part]:
    """The first magic point is free. Rune magic pays for magic points alone. Some rules allow neither."""
    strict = game.rules.magic.every_point_counts
    extra = max(0, magic.magic_points - (not strict))
    points = [Part(counted(magic.magic_points, "magic point"), extra)] if extra else []
    by_dex = strict or magic.spell.magic == "spirit"
    first = Part("DEX", magic.caster.sheet.dex_strike_rank) if by_dex else INVOCATION
    return [first, *points]


def lead_rounds(game: RulesContext, magic: Magic) -> list[Part]:
    """Whole rounds spent before the casting proper."""
    cast, seconds = magic.cast, game.rules.round_seconds
    unfocused = cast.unfocused and magic.spell.magic == "spirit"
    rounds = [
        Part("no focus", int(unfocused and not trait_that(magic.caster.sheet, lambda each: each.needs_no_focus))),
        Part("meditating", cast.meditation),
        Part(f"performing {cast.augment}", cast.performing if cast.augment else 0),
        Part("the rite", (cast.ritual + magic.spell.casting_seconds) // seconds),
    ]
    return [each for each in rounds if each.amount]


def best_rune(game: RulesContext, caster: Creature, known: Known, named: str = "") -> str:
    """One of the spell's Runes. For a common spell the cult's best, and for an elemental its element."""
    member = caster.sheet.cult_at(pools.paying(game.content, caster, known, named))
    cult = game.content.cult(member.cult)
    own = cult.runes if cult else tuple(caster.sheet.runes)
    choices = known.spell.runes or ((known.element,) if known.element in own else own) or ("Rune",)

    def worth(rune: str) -> tuple[bool, int]:
        return not runes.barred(caster, rune), total(_rune_chance(game, caster, rune))

    return max(choices, key=worth)


def _rune_chance(game: RulesContext, caster: Creature, rune: str) -> list[Part]:
    return apply_modifiers(
        caster, [Part(rune, runes.rune_rating(game.content, caster, rune), of=rune)], ("roll", "casting", rune)
    )


def _sure(game: RulesContext, caster: Creature, known: Known) -> bool:
    """Whether it is cast on 01-95, by the table's rules or because the caster's edition has no Rune to roll on."""
    kind = known.spell.magic
    no_rune = kind == "rune" and not has_runes(EDITIONS.get(caster.sheet.rules, DEFAULT))
    return no_rune or kind in game.rules.magic.sure_magic or _bought(caster, known)


def chance(game: RulesContext, caster: Creature, known: Known, cast: Cast) -> list[Part]:
    tags = ("roll", "casting", "healing" if spell_feature(known.spell).heals else "")
    if known.source == "traded":
        giver = next(each.chance for each in caster.magic.traded if slug(each.spell).startswith(slug(known.name)))
        parts = apply_modifiers(caster, [Part("the giver’s Rune", giver)], ("roll", "casting"))
    elif _sure(game, caster, known):
        parts = apply_modifiers(caster, [Part("casting", _SURE)], tags)
    elif known.spell.magic == "rune":
        parts = _rune_chance(game, caster, best_rune(game, caster, known, cast.cult))
    else:
        parts = apply_modifiers(caster, [Part("POW×5", 5 * (characteristic(caster, "POW") or 0))], tags)
    skill = rites.rite_skill(caster, known.spell)
    if skill and (over := total(parts) - total(skill_chance(game, caster, skill))) > 0:
        parts.append(Part(f"no better than {skill}", -over))
    if game.rules.magic.ceremony:
        return parts
    if steps := bisect_right(RITUAL_SECONDS, cast.ritual):
        return [*parts, Part("ritual", 25 + 5 * steps)]
    steps = bisect_right(MEDITATION_ROUNDS, cast.meditation)
    return [*parts, Part("meditation", 5 * steps)] if steps else parts


def cast_spell(game: RulesContext, magic: Magic, known: Known) -> bool:
    """Roll, pay and deliver. Returns whether the spell went off."""
    caster, cast = magic.caster, magic.cast
    if spell_feature(known.spell).heals:
        free_a_hand(game, caster)
    parts = chance(game, caster, known, cast)
    if game.rules.magic.ceremony:
        parts += ceremony(game, caster, known.spell, cast)
    if cast.augment:
        hurried = [("one round only", HALF)] if cast.performing == 1 else []
        helped = check(game, caster, cast.augment, skill_chance(game, caster, cast.augment, factors=hurried))
        parts.append(Part(f"{cast.augment} augment", inspiration.AUGMENTS[helped.result]))
    on = "" if magic.target is caster else f" on {magic.target.name}"
    result = check(game, caster, "casting", parts, about=f"of {magic.name}{on}").result
    if result in SUCCESSES:
        game.tell(
            caster,
            f"casts {magic.name}{on}.",
            f"{magic.spell.magic} magic",
            to=private(caster, naming=[magic.target], otherwise=f"casts a spell{on}."),
        )
    else:
        game.tell(
            caster,
            f"{'fumbles' if result == 'fumble' else 'fails to cast'} {magic.name}.",
            "casting",
            to=private(caster, otherwise="tries a spell, and nothing comes of it."),
        )
    magic.vigor = caster.magic_points
    pool = pools.paying(game.content, caster, known, cast.cult)
    _pay(game, magic, known, result, pool)
    if result not in SUCCESSES:
        return False
    caster.magic.has_cast += () if known.name in caster.magic.has_cast else (known.name,)
    for trait in traits_of(caster.sheet):
        trait.spell_cast(game, magic)
    if cast.extension and magic.seconds is not None:
        _extend(game, magic, pool)
    deliver(game, magic)
    return True


def _pay(game: RulesContext, magic: Magic, known: Known, result: Result, pool: int) -> None:
    """Failure is free, but for a boosted Rune spell's one point. A Rune critical is free; its fumble is not.

    Some rules charge for a failed spirit spell. A divine spell is used up when it works, and only then.
    """
    caster = magic.caster
    if result in SUCCESSES:
        spend(game, caster, magic.magic_points)
    elif magic.spell.magic == "rune" and magic.cast.boost:
        spend(game, caster, 1)
    elif magic.spell.magic == "spirit":
        spend(game, caster, min(magic.magic_points, game.rules.magic.failure_costs))
    bought = _bought(caster, known)
    if result in SUCCESSES if bought else result not in ("critical", "failure"):
        spend_runes(game, caster, rune_cost(magic, known), pool)
        if bought:
            divine.use_up(caster, known, magic.points)
        if (magic.spell.one_use or (bought and divine.never_regains(caster))) and (cost := rune_cost(magic, known)):
            divine.give_up(game, caster, known, cost, pool)
    if known.source == "traded" and result != "failure":
        used = next(each for each in caster.magic.traded if slug(each.spell).startswith(slug(known.name)))
        place = caster.magic.traded.index(used)
        caster.magic.traded = caster.magic.traded[:place] + caster.magic.traded[place + 1 :]


def _extend(game: RulesContext, magic: Magic, pool: int) -> None:
    """The cult that paid for the spell pays for this too."""
    caster, points = magic.caster, magic.cast.extension
    known = extension_of(game, caster) or _UNKNOWN_EXTENSION
    extension = Magic(caster, caster, known.spell, Cast(known.name, cult=caster.sheet.cult_at(pool).cult), points)
    result = check(game, caster, known.name, chance(game, caster, known, extension.cast)).result
    _pay(game, extension, known, result, pool)
    if result in SUCCESSES:
        magic.seconds = max(magic.seconds or 0, EXTENDED[points])
    game.tell(caster, "extends it." if result in SUCCESSES else "fails to extend it.", to=private(caster))

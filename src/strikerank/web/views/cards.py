"""A combatant's card."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from strikerank.fight.context import FightContext
from strikerank.fight.opening import has_lapsed
from strikerank.fight.orders import describe
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect
from strikerank.model.effect_data import Disease, Poisoned
from strikerank.model.grade import GRADES
from strikerank.model.names import counted, listed, slug
from strikerank.model.parts import explain, total
from strikerank.model.weapon import Weapon
from strikerank.rules import shown
from strikerank.rules.body import diseases
from strikerank.rules.body.conditions import conditions
from strikerank.rules.body.health import fights_on
from strikerank.rules.body.stamina import fatigue_points, tires, winds
from strikerank.rules.combat.gear import held, is_broken, missiles_left, whereabouts
from strikerank.rules.combat.ground import engaged_foes
from strikerank.rules.companions import bodiless, owner_of, sharing
from strikerank.rules.editions.glossary import glossary
from strikerank.rules.hooks import feature_of
from strikerank.rules.magic.divine import one_use
from strikerank.rules.magic.points import spendable
from strikerank.web.views.avatar import Avatar, avatar_of
from strikerank.web.views.diagram import Diagram, diagram

_ALWAYS_FITS = 16  # characters of a name
_NEVER_FITS = 25
_TITLES = {
    *("the", "sir", "dame", "lord", "lady", "king", "queen", "prince", "princess", "chief", "captain"),
    *("mother", "father", "sister", "brother"),
}
_MARK, _LONGEST_MARK = 4, 8  # characters of the word that tells namesakes apart
_ROOMY, _ROW = 5, 8  # cards on a side: at full size, and in one row


class Badge(Struct):
    text: str
    term: str = ""
    note: str = ""
    grave: bool = False
    rule: str = ""  # what its term means
    affliction: bool = False  # a disease or a poison, which the sheet shows too


class Arm(Struct):
    name: str
    skill: int
    left: str
    why: str
    spent: bool  # what is left of it is worth the room, even on a small card
    parry: int | None = None  # where it differs from the attack
    broken: bool = False


class Card(Struct):
    id: str
    name: str
    short: str
    number: str
    hit_points: int | None
    full: int | None
    diagram: Diagram | None
    arms: list[Arm]
    badges: list[Badge]
    place: str
    down: bool
    real_dice: bool
    magic_points: int | None
    stored: int
    rune_points: int | None
    one_use: bool  # they are points of divine spells, and not a pool
    caster: bool
    glyph: str  # stands in for the diagram of something with no locations
    hidden: bool
    avatar: Avatar
    phone: str = ""  # "connected" or "away", if a player has it
    role: str = ""  # "up" or "target", in the step at hand
    more_badges: str = ""  # the names of those that a small card has no room for
    more_count: int = 0


def short_name(name: str, among: Collection[Creature] = ()) -> str:
    """A name for where room is tight. It differs from the short name of anyone else who is in sight."""
    stem, number = name_and_number(name)
    others = frozenset(each.name for each in among if not each.settings.hidden)
    adventurer = any(each.enrolled and each.name == name for each in among)
    # The first of a kind to be seen has no number, and those who follow must read as the same kind.
    numbered = bool(number) and stem not in others
    return f"{_short_stem(stem, numbered, adventurer, others)} {number}".rstrip()


def card_name(creature: Creature, among: Sequence[Creature]) -> tuple[str, str]:
    """The part that a narrow card may cut, and the part that it never does: a number, or what tells namesakes apart."""
    stem, number = name_and_number(short_name(creature.name, among))
    if number or not creature.enrolled:
        return stem, number
    first, *rest = _words(creature.name)
    others = (_words(each.name) for each in among if each is not creature and not each.settings.hidden)
    rivals = {word for words in others if words[0] == first for word in words}
    own = [word for word in rest if word not in rivals]
    if not rivals or not own:
        return stem, number
    word = next((each for each in own if not each.islower()), own[0])  # not "of" or "the"
    starts = (word[:length] for length in range(_MARK, len(word) - 1))
    start = next((each for each in starts if not any(rival.startswith(each) for rival in rivals)), "")
    return first, f"{start}." if start else word[:_LONGEST_MARK]


def _words(name: str) -> list[str]:
    return _with_its_title(re.findall(r"[^\s,()]+", name)) or [name]


def _with_its_title(words: list[str]) -> list[str]:
    """A first word such as Sir names nobody, so it counts as one with the next."""
    titled = len(words) > 1 and words[0].casefold() in _TITLES
    return [" ".join(words[:2]), *words[2:]] if titled else words


def name_and_number(name: str) -> tuple[str, str]:
    """Splits "Wolf 3", so that a tight fit can cut the name and never the number."""
    stem, _, last = name.rpartition(" ")
    return (stem, last) if stem and last.isdecimal() else (name, "")


@lru_cache(maxsize=1024)
def _short_stem(stem: str, numbered: bool, adventurer: bool, others: frozenset[str]) -> str:
    """Rock Lizard 3 is Lizard 3, a Large Earth Elemental an Earth Elemental, and Harvar the Grim just Harvar."""
    if not numbered and len(stem) <= _ALWAYS_FITS:
        return stem
    kin = r"| \S+['’]s (?i:son|daughter)\b| (?i:son|daughter) of "
    words = re.split(r", | (?i:the|of) | \(" + kin, stem)[0].split() or [stem]
    if len(words) > 2 and words[0].casefold() == "the":
        words = words[1:]
    titled = not numbered and _with_its_title(words) != words
    words = _with_its_title(words) if titled else words
    kept = 1 if numbered or titled else 2
    rivals = {name_and_number(each)[0] for each in others} - {stem}
    last, first = " ".join(words[-kept:]), " ".join(words[:kept])
    # A kind of creature is known by its last words, but a person by their first.
    if adventurer or titled or len(last) > _ALWAYS_FITS:
        choices = (first, words[0]) if len(first) <= _ALWAYS_FITS else (words[0], first)
    else:
        choices = (last, first)
    if short := next((each for each in choices if not any(f" {each} " in f" {rival} " for rival in rivals)), ""):
        return short
    # A tight fit cuts off a name's end, so two that begin alike each bring forward a word of their own.
    alike = len(stem) >= _NEVER_FITS or any(rival[:_ALWAYS_FITS] == stem[:_ALWAYS_FITS] for rival in rivals)
    own = [word for word in _words(stem)[1:] if not any(word in _words(rival) for rival in rivals)]
    own = [word for word in own if not word.islower()] or own
    return f"{words[0]} {own[-1]}" if alike and own else stem


def table_cards(game: FightContext) -> dict[str, Card]:
    """Everyone's card, by id. The more there are on a side, the less each shows."""
    sizes = Counter(each.side for each in game.combatants)
    terms = glossary(game.content.terms, game.rules.options)
    most = max(sizes.values(), default=0)
    cards = {each.id: card(game, each, small=most > _ROW or sizes[each.side] > _ROOMY) for each in game.combatants}
    for each in cards.values():
        for badge in each.badges:
            term = terms.get(slug(badge.term))
            badge.rule = term.text if term else ""
        if most > _ROW:
            each.badges.sort(key=lambda badge: not badge.grave)
            room = 1 if each.hidden or any(arm.broken for arm in each.arms) else 2  # either takes a line
            each.badges, rest = each.badges[:room], each.badges[room:]
            each.more_badges, each.more_count = listed(badge.text for badge in rest), len(rest)
    return cards


def card(game: FightContext, creature: Creature, *, small: bool = False) -> Card:
    sheet = creature.sheet
    roster = (each for each in game.world.creatures.values() if each.enrolled and creature.enrolled)
    stem, number = card_name(creature, [*game.combatants, *roster])
    wielded = [each for each in sheet.weapons if held(creature, each) and not each.same_as]
    natural = [each for each in sheet.weapons if each.kind == "natural" and not each.innate]
    # What breaks is let go of, and would otherwise just vanish from the card.
    broken = [each for each in sheet.weapons if each.carried and not each.same_as and is_broken(creature, each)]
    broken.sort(key=lambda each: each.kind != "shield")
    arms = {each.name: each for each in (*wielded, *natural, *broken)}.values()
    return Card(
        id=creature.id,
        name=creature.name,
        short=stem,
        number=number,
        hit_points=creature.magic_points if sheet.spirit else creature.hit_points,
        full=sheet.magic_points if sheet.spirit else creature.full_hit_points,
        diagram=diagram(creature, small=small),
        arms=[_arm(game, creature, each) for each in arms if not creature.dead],
        badges=badges(game, creature),
        place=_place(game, creature),
        down=not fights_on(creature),
        real_dice=creature.settings.real_dice,
        hidden=creature.settings.hidden,
        avatar=avatar_of(creature),
        magic_points=creature.magic_points,
        stored=spendable(game, creature) - (creature.magic_points or 0),
        rune_points=creature.rune_points if sheet.rune_points else None,
        one_use=one_use(creature),
        caster=bool(
            sheet.spirit_magic
            or sheet.rune_magic
            or creature.magic.points_spent
            or _has_powers(creature)
            or sharing(game.world, creature)
        ),
        glyph=next(iter(sheet.nature.kinds[-1:]), ""),
    )


def _arm(game: FightContext, creature: Creature, weapon: Weapon) -> Arm:
    figures, missiles = shown.weapon(game, creature, weapon), missiles_left(creature, weapon)
    points = figures.hit_points
    left = f"×{missiles}" if missiles is not None else "" if points is None else f"{points} hp"
    if is_broken(creature, weapon):
        return Arm(weapon.name, 0, "broken", "", spent=True, broken=True)
    spent = missiles is not None or bool(creature.gear.wear.get(weapon.item))
    attack, parry = figures.attack, figures.parry
    if parry and weapon.kind == "shield":
        return Arm(weapon.name, total(parry), left, explain(parry), spent)
    if parry and figures.parry_differs:
        why = f"Attack: {explain(attack)}. Parry: {explain(parry)}"
        return Arm(weapon.name, total(attack), left, why, spent, total(parry))
    return Arm(weapon.name, total(attack), left, explain(attack), spent)


def badges(game: FightContext, creature: Creature) -> list[Badge]:
    """Its conditions and effects. A disabled location shows on the diagram, and has no badge."""
    states = [each for each in conditions(creature) if each.kind != "disabled"]
    if creature.dead or creature.withdrawn:
        return [Badge(each.name, each.term, grave=True) for each in states if each.kind in ("dead", "withdrawn")]
    if any(each.kind == "unconscious" for each in states):
        states = [each for each in states if each.kind not in ("prone", "unfit", "shock")]
    found = [Badge(each.name, each.term, grave=each.kind != "prone") for each in states]
    if creature.link and (owner := owner_of(game.world, creature)):
        found.append(Badge(f"{short_name(owner.name, game.combatants)}’s {creature.link.kind}", "companions"))
    if any(not each.felt for each in creature.wounds):
        found.append(Badge("still strikes back", "simultaneous blows"))
    if creature.side == "party" or fights_on(creature):
        found += _weariness(creature)
    if grade := GRADES.get(creature.sheet.career.grade):
        found.append(Badge(grade.name, note=grade.note))
    if creature.nursing:
        found.append(Badge(f"First Aid {creature.nursing.rounds}/5", "First Aid"))
    found += [Badge(f"{item} {whereabouts(creature, item)}", "readying") for item in creature.gear.dropped]
    for effect in creature.effects:
        if effect.is_a(Disease, Poisoned):
            found.append(affliction_badge(game, creature, effect))
            continue
        untimed = effect.ends is None or "situational" in effect.states
        left = "" if untimed or effect.ends is None else f" · {time_left(game, effect.ends)}"
        changes = listed(
            f"{each.add:+} {each.to}" if each.add else f"{each.to} ×{each.times:g}" for each in effect.modifiers
        )
        note = f"{effect.note or changes}{f' (p. {effect.page})' if effect.page else ''}"
        found.append(Badge(f"{effect.name}{left}", note=note))
    if creature.magic.casting:
        found.append(Badge(f"casting {creature.magic.casting.cast.spell}", "casting"))
    if (order := game.fight.orders.get(creature.id)) and fights_on(creature) and not has_lapsed(game, order):
        found.append(Badge(describe(game, order), "standing orders"))
    return found


def affliction_badge(game: FightContext, creature: Creature, effect: Effect) -> Badge:
    """A disease with its next roll, or a poison that has yet to act."""
    if effect.is_a(Poisoned):
        text = f"{effect.name} · in {time_left(game, effect.data_as(Poisoned).due)}"
        return Badge(text, note="A poison that has yet to act.", grave=True, affliction=True)
    ill = diseases.illness(game.content, effect)
    cure = f" A cure ends it in {time_left(game, effect.ends)}." if effect.ends is not None else ""
    if ill.entry is None:
        return Badge(
            f"{effect.name} · not defined", note=f"It does nothing until the GM defines it.{cure}", affliction=True
        )
    due = ill.due(game.world.clock)
    roll = "" if due is None else f" · {'roll' if ill.entry.recover else 'worse'} in {time_left(game, due)}"
    meanwhile = f" Meanwhile: {ill.entry.condition}." if ill.entry.condition else ""
    note = f"{ill.severity.capitalize()}: it {diseases.course_of(ill.entry, ill.severity)}.{meanwhile}{cure}"
    return Badge(f"{effect.name}{roll}", note=note, grave=diseases.could_kill(creature, ill), affliction=True)


def _weariness(creature: Creature) -> list[Badge]:
    strain, kind = creature.strain, tires(creature)
    if kind == "points":
        left = fatigue_points(creature)
        return [Badge(f"fatigue {left}".replace("-", "−"), "fatigue", grave=left < 0)]
    if not kind:
        return []
    first, second = winds(creature)
    penalty = f" (−{5 * strain.second_wind}%)" if strain.second_wind else ""
    text = f"wind {first - strain.first_wind} · {second - strain.second_wind}{penalty}"
    wind = Badge(text, "two winds", "First Wind and Second Wind left", grave=bool(penalty))
    return [wind, Badge(f"CON −{strain.con}", "two winds", grave=True)] if strain.con else [wind]


def time_left(game: FightContext, ends: int) -> str:
    """How long until `ends`. In a fight it counts from the round's start, since phones are told no finer time."""
    seconds = ends - (game.fight.began if game.fight.phase == "acting" else game.world.clock)
    for unit, length, least in (("day", 86400, 2), ("hour", 3600, 2), ("minute", 60, 30)):
        if seconds >= least * length:
            return counted(-(-seconds // length), unit)
    return counted(max(1, seconds // game.rules.round_seconds), "rd")


def _place(game: FightContext, creature: Creature) -> str:
    if not fights_on(creature) or game.fight.phase == "over" or bodiless(creature):
        return ""
    if foes := engaged_foes(game, creature):
        names = sorted(
            (name_and_number(short_name(foe.name, game.combatants)) for foe in foes),
            key=lambda name: (name[0], len(name[1]), name[1]),
        )
        kinds = groupby(names, key=lambda name: name[0])
        return "vs " + "; ".join(f"{stem} {', '.join(number for _, number in alike)}".rstrip() for stem, alike in kinds)
    nearest = game.nearest_foe(creature)
    meters = game.field.distance(creature, nearest) if nearest else 0
    return "" if nearest is None else f"{meters} m from a foe" if meters > 1 else "not engaged"


def _has_powers(creature: Creature) -> bool:
    """Whether it has abilities that cost magic points."""
    return not creature.sheet.spirit and any(feature_of(each).costs_magic for each in creature.sheet.abilities)

"""A spell in words, made from its figures."""

from strikerank.model.effect import Modifier, State
from strikerank.model.names import counted, listed
from strikerank.model.sheet import CATEGORIES
from strikerank.model.spell import Spell
from strikerank.model.world import DAY, HOUR, MINUTE
from strikerank.rules.hooks import spell_feature
from strikerank.rules.magic.areas import grows, radius_of
from strikerank.rules.modifiers import FIGURES

ROUND = 12  # seconds
UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "round": ROUND, "second": 1}
STATES: dict[State, str] = {
    "senseless": "falls senseless",
    "befuddled": "is befuddled",
    "demoralized": "is demoralized",
    "berserk": "turns on whoever is nearest",
    "calm": "is proof against magic on its feelings",
    "mindless": "loses its mind",
    "immobilized": "cannot move",
    "no parry": "cannot parry",
    "no defense": "cannot defend",
    "unseen": "is unseen in darkness or shadow",
    "light": "gives light",
    "flying": "flies",
    "true weapon": "rolls the weapon’s own damage twice",
    "sure shot": "cannot miss with its next shot",
    "unbreakable": "has an item that stops all damage and takes none",
    "multispell": "casts two spirit spells at once",
    "visible": "takes a shape in this world",
    "emotion": "is under magic on its feelings",
}
_UNSAID: tuple[State, ...] = ("emotion", "mist")
_CHANGED: dict[str, str] = {
    "roll": "to every roll",
    "skill": "to skills",
    "attack": "to attack",
    "parry": "to parry",
    "casting": "to cast spells",
    "resistance": "to resistance rolls",
    "attacked": "to attacks on it",
    "attacked by chaos": "to attacks on it by creatures of Chaos",
    "shot at": "to shots at it",
    "move": "Move",
    "location hit points": "hit points in each location",
    "missiles": "magical missile",
    "bonus step": "step of damage bonus",
    "spirit step": "step of spirit damage",
    **{str(name): f"to {name} skills" for name in CATEGORIES},
}
_WHOM = {"self": "the caster", "friend": "a friend", "foe": "a foe", "any": "anyone", "spirit": "a spirit"}
_IN_THE_AREA = {"all": "everyone but the caster", "friends": "each friend", "foes": "each foe"}
_ONLY = {"living": "the living", "undead": "the undead", "spirit": "spirits", "elemental": "elementals"}
_DAMAGE_TO = {"location": "a rolled location", "total": "total hit points", "magic points": "magic points"}
_ARMOR = {
    "none": ", through any armor",
    "all": ", less armor",
    "weakest": ", less its weakest armor",
    "magical": ", less magical armor only",
}


def in_units(seconds: int) -> tuple[int, str]:
    """So many of the largest unit that divides them."""
    return next((seconds // size, unit) for unit, size in UNITS.items() if seconds % size == 0)


def amount(modifier: Modifier) -> str:
    """As people write it: +5, ×2 or +1D4."""
    dice = modifier.dice and f"+{modifier.dice}"
    added = f"{modifier.add:+}".replace("-", "−") if modifier.add else ""
    return " ".join(filter(None, (f"×{modifier.times:g}" if modifier.times != 1 else "", added, dice)))


def _change(modifier: Modifier) -> str:
    to = modifier.to
    return f"{amount(modifier)} {_CHANGED.get(to) or (to if to in FIGURES or to.isupper() else f'to {to}')}"


def _each(spell: Spell) -> str:
    if spell.per_magic_point:
        return " for each magic point"
    return "" if not spell.variable else " for each point" if spell.cost <= 1 else ", and again for each further point"


def _damage(spell: Spell, dice: str, to: str) -> str:
    armor = "" if to == "magic points" else _ARMOR[spell.damage_armor]
    return f"takes {dice} damage{_each(spell)} to {_DAMAGE_TO[to]}{armor}"


def _healing(spell: Spell) -> str:
    if not (spell.dice or spell.needs):
        return "is healed of every wound"
    if "magic points" in spell.needs and not spell.dice:
        return "is healed of a hit point for each magic point"
    return f"is healed of {spell.dice or 1} damage{_each(spell)}{' in one location' if spell.needs else ''}"


def _results(spell: Spell) -> list[str]:
    """What happens to its target, each in words that follow 'it'."""
    feature, results = spell_feature(spell), []
    if added := [_change(each) for each in spell.modifiers if each.times == 1]:
        results.append(f"has {listed(added)}{_each(spell)}")
    if multiplied := [_change(each) for each in spell.modifiers if each.times != 1]:
        results.append(f"has {listed(multiplied)}")
    if spell.dice and spell.on_an_item:
        results.append(f"rolls {spell.dice} in place of the weapon’s own dice")
    results += [STATES.get(each, f"is {each}") for each in spell.states if each not in _UNSAID]
    if spell.condition:
        results.append(f"has the condition {spell.condition}")
    if feature.heals:
        results.append(_healing(spell))
    if spell.damage:
        results.append(_damage(spell, spell.damage, spell.damage_to))
    if spell.kills:
        results.append("dies")
    return results


def _item(spell: Spell) -> str:
    if not spell.on_an_item:
        return ""
    if "shield" in spell.needs or "missile" in spell.needs:
        return "shield" if "shield" in spell.needs else "missile weapon"
    return spell.on if spell.on in ("sword", "axe", "spear") else f"{spell.on} weapon".strip()


def _aim(spell: Spell) -> str:
    reach = " by touch" if spell.touch else f" up to {spell.range} m away" if spell.range else ""
    radius = f"{radius_of(spell)} m{' a point' if spell.variable and grows(spell) else ''}"
    center = "the caster" if spell.target in ("self", "none") else f"a spot{reach}"
    if spell.affects:
        return f"On {_IN_THE_AREA[spell.affects]} within {radius} of {center}"
    if radius_of(spell):
        return f"On the ground within {radius} of {center}"
    if spell.target == "none":
        return f"Cast{reach}" if reach else ""
    whom = _WHOM[spell.target]
    return f"On {whom}{f'’s {item}' if (item := _item(spell)) else ''}{'' if spell.target == 'self' else reach}"


def _resistance(spell: Spell) -> str:
    if spell.resisted_by == "nothing" or spell.aimed_at_magic:
        return ""
    if spell.resisted or spell.affects == "foes" or (spell.target in ("foe", "spirit") and not spell.affects):
        return f", if its {spell.resisted_by} is overcome"
    return f", if it is willing or its {spell.resisted_by} is overcome" if spell.harmful else ""


def describe(spell: Spell) -> str:
    """Whom it is cast on, for how long, and what it does. The usual range and time go without saying."""
    lasts = "" if spell.instant or not spell.seconds else f" for {counted(*in_units(spell.seconds))}"
    opening = f"{_aim(spell) or ('Lasts' if lasts else '')}{lasts}{_resistance(spell)}"
    results, special = _results(spell), spell_feature(spell).does.format(dice=spell.dice)
    outcome = f"it {listed(results)}" if results else "" if special else "the GM says what it does"
    first = ": ".join(filter(None, (opening, outcome)))
    resisted = _damage(spell, spell.if_resisted, spell.damage_to if spell.damage else "total")
    sentences = (
        first[:1].upper() + first[1:],
        special,
        spell.if_resisted and f"If it resists, it {resisted}",
        spell.only_on and f"It works only on {_ONLY[spell.only_on]}",
        f"Its rite takes {counted(*in_units(spell.casting_seconds))}" if spell.casting_seconds else "",
        "The Rune points are gone for good" if spell.one_use else "",
    )
    return " ".join(f"{each}." for each in sentences if each)


def price(spell: Spell) -> str:
    """Such as '1 Rune point or more'."""
    points = counted(spell.cost, "magic point" if spell.magic == "spirit" else "Rune point")
    more = "" if not spell.variable else f" or more, up to {spell.most}" if spell.most else " or more"
    return f"{points}{more}{', and magic points' if 'magic points' in spell.needs else ''}"


def hint(spell: Spell) -> str:
    """Its note, or with none its figures in words."""
    return spell.note or describe(spell)

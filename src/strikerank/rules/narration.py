"""Events in words: a sentence for what happened, and the arithmetic behind it."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from strikerank.dice.bands import SUCCESSES, d100
from strikerank.model.events import (
    Checked,
    Event,
    Exchanged,
    Healed,
    Moved,
    Reckoned,
    Rolled,
    Spent,
    Told,
    Who,
    Worn,
    Wounded,
)
from strikerank.model.names import counted
from strikerank.model.parts import explain


class Line(Struct, frozen=True):
    """Words, and the glossary term for the rule behind them."""

    text: str
    term: str = ""


def story(events: Sequence[Event]) -> str:
    """Things that happen to one creature in a row share a sentence."""
    moves = [event for event in events if isinstance(event, Moved)]
    sentences = []
    if len(moves) > 2:
        sentences.append(f"{len(moves)} combatants move, up to {max(each.meters for each in moves)} m.")
        events = [event for event in events if not isinstance(event, Moved)]
    clauses = [(event, clause) for event in events if (clause := _clause(event))]
    for subject, run in groupby(clauses, key=lambda pair: _subject(pair[0])):
        said = [clause for _, clause in run]
        if subject is None:
            sentences += said
        else:
            *first, last = (clause.removesuffix(".") for clause in said)
            lead = ", ".join(first) + (", and " if len(first) > 1 else " and ") if first else ""
            sentences.append(f"{subject.name} {lead}{last}.")
    return " ".join(sentences) or " ".join(filter(None, map(_bare_roll, events)))


def _bare_roll(event: Event) -> str:
    """For a step in which nothing came of the dice."""
    match event:
        case Checked(who, purpose, result=result):
            return f"{who.name}’s {purpose.removesuffix(' roll')} roll is a {result}."
        case Rolled(who, purpose, total=total):
            return f"{who.name} rolls {total} for {purpose}."
    return ""


def _subject(event: Event) -> Who | None:
    return event.who if isinstance(event, Wounded | Healed | Spent | Moved | Told) else None


_POOL_TERMS = {"magic points": "magic points", "Rune points": "Rune points", "divine points": "divine magic"}


def _clause(event: Event) -> str:
    """A whole sentence, or for an event with a subject, what follows its name."""
    match event:
        case Exchanged():
            return _exchange(event)
        case Wounded(_, location, _, damage):
            return f"takes {damage or 'no'}{'' if damage and location else ' damage'}{_in(location)}{caused(event)}"
        case Healed(_, _, 0):
            return "has nothing there to heal"
        case Healed(_, location, points):
            return f"gets back {counted(points, 'hit point')}{_in(location)}"
        case Worn(who, item, lost, left):
            return f"{who.name}’s {item} {f'loses {lost}' if left else 'breaks'}."
        case Spent(_, points, _, _, True):
            return f"loses {counted(points, 'magic point') if points else 'no magic points'}"
        case Spent(_, points) if points < 0:
            return f"gains {counted(-points, 'magic point')}"
        case Moved(_, meters, toward):
            return f"moves {meters} m{f' towards {toward.name}' if toward else ''}"
        case Told(_, text):
            return text
    return ""


def caused(event: Wounded) -> str:
    """What to put after a wound to name its cause."""
    return f" ({event.cause})" if event.cause and not event.struck else ""


def _in(location: str) -> str:
    return f" in the {location.lower()}" if location else ""


def _exchange(event: Exchanged) -> str:
    attacker, defender = event.who.name, event.defender.name
    grade = f"{event.attack} " if event.attack in ("critical", "special") else ""
    blow = f"{attacker}’s {grade}{event.weapon}{' shot' if event.shot else ''}"
    if event.attack not in SUCCESSES:
        if event.hit:
            return f"{defender} fumbles a {event.defense}, straight into {blow}."
        missed = f"{attacker} fumbles the {event.weapon}" if event.attack == "fumble" else f"{blow} misses"
        if event.riposte:
            return f"{missed}, and {defender}’s {event.item} strikes back."
        return f"{missed} against {defender}." if event.attack == "fumble" else f"{missed} {defender}."
    if event.blocked:
        return f"{defender} {'catches' if event.defense == 'cover' else 'parries'} {blow} with the {event.item}."
    if not event.hit:
        return (
            f"{defender} dodges {blow}."
            if event.defense == "dodge"
            else f"{defender} turns {blow} aside{', and strikes back' if event.riposte else ''}."
        )
    past = {
        "parry": f", past the {event.item}",
        "dodge": ", who dodges too late" if event.defended in SUCCESSES else ", who fails to dodge",
    }.get(event.defense, "")
    return f"{blow} hits {defender}{past}."


def working(event: Event) -> Line | None:
    """The arithmetic of one event, if it has any."""
    match event:
        case Checked(who, purpose, parts, chance, bands, roll, result):
            sums = f"{explain(parts)} = {chance}%" if len(parts) > 1 else f"{explain(parts)}%".lstrip()
            text = f"{who.name}, {purpose}: rolled {d100(roll)}, a {result}. {sums} ({bands})."
            return Line(
                text,
                result if result in ("critical", "special", "fumble") else _TERMS.get(purpose, "ability roll"),
            )
        case Rolled(who, purpose, dice, faces, total, meaning):
            shown = f" ({', '.join(map(str, faces))})" if len(faces) > 1 else ""
            text = f"{who.name}, {purpose}: {dice} gave {total}{shown}{f', the {meaning.lower()}' if meaning else ''}."
            return Line(text, _TERMS.get(purpose, ""))
        case Wounded(who, _, parts, damage, left):
            remaining = "" if left is None else f". {who.name} has {counted(left, 'hit point').replace('-', '−')} left"
            return Line(f"Damage: {explain(parts)} = {damage}{remaining}.", "hit points")
        case Healed(who, _, _, left) if left is not None:
            return Line(f"{who.name} now has {counted(left, 'hit point')}.", "healing")
        case Worn(_, item, _, left):
            return Line(f"The {item} has {counted(left, 'hit point')} left.", "item damage")
        case Spent(who, points, pool, left, hurt):
            paid = f"{who.name} pays {points}. " if points > 0 and not hurt else ""
            return Line(f"{paid}{pool[0].upper()}{pool[1:]}: {left} left.", _POOL_TERMS.get(pool, "crystal"))
        case Moved():
            return Line(story([event]), "movement")
        case Reckoned(_, what, parts, total, term):
            return Line(f"{what.capitalize()} {total}: {explain(parts)}.", term)
        case Told(_, _, term) if term:
            return Line("", term)
    return None


_TERMS = {
    "attack": "attack",
    "parry": "parry",
    "dodge": "dodge",
    "resistance": "resistance roll",
    "First Aid": "First Aid",
    "location": "hit location",
    "damage": "damage",
    "casting": "casting",
    "Spirit Combat": "spirit combat",
    "parry damage": "parried miss",
}


def term_for(purpose: str) -> str:
    """The glossary term for a kind of roll."""
    return _TERMS.get(purpose, purpose)

"""A log entry as players hear it. It is worked out when the entry is made, and kept beside the GM's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from strikerank.campaign.players.veil import open_book
from strikerank.fight.round import VERDICTS
from strikerank.model.creature import Creature
from strikerank.model.events import Checked, Entry, Event, Exchanged, Healed, Moved, Rolled, Told, Who, Worn, Wounded
from strikerank.model.parts import Part, total
from strikerank.rules.play import GM

# Chances that are made partly of an opponent's figures.
_BORROWED = re.compile(r"foe’s .*|\(.* against .*\)")
# Distances are plain to see, and a page of the rules is nobody's secret.
_FIGURE = re.compile(r" ?(?<![\w.])(?<!\(p\. )[-+−]?\d(?:[\dD+]*\d)?(?![\dD]| m\b)%?")
# Phrases that would be left hanging without their figure.
_REWORDED = (
    (re.compile(r"goes from -?\d+ to -?\d+ hit points"), "looks better"),
    (re.compile(r" with magic of strength \d+| \(round \d+ of \d+\)| until strike rank \d+"), ""),
    (re.compile(r", with \d+ strike ranks to go|: \d+ against \d+"), ""),
    (re.compile(r"\d+ (?=days|full turns|magic point|fatigue point|Second Wind|POW|L\b)"), "some "),
)
# What goes on in a creature's head or purse, by the rule that it falls under.
_INWARD = ("augment", "inspiration", "despair", "personality", "compulsion", "passions", "Rune points", "Lunars")
_WOUNDED = "is wounded"
UNSAID = "That cannot be done as things stand. Ask the GM."


def outclassed(parts: Sequence[Part]) -> bool:
    """Whether an opponent's chance over 100 has cut this one. One's own excess only ever brings it down to 100."""
    return total(parts) < 100 and any(part.name == "over 100" for part in parts)


def borrows(parts: Sequence[Part]) -> bool:
    return outclassed(parts) or any(_BORROWED.fullmatch(part.name) for part in parts)


class Hearsay:
    def __init__(self, creatures: Mapping[str, Creature]) -> None:
        self._hidden = {key: each.name for key, each in creatures.items() if each.hidden}
        self._open = {key for key, each in creatures.items() if open_book(each)}
        self._closed = {each.name for key, each in creatures.items() if key not in self._open and not each.hidden}
        # Not the hidden, and not the bestiary's either.
        self._in_sight = {GM.id, *(key for key, each in creatures.items() if not each.hidden)}
        self._foe_in_sight = any(each.side == "foes" and not each.hidden for each in creatures.values())
        names = sorted({each.name for each in creatures.values()}, key=len, reverse=True)
        self._names = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names) or "(?!)")

    def betrays(self, text: str) -> bool:
        hidden = self._hidden.values()
        return bool(hidden) and any(name in hidden for name in self._names.findall(text))

    def _names_a_foe(self, text: str) -> bool:
        return not self._closed.isdisjoint(self._names.findall(text))

    def _pieces(self, text: str) -> list[str]:
        """What is between the names, which may have numbers of their own."""
        return self._names.split(text)

    def _has_figures(self, text: str) -> bool:
        return any(_FIGURE.search(piece) for piece in self._pieces(text))

    def without_figures(self, text: str) -> str:
        pieces = self._pieces(text)
        for pattern, instead in (*_REWORDED, (_FIGURE, "")):
            pieces = [pattern.sub(instead, piece) for piece in pieces]
        return "".join(piece + name for piece, name in zip(pieces, [*self._names.findall(text), ""], strict=True))

    def refusal(self, text: str, typed: Iterable[str] = ()) -> str:
        """Why a player cannot do something, unless the reason is a secret."""
        # Hushing up a player's own words would confirm a guess at who is hidden.
        guessed = {name for words in typed for name in self._names.findall(words)}
        betrayed = any(name in self._hidden.values() and name not in guessed for name in self._names.findall(text))
        return UNSAID if betrayed or (self._names_a_foe(text) and self._has_figures(text)) else text

    def entry(self, entry: Entry) -> Entry | None:
        involved = {one.id for event in entry.events for one in _people(event)}
        if entry.secret:
            return None
        if unseen := involved - self._in_sight:
            events = self._felt(entry.events)
        else:
            # The target of a spell that works may be named, and no more.
            said = " ".join(event.text for event in entry.events if isinstance(event, Told))
            among_friends = involved <= {*self._open, GM.id} and not (self._names_a_foe(said) or self.betrays(said))
            # A poison's potency is the GM's, whoever takes it.
            among_friends &= not any(isinstance(event, Told) and event.term == "poison" for event in entry.events)
            events = [heard for event in entry.events if (heard := self._event(event, among_friends=among_friends))]
        # The rank would say when a hidden foe acts, and the GM's title what is coming.
        return (
            replace(entry, events=_said_once(events), rank=0 if unseen else entry.rank, heading=_heading(entry))
            if events
            else None
        )

    def _felt(self, events: Iterable[Event]) -> list[Event]:
        """Of a step with someone hidden in it, only what happened to those in sight."""
        found: list[Event] = []
        for event in events:
            if isinstance(event, Told) and event.text in VERDICTS.values():
                found.append(event)
            elif isinstance(event, Wounded | Healed | Moved | Told) and event.who and event.who.id in self._in_sight:
                hurt_or_moved = not isinstance(event, Wounded) or event.damage
                if hurt_or_moved and (heard := self._event(event, among_friends=False)):
                    found.append(heard)
        return found

    def _event(self, event: Event, *, among_friends: bool) -> Event | None:
        known = event.who is None or event.who.id in self._open or (event.who == GM and among_friends)
        match event:
            case Told(None, _, "note"):
                return event  # the GM wrote it for them
            case Told(None, _, "simultaneous blows"):
                return None  # one of them may have been a hidden foe's
            case Told(None, text) if text.startswith("The fight begins") and not self._foe_in_sight:
                return replace(event, text="The fight begins.")
            case Told(who, text, term):
                if self.betrays(text) or (not known and (term in _INWARD or text.startswith(("gains ", "rolls ")))):
                    return None
                if among_friends:
                    return event
                if who is None and self._has_figures(text) and term != "dispelling":
                    return None
                return replace(event, text=self.without_figures(text))
            case Exchanged():
                return event
            case Moved(_, _, toward):
                return replace(event, toward=None) if toward and toward.id in self._hidden else event
            case Wounded(who, location, _, damage):
                if known:
                    return event if among_friends else replace(event, parts=(Part("taken", damage),))
                where = f" in the {location.lower()}" if location else ""
                return Told(who, f"{_WOUNDED}{where}." if damage else "takes no harm from it.")
            case Healed(who) if not known:
                return Told(who, "looks better.")
            case Worn(who, item, _, left) if not known:
                return None if left else Told(who, f"has the {item} broken.")
            case Checked(who, purpose, parts, _, _, roll) if borrows(parts) and not among_friends:
                return Rolled(who, purpose, "D100", (), roll) if known else None
            case Checked() | Healed() | Worn():
                return event if known else None
        # Reckonings can hold a foe's armor. Other rolls and costs are the roller's own.
        return event if known and (among_friends or not hasattr(event, "parts")) else None


def _said_once(events: list[Event]) -> tuple[Event, ...]:
    """A wound goes without saying when the next words tell what it did to that place."""

    def repeated(event: Event, following: Event | None) -> bool:
        if not (isinstance(event, Told) and isinstance(following, Told) and event.who == following.who):
            return False
        place = event.text.removeprefix(f"{_WOUNDED} in ").rstrip(".")
        return event.text.startswith(f"{_WOUNDED} in ") and place in following.text and following.text != event.text

    return tuple(each for each, following in zip_longest(events, events[1:]) if not repeated(each, following))


def _heading(entry: Entry) -> str:
    """A scene's title is told to the players, and a fight's is not."""
    told = entry.events[0]
    return entry.heading and (entry.heading if isinstance(told, Told) and told.term == "note" else "A fight")


def _people(event: Event) -> list[Who]:
    return [one for one in (event.who, event.defender if isinstance(event, Exchanged) else None) if one]

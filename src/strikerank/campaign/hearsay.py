"""A log entry as players hear it. It is worked out when the entry is made, and kept beside the GM's."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from strikerank.campaign.veil import open_book
from strikerank.model.creature import Creature
from strikerank.model.events import Checked, Entry, Event, Exchanged, Healed, Moved, Told, Who, Worn, Wounded
from strikerank.model.parts import Part
from strikerank.rules.play import GM

# Chances that are made partly of an opponent's figures.
_BORROWED = re.compile(r"over 100|\(.* against .*\)")


def borrows(parts: Iterable[Part]) -> bool:
    return any(_BORROWED.fullmatch(part.name) for part in parts)


class Hearsay:
    def __init__(self, creatures: Mapping[str, Creature]) -> None:
        self._hidden = {key: each.name for key, each in creatures.items() if each.hidden}
        self._open = {key for key, each in creatures.items() if open_book(each)}
        self._closed = [each.name for key, each in creatures.items() if key not in self._open and not each.hidden]
        names = sorted({each.name for each in creatures.values()}, key=len, reverse=True)
        self._names = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names) or "(?!)")

    def betrays(self, text: str) -> bool:
        hidden = self._hidden.values()
        return bool(hidden) and any(name in hidden for name in self._names.findall(text))

    def _pieces(self, text: str) -> list[str]:
        """What is between the names, which may have numbers of their own."""
        return self._names.split(text)

    def _has_figures(self, text: str) -> bool:
        return any(re.search(r"\d(?!\d* m\b)", piece) for piece in self._pieces(text))

    def without_figures(self, text: str) -> str:
        """Distances stay, as anyone can see those."""
        pieces = [re.sub(r" ?\b\d+\b(?! m\b)", "", piece) for piece in self._pieces(text)]
        return "".join(piece + name for piece, name in zip(pieces, [*self._names.findall(text), ""], strict=True))

    def refusal(self, text: str) -> str:
        """Why a player cannot do something, unless the reason is a secret."""
        about_a_foe = any(name in self._closed for name in self._names.findall(text))
        secret = self.betrays(text) or (about_a_foe and self._has_figures(text))
        return "That cannot be done as things stand. Ask the GM." if secret else text

    def entry(self, entry: Entry) -> Entry | None:
        involved = {one.id for event in entry.events for one in _people(event)}
        if entry.secret:
            return None
        if unseen := involved & self._hidden.keys():
            events = self._felt(entry.events)
        else:
            among_friends = involved <= {*self._open, GM.id}
            events = [heard for event in entry.events if (heard := self._event(event, among_friends=among_friends))]
        # The rank would say when a hidden foe acts, and the GM's title what is coming.
        return (
            replace(entry, events=tuple(events), rank=0 if unseen else entry.rank, heading=_heading(entry))
            if events
            else None
        )

    def _felt(self, events: Iterable[Event]) -> list[Event]:
        """Of a step with someone hidden in it, only what happened to those in sight."""
        found = []
        for event in events:
            if isinstance(event, Wounded | Healed | Moved | Told) and event.who and event.who.id not in self._hidden:
                hurt_or_moved = not isinstance(event, Wounded) or event.damage
                if hurt_or_moved and (heard := self._event(event, among_friends=False)):
                    found.append(heard)
        return found

    def _event(self, event: Event, *, among_friends: bool) -> Event | None:
        known = event.who is None or event.who.id in self._open or (event.who == GM and among_friends)
        match event:
            case Told(None, _, "note"):
                return event  # the GM wrote it for them
            case Told(who, text):
                if self.betrays(text):
                    return None
                about_a_foe = not among_friends or any(name in self._closed for name in self._names.findall(text))
                if who is None:
                    return None if about_a_foe and self._has_figures(text) else event
                return event if known and not about_a_foe else replace(event, text=self.without_figures(text))
            case Exchanged():
                return event
            case Moved(_, _, toward):
                return replace(event, toward=None) if toward and toward.id in self._hidden else event
            case Wounded(who, location, _, damage):
                if known:
                    return event if among_friends else replace(event, parts=(Part("taken", damage),))
                where = f" in the {location.lower()}" if location else ""
                return Told(who, f"is wounded{where}." if damage else "is unhurt.")
            case Healed(who) if not known:
                return Told(who, "looks better.")
            case Worn(who, item, _, left) if not known:
                return None if left else Told(who, f"has the {item} broken.")
            case Checked(_, _, parts) if borrows(parts) and not among_friends:
                return None
            case Checked() | Healed() | Worn():
                return event if known else None
        # Reckonings can hold a foe's armor. Other rolls and costs are the roller's own.
        return event if known and (among_friends or not hasattr(event, "parts")) else None


def _heading(entry: Entry) -> str:
    """A scene's title is told to the players, and a fight's is not."""
    told = entry.events[0]
    return entry.heading and (entry.heading if isinstance(told, Told) and told.term == "note" else "A fight")


def _people(event: Event) -> list[Who]:
    return [one for one in (event.who, event.defender if isinstance(event, Exchanged) else None) if one]

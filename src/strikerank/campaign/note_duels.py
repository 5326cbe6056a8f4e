"""Reading a link that says who fights, such as `[[Harmast and Sorala vs 2 broos]]`."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from strikerank.campaign.state import State
from strikerank.errors import BadInput
from strikerank.model.names import listed, slug, without_accents

_VERSUS = re.compile(r"\s(?:vs\.?|versus|against)(?:\s+|$)", re.IGNORECASE)
_WORD = re.compile(r"[^\s,&-]+")


class Sides(NamedTuple):
    """A link's target in three parts. If it does not say who fights, it is all `foes`."""

    party: str
    versus: str
    foes: str


class Fighter(NamedTuple):
    id: str
    start: int  # where the name stands in the text
    end: int


def sides_of(target: str) -> Sides:
    found = _VERSUS.search(target)
    return Sides(target[: found.start()], found[0], target[found.end() :]) if found else Sides("", "", target)


def fighter_names(state: State) -> dict[str, str]:
    """Those whom a link can name as fighting, by id. Companions come with their owners."""
    ours = (each for each in state.world.creatures.values() if each.side == "party" and not each.link)
    return {each.id: each.name for each in ours if each.enrolled or each.id in state.fight.members}


def _words(text: str) -> list[re.Match[str]]:
    return [each for each in _WORD.finditer(text) if slug(each[0])]


def _shared(name: list[str], typed: list[str]) -> int:
    """How many words the two begin with alike."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(name, typed, strict=False))))


def _shared_later(name: str, typed: list[str]) -> int:
    """As `_shared`, from any capitalized word of the name, such as the one after a title."""
    words = [each[0] for each in _words(name)]
    rests = (list(map(slug, words[start:])) for start, word in enumerate(words) if word[0].isupper())
    return max((_shared(rest, typed) for rest in rests), default=0)


def _matches(names: Mapping[str, str], words: list[str]) -> dict[str, int]:
    """How many of the words each name shares. First names come first, and accents are ignored only if need be."""
    for spell in (str, without_accents):
        typed = [slug(spell(word)) for word in words]
        first = {key: _shared([slug(word[0]) for word in _words(spell(name))], typed) for key, name in names.items()}
        shared = (
            first if any(first.values()) else {key: _shared_later(spell(name), typed) for key, name in names.items()}
        )
        if any(shared.values()):
            break
    return shared


def fighters(text: str, names: Mapping[str, str]) -> list[Fighter]:
    """Those whom the text lists, each by a whole name or by words of it that are nobody else's. `names` is by id."""
    found, left = [], _words(text)
    while left:
        shared = _matches(names, [word[0] for word in left])
        length = max(shared.values(), default=0)
        if not length and slug(left[0][0]) == "and":
            left = left[1:]
            continue
        if not length:
            raise BadInput(f"No adventurer is called “{text[left[0].start() :]}”.")
        start, end = left[0].start(), left[length - 1].end()
        alike = [key for key in names if shared[key] == length]
        meant = [key for key in alike if len(_words(names[key])) == length] or alike
        if len(meant) > 1:
            raise BadInput(f"“{text[start:end]}” could be {listed((names[key] for key in meant), 'or')}.")
        found.append(Fighter(meant[0], start, end))
        left = left[length:]
    if not found:
        raise BadInput("Say who fights, as in “Harmast vs 2 broos”.")
    return found

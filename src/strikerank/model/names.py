"""Finding a thing by the name a person typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from strikerank.errors import AmbiguousName, BadInput, UnknownName

Value = TypeVar("Value")
_UNREAD_BYTES = re.compile("[\udc80-\udcff]+")


def legible(text: str) -> str:
    """Bytes of an argument or a path that the locale could not read, taken as UTF-8."""
    return _UNREAD_BYTES.sub(lambda run: run[0].encode(errors="surrogateescape").decode(errors="replace"), text)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """'Rock Lizard' as 'rock-lizard'. Names with the same slug are the same name."""
    return "-".join(re.findall(r"[^\W_]+", legible(name).casefold().replace("'", "").replace("’", "")))


def without_accents(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))


def look_up(table: Mapping[str, Value], typed: str) -> Value | None:
    """The entry of a table keyed by slug, wherever the name has its spaces: 'Battleaxe' gives the Battle Axe."""
    if (wanted := slug(typed)) in table:
        return table[wanted]
    wanted = _unspaced(wanted)
    alike = [entry for key, entry in table.items() if _unspaced(key) == wanted]
    return alike[0] if len(alike) == 1 else None


@lru_cache(maxsize=4096)
def _unspaced(key: str) -> str:
    """Only a space between two numbers is kept, as 'Wolf 1 2' is not 'Wolf 12'."""
    return re.sub(r"(?<!\d)-|-(?!\d)", "", key)


def _has_words(key: str, wanted: str) -> bool:
    """Whether some run of a slug's words spells the wanted one, with or without its spaces."""
    words, wanted = key.split("-"), _unspaced(wanted)
    return wanted in _unspaced(key) and any(
        _unspaced("-".join(words[start:end])) == wanted for start, end in combinations(range(len(words) + 1), 2)
    )


def find(typed: str, names: Iterable[str], what: str) -> str:
    """The one name meant: the same name, else the only one that holds the typed words."""
    wanted = slug(typed)
    known = {slug(name): name for name in names}
    if (same := look_up(known, typed)) is not None:
        return same
    partial = [name for key, name in known.items() if wanted and f"-{wanted}-" in f"-{key}-"]
    partial = partial or [name for key, name in known.items() if wanted and _has_words(key, wanted)]
    if len(partial) == 1:
        return partial[0]
    if partial:
        raise AmbiguousName(f"'{typed}' could be {listed(partial, 'or')}.")
    raise UnknownName(f"There is no {what} called '{typed}'.{suggestion(typed, known.values())}")


def split_count(typed: str) -> tuple[str, int]:
    """'wolf:3' as ('wolf', 3). With no count it is the text as typed, and 1. A drive's colon is not a count's."""
    found = re.fullmatch(r"(?![A-Za-z]:[^:]*\.[A-Za-z][^:]*$)(.+):([^:/\\]*)", typed.strip())
    if not found:
        return typed, 1
    if not re.fullmatch(r"\s*[0-9]{1,6}", found[2]) or not int(found[2]):
        raise BadInput(f"In '{typed}', the count after the colon must be a whole number, 1 or more.")
    return found[1], int(found[2])


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence naming the nearest matches, or all the choices if they are few."""
    from rapidfuzz import fuzz, process  # only mistakes pay for the import

    choices = list(names)
    near = process.extract(typed[:100], choices, scorer=fuzz.ratio, processor=slug, limit=3, score_cutoff=65)
    if near:
        return f" Did you mean {listed([match[0] for match in near], 'or')}?"
    return f" Choose from {listed(choices, 'or')}." if 0 < len(choices) <= 12 else ""


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def span(low: int, high: int) -> str:
    """A location's rolls, or a dash if it has none."""
    return str(low) if low == high else f"{low}–{high}" if low < high else "–"

"""Finding a thing by the name a person typed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from strikerank.errors import AmbiguousName, BadInput, UnknownName

_UNREAD_BYTES = re.compile("[\udc80-\udcff]+")


def legible(text: str) -> str:
    """Bytes of an argument or a path that the locale could not read, taken as UTF-8."""
    return _UNREAD_BYTES.sub(lambda run: run[0].encode(errors="surrogateescape").decode(errors="replace"), text)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """'Rock Lizard' as 'rock-lizard'. Names with the same slug are the same name."""
    return "-".join(re.findall(r"[^\W_]+", legible(name).casefold().replace("'", "").replace("’", "")))


def find(typed: str, names: Iterable[str], what: str) -> str:
    """The one name meant: an exact match, else the only name that holds the typed words."""
    wanted = slug(typed)
    known = {slug(name): name for name in names}
    if wanted in known:
        return known[wanted]
    partial = [name for key, name in known.items() if wanted and f"-{wanted}-" in f"-{key}-"]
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

"""Finding a thing by the name a person typed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from strikerank.errors import AmbiguousName, UnknownName


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """'Rock Lizard' as 'rock-lizard'. Names with the same slug are the same name."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "").replace("’", "")))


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

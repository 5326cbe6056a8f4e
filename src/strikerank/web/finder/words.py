"""Splitting text into words, and how far a typed word is from the word of a name."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from strikerank.dice.expression import plain_dashes
from strikerank.model.names import without_accents
from strikerank.model.plurals import singulars

# What each kind of inexactness adds to a reading's cost. The cheapest reading is listed first.
PLURAL, PREFIX, TYPO = 2, 30, 100

# Words that may be left over.
FILLERS = frozenset(
    {"a", "an", "the", "and", "is", "has", "his", "her", "its", "their", "now", "please"}
    | {"as", "at", "by", "for", "from", "in", "into", "of", "on", "to", "with"}
)

NUMBER = re.compile(r"[0-9]+")
SIGNED = re.compile(r"[+-][0-9]+")
TIMES = re.compile(r"x[0-9]+")
_DIE = r"[0-9]*d(?:[0-9]+|%)"
DICE = re.compile(rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]+))*")
_WORD = re.compile(rf"(?<!\w){DICE.pattern}(?![^\W_])|(?<![^\W\d])x[0-9]+|[+-][0-9]+|[0-9]+|[^\W\d_]+")
# The x of POWx5 is a sign, and that of Fox 5 is not.
_TIMES_SIGN = re.compile(r"(?:[×*] ?|(?<!\w)x |(?:(?<=\b(?:str|con|siz|dex|int|pow|cha|app))|(?<=\bluck))x ?)(?=[0-9])")


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """In lower case and without accents. Dice, a signed number and a multiplier such as `x5` are one word each."""
    plain = " ".join(without_accents(plain_dashes(text).casefold()).split())
    plain = re.sub(r"['’](?:s\b)?", "", plain)
    plain = re.sub(r"(?<!\S)([+-]) (?=[0-9])", r"\1", _TIMES_SIGN.sub(" x", plain))
    return tuple(_WORD.findall(plain))


@lru_cache(maxsize=65536)
def word_cost(typed: str, word: str, *, last: bool) -> int | None:
    """None if it is another word. The `last` one typed may be unfinished, so a single letter will do there."""
    if typed == word:
        return 0
    if not typed.isalpha() or not word.isalpha() or (typed in FILLERS and not last):
        return None
    if word in singulars(typed):
        return PLURAL
    if word.startswith(typed) and (last or len(typed) > 1):
        return PREFIX
    if len(typed) < 4 or typed in FILLERS:
        return None
    slips = min(OSA.distance(each, word, score_cutoff=2) for each in (typed, *singulars(typed)) if len(each) > 3)
    if slips <= (2 if len(typed) > 7 else 1):
        return TYPO * slips
    return TYPO + PREFIX if len(typed) > 4 and OSA.distance(typed, word[: len(typed)]) == 1 else None

"""Characteristics and the other single figures, each known by its label."""

import re
from typing import Any

from msgspec import Struct

from strikerank.dice.expression import parse
from strikerank.formats.reading import Account
from strikerank.formats.statblock.page import DICE, Page, titled, words
from strikerank.model.names import slug
from strikerank.model.sheet import CHARACTERISTICS

_SR = r"(?:SRM?|strike ranks?(?: mod(?:ifier)?)?)"
_LABELS = {
    "dex_strike_rank": rf"DEX {_SR}",
    "siz_strike_rank": rf"SIZ {_SR}",
    "STR": "STR(?:ength)?",
    "CON": "CON(?:stitution)?",
    "SIZ": "SIZe?",
    "INT": "INT(?:elligence)?",
    "POW": "POW(?:er)?",
    "DEX": "DEX(?:terity)?",
    "CHA": "CHA(?:risma)?",
    "APP": "APP(?:earance)?",
    "hit_points": r"(?:total |general )?(?:hit ?points|hit pts|HPs?)|THP",
    "magic_points": r"magic\s{1,2}points|MPs?",
    "rune_points": r"rune ?points|RPs?",
    "move": r"move(?:ment)?(?: rate)?|MOV",
    "defense": r"defen[sc]e",
    "reputation": r"reputation",
}
_LABEL = re.compile(rf"\b(?:{'|'.join(f'(?P<{key}>{each})' for key, each in _LABELS.items())})(?![a-z])", re.I)
_MEAN = r"(?P<{}>\d{{1,3}})(?:-\d{{1,3}}|\.5)?(?![\dd/])"
_VALUE = re.compile(
    rf"(?:\s{{1,2}}(?:value|average|avg))?[ :=.\n]{{0,4}}~?"
    rf"(?:(?P<dice>{DICE})(?P<times> ?[x×] ?\d)?"
    rf"(?:[ \n]{{0,2}}[(\[=]? ?(?:av[a-z]{{0,5}}\.? ?)?{_MEAN.format('mean')}(?! ?%)[)\]]?)?"
    rf"|(?P<number>\d{{1,3}})(?!\d|d\d|,\d\d\d)(?P<to>-\d{{1,3}})?(?:/(?P<full>\d{{1,3}}))?(?P<percent> ?%)?"
    rf"(?: ?\((?P<rolled>{DICE})\))?|(?:n/a|none|-)(?![\w]))(?! or (?:less|more))",
    re.I,
)


class Mention(Struct, frozen=True):
    key: str
    start: int
    end: int
    label: tuple[int, int]
    value: tuple[int, int]
    number: int | None  # None for one that it lacks
    dice: str = ""
    averaged: bool = False
    in_a_row: bool = False  # of labels, over a row of values


def mentions(text: str) -> list[Mention]:
    """Labels with their values: each before its own, or a row of labels over a row of values."""
    runs: list[list[re.Match[str]]] = []
    for label in _LABEL.finditer(text):
        gap = text[runs[-1][-1].end() : label.start()] if runs else "no"
        if len(gap) < 5 and not gap.strip(" \n/,:"):
            runs[-1].append(label)
        else:
            runs.append([label])
    found = []
    for run in runs:
        values = _values(text, run[-1].end(), len(run)) if 1 < len(run) <= len(_LABELS) else []
        if not values and len(run) > 3:
            values = _values_further_down(text, run)
            if not values:
                continue
        if not values:
            run, values = run[-1:], _values(text, run[-1].end(), 1)
        for label, value in zip(run, values, strict=False):
            key = str(label.lastgroup)
            # Movement is also a Rune, and "POW 55%" is a chance.
            rune = label[0].lower() == "movement" and int(value["number"] or 0) > 19
            if not rune and (not value["percent"] or key in ("defense", "reputation")):
                found.append(_mention(key, run, label, value))
    return found


def _values(text: str, at: int, count: int) -> list[re.Match[str]]:
    values = []
    for _ in range(count):
        if not (value := _VALUE.match(text, at)):
            return []
        values.append(value)
        at = value.end()
    return values


def _values_further_down(text: str, run: list[re.Match[str]]) -> list[re.Match[str]]:
    """A PDF may put a line or two of the next column between the labels and their values."""
    at = run[-1].end()
    for _ in range(4):
        at = text.find("\n", at, at + 200) + 1
        if not at or (values := _values(text, at, len(run))):
            return values if at else []
    return []


def _mention(key: str, run: list[re.Match[str]], label: re.Match[str], value: re.Match[str]) -> Mention:
    printed, dice = value["number"] or value["mean"], value["dice"] or value["rolled"] or ""
    if value["full"] and key.endswith("_points"):  # "7/9" is what is left, and out of how many
        printed = max(printed, value["full"], key=int)
    return Mention(
        key,
        run[0].start(),
        value.end(),
        label.span(),
        value.span(),
        int(printed) if printed else None,
        "" if value["times"] else dice,
        averaged=bool(dice) and not printed,
        in_a_row=len(run) > 1,
    )


def take_ranks(page: Page) -> dict[str, Any]:
    """Before the characteristics, which 'Strike Ranks: DEX 3, SIZ 2' would pass for."""
    found: dict[str, Any] = {}
    pair = r"(DEX|SIZ)[ :]{0,2}([0-5])\b"
    for ranks in page.take_all(rf"\b(?:base )?{_SR}[ :]{{0,2}}(?:\d\d? ?)?\(?{pair}[ ,;/+]{{1,3}}{pair}\)?"):
        found |= {f"{ranks[at].lower()}_strike_rank": int(ranks[at + 1]) for at in (1, 3)}
    return found


def take_labelled(page: Page, account: Account, keys: set[str]) -> dict[str, Any]:
    """The first of each. Any other stays on the page, unless it says the same."""
    found: dict[str, int | None] = {}
    varies = {}
    for each in mentions(page.text):
        if (each.key not in keys and not each.in_a_row) or found.get(each.key, each.number) != each.number:
            continue
        number = each.number
        if each.averaged:
            if not each.dice:
                continue
            dice = parse(each.dice)
            number = (dice.minimum + dice.maximum) // 2
            account.derived.append(f"{each.key.replace('_', ' ')} {number}, the average of {dice}")
        if each.dice and each.key in CHARACTERISTICS:
            varies[each.key] = parse(each.dice).text
        found[each.key] = number
        page.take(*each.label)
        page.take(*each.value)
    figures = {key: number for key, number in found.items() if number is not None}
    # Sheets print 0 for a characteristic that the creature lacks.
    own = {key: number for key in CHARACTERISTICS if (number := figures.pop(key, 0))}
    return {**figures, **({"characteristics": own, "varies": varies} if own else {})}


# Hit points wait until the tables are gone, since locations and weapons have them too.
EARLY = set(_LABELS) - {"hit_points"}


def take_fatigue(page: Page) -> int | None:
    """Of '27 - 19 = 8', what is left after ENC."""
    found = page.take_first(
        r"\b(?:fatigue(?: points)?|FP)[ :]{1,2}(?:\d{1,3} ?- ?\d{1,3} ?= ?)?(-?\d{1,3})|\b(\d{1,3}) ?FP\b"
    )
    return int(found[1] or found[2]) if found else None


def take_others(page: Page) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if total := page.take_first(
        r"\b(\d{1,3}) (?:HP|hit points) total\b|^(?:HP|hit points):?\ntotal:? (\d{1,3})\b"
        r"|^(\d{1,3}) ?HP(?=[,.;] (?:\d{1,3} ?[FM]P\b|[a-z]|\0))"
    ):
        found["hit_points"] = int(total[1] or total[2] or total[3])
    label = r"\b(?:(?:damage|dmg|dam)\.? (?:bonus|mod(?:ifier)?)|DB|bonus(?=:? [+-]\d\d?d))[ :=\n]{1,3}"
    if bonus := page.take_first(rf"{label}(?:([+-]? ?{DICE})|\+?0\b|none|n/a|-(?!\w))"):
        found["damage_bonus"] = parse(bonus[1] or "0").text
    if damage := page.take_first(rf"\bspirit (?:combat )?damage[ :\n]{{1,3}}({DICE})"):
        found["spirit_damage"] = parse(damage[1]).text
    if ransom := page.take_first(r"\bransom[ :\n]{1,3}(\d{1,3}(?:,\d{3}){1,2}|\d{1,7})(?: ?(?:lunars|L)\b)?"):
        found["ransom"] = int(ransom[1].replace(",", ""))
    ranks = r"initiate|lay member|(?:rune |high )?priest(?:ess)?|(?:rune|sword|wind|death) lord"
    if member := page.take_first(rf"(?:^|(?<=[.,:] ))({ranks}) of ((?:[^\W\d]{{1,20}} ?){{1,3}})(?=[.,(]|$)"):
        rank = member[1].lower()
        found["rank"] = "priest" if "priest" in rank else "Rune Lord" if "lord" in rank else rank.split()[0]
        found["cult"] = titled(words(member[2]))
    if cult := page.take_first(r"\bcults?: ?([^\W\d][^\n.,;:(\0]{0,40})(?=[.,;(]|$)"):
        found.setdefault("cult", titled(words(cult[1])))
    pool = re.search(r"\brune points:? \d\d? (\(((?-i:[A-Z])[^\n()\d\0]{1,30})\))", page.text, re.I)
    if pool and slug(found.setdefault("cult", titled(words(pool[2])))) == slug(pool[2]):
        page.take(*pool.span(1))
    # These follow from figures that are read, and the table works them out as it goes.
    page.discard(r"\bhealing rate[ :]{1,2}\d\d?(?:/week)?|\bbase SR[ :]{1,2}\d\b|(?<=\0 )/ ?current(?:ly)?:? ?\d{0,3}")
    return found

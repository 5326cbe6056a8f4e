"""Names with percentages: skills, Runes, passions and category bonuses."""

import re
from bisect import bisect_right

from msgspec import Struct

from strikerank.formats.armory import weapon_type
from strikerank.formats.statblock.labels import sections
from strikerank.formats.statblock.page import GONE, Page, titled, words
from strikerank.model.content import Content
from strikerank.model.names import slug
from strikerank.model.sheet import CATEGORIES

_PASSION = re.compile(r"(?:love|hate|loyalty|devotion|fear|honou?r)\b", re.I)
_RUNES = {"fire-sky": "fire", "sky": "fire", "storm": "air", "motion": "movement", "life": "fertility"}
_ONE, _OTHER = r"\b(?P<one>[a-z]{3,12})", r"(?P<other>[a-z]{3,12})"
_FIRST, _SECOND = r"(?P<first>\d{1,3})%?", r"(?P<second>\d{1,3})\b%?"
_OPPOSED = (
    rf"^{_FIRST} {_ONE} (?:/ )?{_OTHER} {_SECOND}$",
    rf"{_ONE} ?/ ?{_OTHER}:? {_FIRST}/{_SECOND}",
    rf"{_ONE} {_FIRST}/{_OTHER} {_SECOND}",
)
_NUMBER = re.compile(r"(?<![\w+/-])(?<!\d[.,])(\()?(\d{1,3})(?![\w/]|[.,+-]\d)( ?%)?(?(1)\))(?!\))(?!/\d)")
_NAME_BACKWARDS = re.compile(r"(?:\bH[12]|[^\W\d]|[ \n'’/&:-]|\)[^()%]{0,40}\()+", re.I)


class Ratings(Struct):
    skills: dict[str, int] = {}
    runes: dict[str, int] = {}
    passions: dict[str, int] = {}
    category_bonuses: dict[str, int] = {}
    weapons: dict[str, int] = {}  # named outside any list of skills
    tangled: bool = False  # a name had a piece of some table in the middle of it


def _rune(name: str, content: Content) -> str:
    key = slug(name.partition("(")[0]).removesuffix("-rune")
    known = content.runes.get(_RUNES.get(key, key))
    return known.name if known else ""


def take_bonuses(page: Page) -> dict[str, int]:
    pattern = rf"\b({'|'.join(CATEGORIES)})(?: skills| bonus| modifier)?[ :]{{0,2}}\(?([+-] ?\d\d?)(?![\dd]) ?%?\)?:?"
    return {found[1].title(): int(found[2].replace(" ", "")) for found in page.take_all(pattern)}


def take_ratings(page: Page, content: Content) -> Ratings:
    found = Ratings()
    for layout in _OPPOSED:
        for pair in re.finditer(layout, page.text, re.I | re.M):
            if (one := _rune(pair["one"], content)) and (other := _rune(pair["other"], content)):
                found.runes |= {one: int(pair["first"]), other: int(pair["second"])}
                page.take(*pair.span())
    for pair in page.take_all(r"\bspeak (?:language )?\(?([a-z][a-z ]{1,25}?)\)?:? (\d{1,3})%?/(\d{1,3})\b%?"):
        found.skills[f"Speak {titled(pair[1])}"] = int(pair[2])
        found.skills |= {f"Read/Write {titled(pair[1])}": int(pair[3])} if int(pair[3]) else {}
    # Rows of a form that nobody has filled in.
    page.discard(r"^[^\n\d\0]{1,40} -%$")
    parts = sections(page.text)
    for each in parts:
        if each.topic in ("skills", "languages", "runes", "passions", "weapons"):
            page.take(each.label, each.start)
    text, starts, last = page.text, [each.start for each in parts], 0
    unsigned = {at for at, each in enumerate(parts) if "%" not in text[each.start : each.end]}
    for number in _NUMBER.finditer(text):
        place = bisect_right(starts, number.start()) - 1
        topic = parts[place].topic if place >= 0 else ""
        since = max(last, number.start() - 300, starts[place] if place >= 0 else 0)
        last = number.end()
        start, name = _name_before(text, since, number.start())
        if not name or len(name) > 70 or len(name.partition("(")[0].split()) > 5:
            continue
        # "a 50% chance" is prose.
        prose = re.compile(r" (?:chance|of|to|for|if|when|per|on|more|less|bonus)\b", re.I).match(text, number.end())
        # A bare number is a rating only in a list that has no percent signs at all.
        rated = bool(number[3]) or (topic in ("skills", "languages") and place in unsigned and int(number[2]) > 4)
        if not prose and _file(found, name, int(number[2]), topic, rated, content):
            found.tangled |= GONE in text[start : number.start()].strip(f" \n{GONE}")
            page.take(start, number.end())
    page.discard(r"(?<=\0) \([a-z\d]\)")  # a Rune's glyph, as a PDF's font maps it
    return found


def _name_before(text: str, since: int, end: int) -> tuple[int, str]:
    before = text[since:end].replace(GONE, " ").rstrip()
    # Matched backwards, so that there is only one place to start from.
    found = _NAME_BACKWARDS.match(before[::-1])
    if not found:
        return end, ""
    name = found[0][::-1]
    lead = before[: -len(name)].rstrip(" ")
    # Within a list a name may wrap. Anywhere else the line above is something else.
    if not lead.endswith((",", ";")) or "\n\n" in name:
        name = re.split(r"\n(?![^()]*\))(?! *\()", name)[-1]
    start = since + len(before) - len(name)
    name = re.sub(r"^(?:and|/) ", "", words(name), flags=re.I).replace("/ ", "/").replace("()", "").strip(" /")
    if family := re.fullmatch(r"([^:]+): (.+)", name):
        name = f"{family[1]} ({family[2]})"
    return start, titled(name)


def _file(found: Ratings, name: str, rating: int, topic: str, rated: bool, content: Content) -> bool:
    """Whether it has a place. A second figure for the same name has none."""
    name = re.sub(r"^R/W\b", "Read/Write", name, flags=re.I)
    skill, listed = content.skill_type(name), slug(name.partition("(")[0]) in content.skills
    if not slug(name):
        return False
    if rune := _rune(name, content):
        table, name = found.runes, rune
    elif _PASSION.match(name):
        table, name = found.passions, re.sub("^Honour", "Honor", name)
    elif (
        not rated
        and not (listed and rating > 4)
        and not (topic == "weapons" and rating > 19 and weapon_type(name, content))
    ):
        return False
    elif (
        topic in ("runes", "passions")
        and not skill
        and len(name.partition("(")[0].split()) < 3
        and not weapon_type(name, content)
    ):
        table = found.runes if topic == "runes" else found.passions
    elif topic == "languages" and not listed:
        table, name = found.skills, name if re.match(r"speak|read|write", name, re.I) else f"Speak {name}"
    elif not skill and topic != "skills" and len(name.split()) <= 4 and weapon_type(name, content):
        table = found.weapons
    elif skill or topic == "skills" or len(name.split()) <= 3:
        table, name = found.skills, content.skills[slug(name)].name if slug(name) in content.skills else name
    else:
        return False
    name = next((each for each in table if each.lower() == name.lower()), name)
    return table.setdefault(name, rating) == rating

"""Lists of spells."""

import re

from strikerank.formats.equipment_names import weapon_type
from strikerank.formats.reading import Account
from strikerank.formats.statblock.cults import cult_in
from strikerank.formats.statblock.labels import Section, sections
from strikerank.formats.statblock.page import GONE, VERBS, Page, titled, words
from strikerank.model.content import Content
from strikerank.model.names import look_up, slug
from strikerank.model.spell import Spell
from strikerank.packs.format import MembershipEntry

# What every cult teaches.
COMMON = (
    *("Command Cult Spirit", "Dismiss Magic", "Divination", "Extension", "Find Enemy", "Heal Wound"),
    *("Multispell", "Soul Sight", "Spirit Block"),
)
COMMON_TAKEN_AS = f"The common Rune spells are taken to be {', '.join(COMMON)}."
ALL_COMMON = re.compile(r"(?:all )?common(?: rune)?(?: spells| magic)?(?: plus| and|:)?(?= |$)", re.I)
_SPELL = re.compile(
    r"(?:(?:and|plus|also) )?(?P<name>[^\W\d][^\d():%@]{1,50}?(?: ?\([^\d()]{1,30}\))?)"
    r"(?:(?: x|[ ×-]{0,2})\(?(?P<points>\d\d?)(?P<more>\+|-\d)? ?(?:pts?|points?)?\.?\)?)?(?: ?\([^()]{1,40}\))?",
    re.I,
)
_ITEM = re.compile(r"(?:[^,;.()\n]|\([^()]{0,80}\)|\n(?<![\d)+]\n)(?=[^\n\0]))+")
_LINE_ITEM = re.compile(r"(?:[^,;.()\n]|\([^()\n]{0,80}\))+")
# A known spell needs no heading, if it has a line to itself.
_BARE_LINE = re.compile(r"^(?P<name>[a-z][a-z ]{2,30}) (?P<points>[1-9])$", re.I | re.M)
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_ROMAN = re.compile(rf"(?<= )(?:{'|'.join(_NUMERALS)})$")
_ONE_USE = re.compile(r" ?\((?:one|1)[ -]use\)", re.I)


def known_spell(name: str, content: Content) -> Spell | None:
    """The spell of that name, however it is spelled: Demoralise, Co-ordination, Blade Sharp."""
    key = slug(name)
    spellings = (key, re.sub(r"([iy])se\b", r"\1ze", key), re.sub(r"our\b", "or", key))
    return next(filter(None, (look_up(content.spells, each) for each in dict.fromkeys(spellings))), None)


def _lists_a_spell(item: str, content: Content) -> bool:
    found = _SPELL.fullmatch(item)
    return bool(found and known_spell(found["name"], content))


def points_in(times: int, spell: Spell | None) -> int:
    """The points in 'Mindblast x2', which is two castings of a Rune spell."""
    return times * spell.cost if spell and spell.magic == "rune" else times


def take_spells(
    page: Page, content: Content, account: Account, cults: list[MembershipEntry]
) -> dict[str, tuple[str, ...]]:
    """By the entry's key. Rune spells under the name of one of `cults` are under `rune_magic/` and that name."""
    found: dict[str, dict[str, str]] = {"spirit_magic": {}, "rune_magic": {}}
    unknown, text, last = [], page.text, "spirit_magic"
    for section in sections(text):
        if section.topic not in ("spirit_magic", "rune_magic", "more_magic"):
            continue
        # A bare "Spells" goes on with the kind of magic before it.
        label = words(text[section.label : section.start])
        plain = section.topic == "more_magic" or label.lower().startswith(("spells", "magic"))
        last = last if plain else section.topic
        cult = cult_in(text[max(0, section.label - 40) : section.start].rpartition("\n")[2].rpartition(". ")[2], cults)
        where = {"spirit_magic": "spirit_magic", "rune_magic": f"rune_magic/{cult}" if cult else "rune_magic"}
        if re.search(r"\d ?%", label):
            page.skip((section.label, section.start), f"{label}: the chance to cast is worked out by the rules.")
        page.take(section.label, section.start)
        for start, end in _items(text, section, content):
            item = words(re.sub(r"\((?:var|RPs|pts|as per)[^()]{0,80}\)", "", text[start:end], flags=re.I))
            item = _ROMAN.sub(lambda found: str(_NUMERALS.index(found[0]) + 1), item)
            if (once := _ONE_USE.search(item)) and not content.spells.get(slug(item)):
                item = words(_ONE_USE.sub("", item))
                account.unread.append(f"{item}{once[0]}: it is not struck off when it is cast.")
            item = item[1:-1] if re.fullmatch(r"\([^()]+\)", item) and _lists_a_spell(item[1:-1], content) else item
            if common := last == "rune_magic" and ALL_COMMON.match(item):
                found.setdefault(where[last], {}).update({slug(name): name for name in COMMON})
                account.guessed.append(COMMON_TAKEN_AS)
                item = item[common.end() :].strip()
            plainly = item.partition(" (")[0]
            if re.search(r" \([^\d()]+\)$", item) and not known_spell(item, content) and known_spell(plainly, content):
                account.unread.append(item)
                item = plainly
            spell = _SPELL.fullmatch(item)
            sentence = re.search(rf"\b(?:{VERBS})\b", item.partition("(")[0], re.I)
            if item.lower() in ("", "none"):
                page.take(start, end)
            elif (
                spell
                and not sentence
                and len(spell["name"].split()) <= 5
                and not spell["name"].lower().endswith(" spells")
            ):
                name, known = titled(words(spell["name"])), known_spell(spell["name"], content)
                if known and slug(name) not in content.spells:
                    name = known.name
                topic = f"{known.magic}_magic" if known and plain else last
                # The number after a fixed spirit spell, or in brackets after a Rune spell, is only its cost.
                cost = known and ("(" in item if topic == "rune_magic" else not known.variable)
                counts = spell["points"] and not spell["more"] and not cost
                points = int(spell["points"] or 0)
                if re.search(r"(?: x|×) ?\d", item, re.I):
                    points = points_in(points, known)
                learned = f"{name} {points}" if counts else name
                if found.setdefault(where[topic], {}).setdefault(slug(name), learned) != learned:
                    continue
                unknown += [] if known else [name]
                page.take(start, end)
                if counts:
                    page.use_number((start, end), int(spell["points"]), "spell", name)
                else:
                    page.use_number((start, end), known.cost if known else 1, "cost", name)
    for line in _BARE_LINE.finditer(page.text):
        listed = known_spell(line["name"], content)
        if listed and listed.magic in ("spirit", "rune") and not weapon_type(line["name"], content):
            learned = f"{listed.name} {line['points']}" if listed.variable else listed.name
            if found[f"{listed.magic}_magic"].setdefault(slug(listed.name), learned) == learned:
                page.take(*line.span())
                page.use_number(
                    line.span(), int(line["points"]) if listed.variable else listed.cost, "spell", listed.name
                )
    account.keep_by_name("Spells", dict.fromkeys(unknown))
    return {topic: tuple(spells.values()) for topic, spells in found.items()}


def _items(text: str, section: Section, content: Content) -> list[tuple[int, int]]:
    """The spans of a list's spells. It ends at a full stop, a blank line, or a line that does not look like it."""
    body = text[section.start : section.end]
    start = end = section.start + len(body) - len(body.lstrip(f" \n{GONE}"))
    previous, wrapped = "", True
    for line in text[start : section.end].split("\n"):
        first = _SPELL.fullmatch(words(line.split(",")[0]))
        listlike = first and (first["points"] or slug(first["name"]) in content.spells)
        runs_on = (
            previous.endswith((",", ";"))
            or ("," in line and len(previous) > 30)
            or ("," in previous and len(previous) > 55)
        )
        if previous and (not line or not (runs_on or listlike)):
            break
        wrapped = wrapped and (not previous or runs_on or len(previous) > 45)
        stop = re.search(r"(?<!pt)(?<!pts)\.(?: |$)|\d ?%", line)
        if stop and "%" in stop[0]:
            end += max(0, *(line.rfind(mark, 0, stop.start()) for mark in ",;"))
            break
        end += stop.start() if stop else len(line) + 1
        if stop:
            break
        previous = line
    items = (_ITEM if wrapped else _LINE_ITEM).finditer(text, start, min(end, section.end))
    return [each.span() for each in items]

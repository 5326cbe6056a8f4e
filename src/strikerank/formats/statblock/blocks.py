"""Finding each creature in a text, by its characteristics, and its name above them."""

import re
from itertools import islice, pairwise

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.fight.muster import MAX_COMBATANTS
from strikerank.formats.statblock.figures import Mention, mentions, take_ranks
from strikerank.formats.statblock.labels import notes, sections
from strikerank.formats.statblock.page import DICE, RATING, Page, titled, words
from strikerank.model.sheet import CHARACTERISTICS

_NEAR = 200  # characters between two characteristics of one creature
_HINT = re.compile(r"\b(?:str(?:ength)?|size?|pow(?:er)?|dex(?:terity)?)(?![a-z])", re.I)
_LOOK_BACK = 6000
_HEADINGS = re.compile(
    r"(?:characteristics?|attributes|stat(?:istic)?s|average|avg|dice|roll|value"
    r"|quality|creature|hit|locations?|[ &])+",
    re.I,
)
_DATA = re.compile(rf"{RATING}|{DICE}|\d/\d|^[\d -]+$|^(?!name)[a-z ]{{2,20}}:|(?:[a-z] \(?\d\)?,)", re.I)

# One of the strong signs is enough, or two of the weak.
_OTHER_GAMES = {
    "Mythras or RuneQuest 6": (r"action points?|combat styles?|combat actions", r"brawn|evade|willpower|endurance"),
    "Dungeons & Dragons": (
        r"armou?r class|hit dice|THAC0|WIS(?:dom)?(?=[ :\n]{1,3}(?:\d|CHA))",
        r"AC(?= ?:? ?\d)|challenge(?= \d)|saving throws|passive perception|to hit(?=,)",
    ),
    "Call of Cthulhu": (r"(?:EDU|SAN)(?=[ :\n]{1,3}\d)|sanity loss", r"(?!)"),
}


def refuse_other_games(text: str) -> None:
    for game, (strong, weak) in _OTHER_GAMES.items():
        sure, likely = (
            {each.lower(): each for each in re.findall(rf"\b(?:{signs})\b", text, re.I)} for signs in (strong, weak)
        )
        if sure or len(likely) > 1:
            raise BadInput(
                f"This looks like {game}, since it has {', '.join((sure | likely).values())}. "
                "Only RuneQuest 2, RuneQuest 3 and RuneQuest: Roleplaying in Glorantha can be read."
            )


def split(text: str) -> list[tuple[str, int]]:
    """Each block, with the place in it where its characteristics begin."""
    groups = _groups(_characteristics(text))
    creatures = [each for each in groups if len(each) > 2]
    if not creatures and re.search(r"\b(?:spirit|ghost)", text, re.I):
        creatures = [each for each in groups if any(one.key == "POW" for one in each)][:1]
    elif creatures:
        creatures = [each for each in groups if len(each) > 2 or {one.key for one in each} in _SPIRITS]
    creatures = creatures or _sketches(text)
    if not creatures:
        raise BadInput(
            "No creature was found. A stat block needs characteristics, such as STR 12 CON 11 SIZ 13, "
            "or else hit points and an attack."
        )
    if len(creatures) > MAX_COMBATANTS:
        raise BadInput(f"There are more than {MAX_COMBATANTS} creatures here. Bring them in a few at a time.")
    starts = [0, *(_start(text, one[-1].end, other[0].start) for one, other in pairwise(creatures)), len(text)]
    return [
        (text[start:end], max(0, each[0].start - start))
        for each, (start, end) in zip(creatures, pairwise(starts), strict=True)
    ]


_SPIRITS = ({"POW", "CHA"}, {"POW", "INT"})


def _sketches(text: str) -> list[list[Mention]]:
    """Minor foes are often written with only hit points, armor and a weapon."""
    found = []
    for total in islice(re.finditer(r"(?:^|(?<=[:-] ))(?:hit points|HP):? \d", text, re.I | re.M), MAX_COMBATANTS + 1):
        start = total.start()
        near = text[start : start + 2 * _NEAR]
        if re.search(rf"{RATING}.{{0,20}}{DICE}|{DICE}.{{0,20}}{RATING}", near, re.I):
            found += [[replace(each, start=start, end=start + each.end)] for each in mentions(near)[:1]]
    return found


def _characteristics(text: str) -> list[Mention]:
    """Only the lines around a likely word are looked at closely, which keeps a whole book quick."""
    stretches: list[list[int]] = []
    for hint in _HINT.finditer(text):
        if stretches and hint.start() - _NEAR <= stretches[-1][1]:
            stretches[-1][1] = hint.end() + 2 * _NEAR
        else:
            stretches.append([max(0, hint.start() - _NEAR), hint.end() + 2 * _NEAR])
    found = []
    for start, end in stretches:
        page = Page(text[start:end])
        take_ranks(page)
        for note in notes(page.whole):
            page.take(*note)
        own = (each for each in mentions(page.text) if each.key in CHARACTERISTICS)
        found += [replace(each, start=each.start + start, end=each.end + start) for each in own]
    return found


def _groups(found: list[Mention]) -> list[list[Mention]]:
    groups: list[list[Mention]] = []
    for each in found:
        last = groups[-1] if groups else []
        keys = [one.key for one in last]
        if not last or each.start - last[-1].end > _NEAR:
            groups.append([each])
        elif each.key in keys:
            # The next creature began somewhere since that one: at the widest gap.
            last.append(each)
            cut = max(
                range(keys.index(each.key) + 1, len(last)), key=lambda at: (last[at].start - last[at - 1].end, at)
            )
            groups[-1:] = [last[:cut], last[cut:]]
        else:
            last.append(each)
    return groups


def _start(text: str, earliest: int, anchor: int) -> int:
    """Where a later block begins: at the likeliest name between the last one's figures and its own."""
    at = max(earliest, text.rfind("\n", earliest, anchor) + 1)
    if at > earliest and _name_in(text[at:anchor], whole=True):
        return at
    named: list[int] = []
    above = text[max(earliest, at - _LOOK_BACK) : at].split("\n")[1:-1]
    start = at
    for line in reversed(above[-10:]):
        start -= len(line) + 1
        if line.startswith("#") and _name_in(line):
            return start
        if _DATA.search(line) and len(line) < 200 and (named or re.search(RATING, line)):
            break
        if _name_in(line):
            named.append(start)
            if text[start - 2 : start] == "\n\n":
                break
    return named[-1] if named else at


def _name_in(line: str, *, whole: bool = False) -> str:
    if labelled := re.match(r"#* ?(?:name|mount|steed) ?: ?(.{1,80}?)(?= \w{1,20}:|$)", line, re.I):
        return words(labelled[1])
    shouted = re.match(r"((?:[A-Z][A-Z'’,-]{1,20} ){1,6})[A-Z][a-z]", line)
    name = words(shouted[1] if shouted and len(line) > 60 else re.split(r"[.:] | - ", line[:200])[0]).rstrip("( ")
    if not re.search(r"[^\W\d_]", name) or len(name) > 70 or len(name.split()) > 9 or _HEADINGS.fullmatch(name):
        return ""
    chatter = line.endswith((":", "?", "!")) and len(name.split()) > 4
    labelled_otherwise = any(
        each.label < 3 and (each.topic != "note" or ":" in line[: each.start]) for each in sections(line[:80])
    ) or mentions(name)
    return "" if chatter or labelled_otherwise or _DATA.search(name if whole else line[:40]) else name


def take_name(page: Page, anchor: int) -> tuple[str, bool]:
    """The name, and whether it had no rival."""
    first = max(0, anchor - _LOOK_BACK)
    lines = list(re.finditer(r"^.+$", page.whole[first:anchor], re.M))[-12:]
    named = [(line, name) for line in lines if (name := _name_in(line[0], whole=first + line.end() == anchor))]
    if not named:
        return "", False
    marked = [each for each in named if re.match(r"#|name ?:", each[0][0], re.I)]
    # Under a heading may come a line of description, which ends as a sentence does.
    plain = [each for each in named if not each[0][0].endswith(".")] or named
    line, name = marked[-1] if marked else plain[0]
    page.take(first + line.start(), first + line.start() + max(0, line[0].find(name)) + len(name))
    # PDFs set a space after a wide capital.
    return titled(re.sub(r"(?<=-[A-Z]) (?=[a-z]{2})", "", name)), bool(marked) or line is lines[0]

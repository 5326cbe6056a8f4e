"""Armor given in words, and belongings."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from strikerank.formats.equipment_names import armor_type
from strikerank.formats.statblock.labels import paragraph, sections
from strikerank.formats.statblock.page import AMOUNT, GONE, Page, Span, merged, words
from strikerank.formats.statblock.spells import known_spell
from strikerank.model.body import LocationKind
from strikerank.model.content import Content

_COVERS: dict[str, tuple[LocationKind, ...]] = {
    r"helm|cap\b|hood|\bhat\b|head": ("head",),
    r"cuirass|breastplate|chest|vest": ("chest",),
    r"hauberk|linothorax|byrnie|body|torso|shirt|jerkin": ("chest", "abdomen"),
    r"skirt|abdomen": ("abdomen",),
    r"greave|\blegs?\b|boots": ("leg",),
    r"pants|trews|trousers": ("leg", "abdomen"),
    r"vambrace|\barms?\b|sleeves": ("arm",),
    r"limbs": ("arm", "leg", "limb"),
}
_POINTS = r"(?<![\w/+-])(\d\d?)(?![\d%/]|d\d| ?(?:ENC|x))"
_UNIT = r"(?:points?|pts?|AP)\b"
_PIECE = r"(?:[^,;()]|\([^()]{0,80}\))+"


_STUFF = (
    r"leather|mail|scale|plate|skin|hide|fur|cloth|linen|padd|cuir|bronze|iron|lamell|bezain|brigand|else|other|rest"
    r"|armou?r|chain|chitin|shell|carapace|feather|bark|quilt|all over|everywhere"
)
# Armor in words ends at a full stop, or at an item with a figure for something else: "Dodge 30%", "SR 7".
_END = re.compile(
    r"(?<!pt)(?<!pts)\.(?: |$)|\0|[,;](?=[^,;()]{1,30}\d ?%)"
    rf"|[,;](?![^,;]{{0,40}}(?:{_STUFF}|{'|'.join(_COVERS)}))(?![^()]{{0,80}}\))"
    r"(?=\s[a-z ]{2,25}:? \d+(?:[,;.\n]|$))",
    re.I,
)
_JOINT = r"and|with|plus|(?<!all )over|under|but|or|that|which"
_CLAUSE = re.compile(
    rf"(?<![a-z])(?!(?:{_JOINT})\b)[^\s,;()+](?:(?! (?:{_JOINT}|regenerat\w+|-)(?!\w))[^,;()+])*",
    re.I,
)
_NAMES_ARMOR = re.compile(rf"{_STUFF}|{'|'.join(_COVERS)}", re.I)
_GARMENT = re.compile(
    r"helm|\bcap\b|hood|\bhat\b|cuirass|breastplate|vest|hauberk|linothorax|byrnie|shirt|jerkin|skirt|greave|boots"
    r"|pants|trews|trousers|vambrace|sleeves",
    re.I,
)
_MADE = re.compile(
    r"leather|mail|scale|plate|cloth|linen|padd|cuir|bronze|iron|lamell|bezain|brigand|chain|quilt", re.I
)
_GROWN = re.compile(r"skin|hide|\bfur\b|scales|chitin|shell|carapace|feather|bark|\bbony|natural", re.I)
_UNITS = re.compile(r"\d+|(?<![a-z])(?:points?|pts?|AP|of|each)\b", re.I)
_NOT_ARMOR = re.compile(
    r"\b(?:shield|buckler|regenerat\w+|heals?|casts?|matrix|per|POT|worth|lunars)\b|\d ?(?:HP|hit points|L)\b", re.I
)
_SOMETIMES = re.compile(r"\b(?:if|when|while|unless|vs|versus|against|can|may|sometimes)\b", re.I)
_UNLABELLED = re.compile(
    r"\b(?:armou?r(?: points)?|AP|(?<=, )ARM(?= \d\d? ?p))[ :=]{1,2}\d\d?(?![\d/%])(?:[ -]?(?:points?|pts?)\b)?"
    r"(?: \([a-z\d, ]{1,40}\))?"
    r"|\b\d\d?[ -](?:points?|pts?\.?) (?:of )?(?:[a-z]{1,12} )?"
    r"(?:armou?r|skin|hide|fur|scales|shell|chitin|leather)\b"
    r"|\b\d\d? (?:AP|armou?r)\b",
    re.I,
)
_MONEY = re.compile(
    rf"(?:^|(?<=[,;.:] )|(?<=\band )|(?<=\bcarries )|(?<=\bcarrying )|(?<=\bhas )|(?<=\bwith ))"
    rf"({AMOUNT}) ?(?:L|lunars)\b"
    r"(?: in (?:coins?|silver|cash))?(?! (?:worth|of|each|per|a)\b|/)(?![^()]{0,80}\))",
    re.I | re.M,
)
_LOOSE_ENDS = re.compile(r"^(?:(?:carries|carrying|has) (?=[ ,.]|$))?[, ]*(?:and\b)?|\b(?:and|with) +\.?$", re.I)


class Armor(Struct):
    """Armor in words."""

    worn: str = ""
    span: Span = (0, 0)
    points: dict[str, int] = {}  # by kind of location, with "" for all over
    figures: list[int] = []  # the printed numbers that they come from
    others: list[Span] = []  # words among it whose figures are for something else
    rivals: bool = False  # two pieces cover one place, and are not said to be layers
    looked_up: list[str] = []  # pieces whose points come from the edition's table
    unknown: list[str] = []  # pieces with no points


def take_armor(page: Page, content: Content) -> Armor:
    armor, text = Armor(), page.text
    if section := next((each for each in sections(page.text) if each.topic == "armor"), None):
        start, end = paragraph(page.text, section)
        stop = _END.search(page.text[start:end])
        end = start + stop.start() if stop else end
        armor = Armor(words(page.text[start:end]), (start, end))
        page.take(section.label, end)
    elif found := next((each for each in _UNLABELLED.finditer(text) if not _of_something_else(each)), None):
        page.take(*found.span())
        worn = re.sub(r"^ARM\b", "", found[0], flags=re.I)
        armor = Armor(words(worn), (found.end() - len(worn), found.end()))
    armor.others = _other_figures(text, armor.span, content)
    for start, end in armor.others:
        text = f"{text[:start]}{' ' * (end - start)}{text[end:]}"
    if armor.worn.lower().startswith("none"):
        armor.points = {"": 0}
    beneath: dict[str, int] = {}
    # In "3 (head 5)", the brackets hold the exceptions.
    exceptions = rf"(\d(?: ?[a-z]{{2,6}})?) \(((?:{'|'.join(_COVERS)})[a-z]? \d[^()]{{0,40}})\)"
    apart = re.sub(exceptions, r"\1, \2", words(text[slice(*armor.span)]), flags=re.I)
    # "head 4 chest 5" is a list without its commas.
    apart = re.sub(rf"(?<=[a-z] \d) (?=(?:{'|'.join(_COVERS)})[a-z]? \d)", ", ", apart, flags=re.I)
    pieces = re.findall(_PIECE, apart)
    read = []
    for piece in pieces:
        layer = beneath if re.search(r"\b(?:underneath|beneath)\W*$", piece, re.I) else armor.points
        figures: list[int] = []
        points = _layered(piece, figures)
        read.append((layer, points, figures))
        for kind, figure in points.items():
            armor.rivals |= layer.get(kind, figure) != figure
            layer[kind] = max(layer.get(kind, 0), figure)
    for layer, points, figures in read:
        if any(layer[kind] == figure for kind, figure in points.items()):
            armor.figures += figures
    # After a figure for all over, names only say what it is made of.
    if "" not in armor.points:
        for piece in pieces:
            if not re.search(_POINTS, piece, re.I):
                _look_up(piece, armor, content)
    armor.points = _added(armor.points, beneath)
    return armor


def _of_something_else(found: re.Match[str]) -> bool:
    """Whether the words that lead up to these points give them to a shield or a spell."""
    lead = re.split(rf"[,;.\n{GONE}]", found.string[max(0, found.start() - 60) : found.start()])[-1]
    return bool(_NOT_ARMOR.search(lead) or re.search(r"\b(?:gives?|adds?|grants?) $", lead, re.I))


def armor_pieces(text: str, content: Content) -> Iterator[tuple[str, Sequence[str], int]]:
    """The armor that a line of kit names: each piece's name, the kinds of location that it is for, and its points.

    A piece with no kinds is worn all over.
    """
    for piece in re.findall(_PIECE, text):
        name = words(re.sub(rf"\([^()]*\)|{_POINTS}(?:[ -]?{_UNIT})?", "", piece, flags=re.I)).strip(" .")
        figure = re.search(rf"{_POINTS}[ -]?{_UNIT}|\((\d\d?)\)", piece, re.I)
        listed = armor_type(name, content)
        if _NOT_ARMOR.search(piece) or not name:
            continue
        if figure and _NAMES_ARMOR.search(name):
            yield name, _covered(piece), int(figure[1] or figure[2])
        elif listed:
            yield name, listed.covers or _covered(piece), listed.points


def kit_and_note(armor: Armor, content: Content) -> tuple[list[str], str]:
    """The pieces that can be taken off, as kit. If there is more to it, such as a hide, all its words as a note."""
    if armor.worn.lower() in ("", "none") or armor.worn.isdigit():
        return [], ""
    layers = (
        re.split(r" (?:plus|\+|(?<!all )over|under|beneath) (?![^()]{0,80}\))", piece, flags=re.I)
        for piece in re.findall(_PIECE, armor.worn)
    )
    pieces = [piece for each in layers for part in each for piece in _apart(words(part).removeprefix("and ")) if piece]
    kit = [_as_kit(each) for each in pieces if _is_worn(each, content)]
    return kit, "" if len(kit) == len(pieces) else f"Its armor is {armor.worn}."


def _apart(text: str) -> list[str]:
    """'Lead scale and 1-point skin' is two pieces, and 'leather on body and limbs' is one."""
    parts = re.split(r" and (?![^()]{0,80}\))", text, flags=re.I)
    return (
        parts if all(_GARMENT.search(each) or _MADE.search(each) or _GROWN.search(each) for each in parts) else [text]
    )


def _is_worn(piece: str, content: Content) -> bool:
    made = _MADE.search(piece) or any(armor_type(name, content) for name, _, _ in armor_pieces(piece, content))
    return bool(_GARMENT.search(piece) or (made and not _GROWN.search(piece)))


def _as_kit(piece: str) -> str:
    """'2 pts leather' is not the name of a thing."""
    return f"{piece} armor" if re.search(r"\b(?:leather|cloth|linen|bronze|iron|scale|plate)$", piece, re.I) else piece


def record_uses(page: Page, armor: Armor, *, in_kit: bool, counted: bool) -> None:
    """Tell the page whether the words were kept, and whether their figures went onto the body."""
    if in_kit:
        page.use(armor.span, "kit")
    for found in re.compile(_POINTS, re.I).finditer(page.whole, *armor.span) if counted else ():
        if int(found[1]) in armor.figures:
            page.use(found.span(), "armor")
        elif not any(start <= found.start() < end for start, end in armor.others):
            page.skip(found.span(), f"{found[1]} in “{armor.worn}”: it is not added to the armor.")
    for span in armor.others:
        page.skip(span, f"{' '.join(page.whole[slice(*span)].split())}: it is not counted as armor.")


def _other_figures(text: str, span: Span, content: Content) -> list[Span]:
    """The clauses whose figures are not armor. The first is armor unless it says otherwise. The rest must say so."""
    found: list[Span] = []
    owner, owner_at = "", span[0]
    settled = words(text[slice(*span)]).lower().startswith("none")
    for clause in _CLAUSE.finditer(text, *span):
        said, start = words(_UNITS.sub("", clause[0])), clause.start()
        end = start + len(clause[0].rstrip())
        figure = re.search(_POINTS, clause[0], re.I)
        # In "helm (3)", the words before the brackets say what the figure is for, unless they have their own.
        if text.count("(", span[0], start) <= text.count(")", span[0], start):
            owner, owner_at = "" if figure else said, start
        if not figure:
            continue
        about = f"{owner} {clause[0]}"
        named = _NAMES_ARMOR.search(about) and not _SOMETIMES.search(about)
        # "2 points of protection" is not the spell.
        spell = known_spell(said, content) and (said[0].isupper() or words(clause[0][: figure.start()]))
        if _NOT_ARMOR.search(owner) or (not said and known_spell(owner, content)):
            found.append((owner_at, end + text.startswith(")", end)))
        elif spell or _NOT_ARMOR.search(about) or (settled and not named):
            found.append((start, end))
        else:
            settled = True
    return merged(found)


def _covered(piece: str) -> list[str]:
    return [kind for pattern, each in _COVERS.items() if re.search(pattern, piece, re.I) for kind in each]


def _look_up(piece: str, armor: Armor, content: Content) -> None:
    """Add the points of pieces that are only named. In 'plate greaves and vambraces', both are plate."""
    material = ""
    for name in filter(None, map(words, re.split(r"\b(?:and|with|plus|over)\b(?![^()]*\))", piece, flags=re.I))):
        *first, _ = name.split()
        material = " ".join(first) or material
        kind = armor_type(name if first else f"{material} {name}", content)
        if kind is None:
            armor.unknown.append(name)
            continue
        armor.looked_up.append(f"{kind.name} {kind.points}")
        for place in kind.covers or _covered(name) or [""]:
            armor.points[place] = max(armor.points.get(place, 0), kind.points)


def _added(*layers: dict[str, int]) -> dict[str, int]:
    return {kind: sum(each.get(kind, each.get("", 0)) for each in layers) for layer in layers for kind in layer}


def _layered(piece: str, figures: list[int]) -> dict[str, int]:
    """Add up layers: '1-point skin plus a helm (3)' is 4 on the head, 1 elsewhere. Numbers used go in `figures`."""
    points: dict[str, int] = {}
    for layer in _parts(piece, r"plus|\+|over|under|beneath|underneath"):
        added: dict[str, int] = {}
        for part in _parts(layer, "and"):
            if figure := re.search(_POINTS, part, re.I):
                figures.append(int(figure[1]))
                added |= {kind: max(added.get(kind, 0), int(figure[1])) for kind in _reach(part, figure)}
        points = _added(points, added)
    return points


def _reach(part: str, figure: re.Match[str]) -> list[str]:
    """Where one figure applies. '4 points (ring mail and a helm)' names more than the head, so it is all over."""
    bracketed = part.count("(", 0, figure.start()) > part.count(")", 0, figure.start())
    named = re.split(r",|\b(?:and|with)\b", re.sub(r"\([^()]*\)", "", part) if bracketed else part, flags=re.I)
    return [""] if len(named) > 1 and not all(map(_covered, named)) else _covered(part) or [""]


def _parts(text: str, joint: str) -> list[str]:
    """Split outside brackets, and only if that leaves one figure to a part: 'head and chest 3' stays whole."""
    parts = re.split(rf" (?:{joint}) (?![^()]{{0,80}}\))", text, flags=re.I)
    return parts if all(len(re.findall(_POINTS, part, re.I)) == 1 for part in parts) else [text]


def take_kit(page: Page) -> tuple[tuple[str, ...], int]:
    """Its belongings in words, and the Lunars among them."""
    kit, lunars, text = [], 0, page.text
    for section in sections(text):
        if section.topic == "kit":
            start, end = paragraph(text, section)
            start = end - len(text[start:end].lstrip())
            page.take(section.label, start)
            # Another reader may have taken a figure from the middle of the list.
            for run in re.compile(f"[^{GONE}]+").finditer(text, start, end):
                page.use(run.span(), "kit")
            for money in _MONEY.finditer(text[start:end]):
                lunars += int(money[1].replace(",", ""))
                page.use((start + money.start(), start + money.end()), "purse")
            rest = (words(_LOOSE_ENDS.sub("", each)) for each in _MONEY.sub("", text[start:end]).split(";"))
            kit += [re.sub(r" ,(?= )", "", each) for each in rest if each]
    return tuple(kit), lunars

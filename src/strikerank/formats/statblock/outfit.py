"""Armor given in words, and belongings."""

import re

from strikerank.formats.statblock.labels import paragraph, sections
from strikerank.formats.statblock.page import Page, words
from strikerank.model.body import LocationKind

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


def take_armor(page: Page) -> tuple[dict[str, int], str]:
    """Points by kind of location, with "" for all over, and the words that they came from."""
    worn = ""
    if section := next((each for each in sections(page.text) if each.topic == "armor"), None):
        start, end = paragraph(page.text, section)
        stop = re.search(r"(?<!pt)(?<!pts)\.(?: |$)|\0|[,;](?=[^,;()]{1,30}\d ?%)", page.text[start:end])
        end = start + stop.start() if stop else end
        worn = words(page.text[start:end])
        page.take(section.label, end)
    elif found := page.take_first(
        r"\b(?:armou?r(?: points)?|AP|(?<=, )ARM(?= \d\d? ?p))[ :=]{1,2}\d\d?(?![\d/%])(?:[ -]?(?:points?|pts?)\b)?"
        r"(?: \([a-z\d, ]{1,40}\))?"
        r"|\b\d\d?[ -](?:points?|pts?\.?) (?:of )?(?:[a-z]{1,12} )?"
        r"(?:armou?r|skin|hide|fur|scales|shell|chitin|leather)\b"
        r"|\b\d\d? (?:AP|armou?r)\b"
    ):
        worn = words(re.sub(r"^ARM\b", "", found[0], flags=re.I))
    points: dict[str, int] = {}
    beneath: dict[str, int] = {}
    # In "3 (head 5)", the brackets hold the exceptions.
    apart = re.sub(
        rf"(\d(?: ?[a-z]{{2,6}})?) \(((?:{'|'.join(_COVERS)})[a-z]? \d[^()]{{0,40}})\)", r"\1, \2", worn, flags=re.I
    )
    for piece in re.findall(r"(?:[^,;()]|\([^()]{0,80}\))+", apart):
        layer = beneath if re.search(r"\b(?:underneath|beneath)\W*$", piece, re.I) else points
        for kind, figure in _layered(piece).items():
            layer[kind] = max(layer.get(kind, 0), figure)
    return _added(points, beneath), worn


def _added(*layers: dict[str, int]) -> dict[str, int]:
    return {kind: sum(each.get(kind, each.get("", 0)) for each in layers) for layer in layers for kind in layer}


def _layered(piece: str) -> dict[str, int]:
    """'1-point skin plus a helm (3)' is 4 on the head and 1 elsewhere."""
    points: dict[str, int] = {}
    for layer in _parts(piece, r"plus|\+|over|under|beneath|underneath"):
        added: dict[str, int] = {}
        for part in _parts(layer, "and"):
            if figure := re.search(_POINTS, part, re.I):
                kinds: list[str] = [
                    kind for pattern, each in _COVERS.items() if re.search(pattern, part, re.I) for kind in each
                ]
                added |= {kind: max(added.get(kind, 0), int(figure[1])) for kind in kinds or [""]}
        points = _added(points, added)
    return points


def _parts(text: str, joint: str) -> list[str]:
    """Split outside brackets, and only if that leaves one figure to a part: 'head and chest 3' stays whole."""
    parts = re.split(rf" (?:{joint}) (?![^()]{{0,80}}\))", text, flags=re.I)
    return parts if all(len(re.findall(_POINTS, part, re.I)) == 1 for part in parts) else [text]


def take_kit(page: Page) -> tuple[str, ...]:
    kit, text = [], page.text
    for section in sections(text):
        if section.topic == "kit":
            start, end = paragraph(text, section)
            kit += [words(each) for each in text[start:end].split(";") if words(each)]
            page.take(section.label, end)
    return tuple(kit)

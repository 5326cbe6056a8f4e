"""The mount, spirits and retinue of a paper sheet. Once they are creatures in play, each has a sheet of its own."""

from collections.abc import Mapping
from typing import Literal, cast

from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.formats.paper.form import Box, Form, name_in, number
from strikerank.formats.paper.magic import read_spells
from strikerank.model.content import Content
from strikerank.model.link import MOST_COMPANIONS, RETAINER_KINDS, SPIRIT_KINDS, RetainerKind, Spirit, SpiritKind
from strikerank.model.names import look_up, slug
from strikerank.model.sheet import Retainer, Sheet
from strikerank.packs.format import CreatureEntry
from strikerank.packs.library import Library
from strikerank.rules.linking import check_kind

_MIND: tuple[Literal["INT", "POW", "CHA"], ...] = ("INT", "POW", "CHA")
_MOST_SPIRITS = 10
_MOST_IN_A_SPIRIT = 1000
# What a mount that the library lacks is like, until its row says otherwise. The figures are ours.
_ANY_MOUNT = CreatureEntry(
    "Mount",
    {"STR": 28, "CON": 13, "SIZ": 28, "POW": 10, "DEX": 13},
    body="quadruped",
    armor=1,
    move=12,
    kinds=("mount",),
)


def mounts(content: Content) -> dict[str, Sheet]:
    return {key: each for key, each in content.creatures.items() if "mount" in each.nature.kinds}


def _figure_boxes(form: Form, key: str, title: str, usual: Sheet | None) -> list[Box]:
    """A companion's hit points, Move and armor. A blank one is as the `usual` sheet has it."""
    hide = max((each.armor for each in usual.locations), default=0) if usual else None
    return [
        form.box(f"{key}/{column}", f"{title} {label}", "number", None, figure)
        for column, label, figure in (
            ("hit_points", "hit points", usual.hit_points if usual else None),
            ("move", "Move", usual.move if usual else None),
            ("armor", "armor", hide),
        )
    ]


def _with_figures(sheet: Sheet, boxes: list[Box]) -> Sheet:
    points, move, armor = boxes
    sheet = sheet.but(hit_points=number(points, least=1), move=number(move) or 0)
    if (worn := number(armor)) is not None and armor.text:
        sheet = replace(sheet, locations=tuple(replace(each, armor=worn) for each in sheet.locations))
    return sheet


def read_mount(form: Form, sheet: Sheet, library: Library) -> tuple[Sheet, Sheet | None]:
    """The rider's sheet with the kind that it rides, and the mount's own if the row makes it more than that."""
    known = mounts(library.content)
    had = known[sheet.nature.mount].name if sheet.nature.mount in known else sheet.nature.mount
    kind = form.box("mount/animal", "Mount", "text", had)
    kind.names, animal = "mounts", name_in(kind)
    listed = look_up(known, animal)
    usual = listed or library.sheet(replace(_ANY_MOUNT, rules=sheet.rules))
    if animal and not listed and kind.changed:
        kind.hint(f"The library lacks {animal}. Its other figures are an ordinary mount’s, until you edit its sheet.")
        kind.suggest(animal, (each.name for each in known.values()))
    named = form.box("mount/name", "Mount’s name", "text")
    figures = _figure_boxes(form, "mount", "Mount’s", usual if animal else None)
    form.add("mount", "", [kind, named, *figures])
    mount = _with_figures(usual, figures).but(name=name_in(named) or animal)
    if kind.changed:
        sheet = sheet.but(mount=slug(listed.name) if listed else "")
    particular = any(each.text for each in (named, *figures))
    if particular and not animal and not kind.problem:
        kind.problem = "Say what animal it is."
    return sheet, mount if animal and (particular or (kind.changed and not listed)) else None


def _spirit(form: Form, key: str, own: Spirit | None, content: Content) -> Spirit | None:
    was, place = own or Spirit(), key.rpartition("/")[2]
    title = (was.name or f"Spirit {place}") if own else f"New spirit {place}"
    named = form.box(f"{key}/name", f"{title} name", "text", was.name)
    sort, kind = form.choice(f"{key}/kind", f"{title} kind", {each: each for each in SPIRIT_KINDS}, was.kind)
    figures = {
        name: form.box(f"{key}/{name}", f"{title} {name}", "number", was.characteristics.get(name)) for name in _MIND
    }
    for box in figures.values():
        box.example = "rolled"
    spells = read_spells(form, f"{key}/spirit_magic", f"{title} spirit magic", was.spirit_magic, "spirit", content)
    boxes = [named, sort, *figures.values(), form.boxes[f"{key}/spirit_magic"]]
    form.add("spirits", "", boxes, new=own is None)
    if was.name and not named.text:
        named.hint(f"{was.name} leaves the sheet.")
        return None
    given = {name: value for name, box in figures.items() if (value := number(box, 1, _MOST_IN_A_SPIRIT))}
    spirit = Spirit(cast(SpiritKind, kind), name_in(named), given, spells)
    return spirit if spirit == own or spirit.name or given or spells else None


def read_spirits(form: Form, sheet: Sheet, content: Content, *, in_play: bool) -> tuple[Sheet, list[Spirit]]:
    """The sheet, and the spirits that are new on it. With `in_play`, those that it had are creatures by now."""
    had = sheet.nature.spirits
    kept = had if in_play else [_spirit(form, f"spirit/{at}", each, content) for at, each in enumerate(had, 1)]
    spirits, added = list(filter(None, kept)), []
    for key in form.new_rows("spirit"):
        if spirit := _spirit(form, key, None, content):
            added.append(spirit)
            if len(spirits) + len(added) > _MOST_SPIRITS:
                form.boxes[f"{key}/name"].problem = f"A sheet has at most {_MOST_SPIRITS} spirits."
    return sheet.but(spirits=(*spirits, *added)), added


def _retainer(form: Form, key: str, own: Retainer | None, known: Mapping[str, Sheet]) -> Retainer | None:
    """Naming a creature gives it that one's sheet, in place of any that it had."""
    title = own.sheet.name if own else f"New retainer {key.rpartition('/')[2]}"
    named = form.box(f"{key}/name", f"{title} name", "text", own and own.sheet.name)
    source = form.box(f"{key}/creature", f"{title} creature", "text")
    source.names, source.example = "creatures", "as it is" if own else ""
    wanted = name_in(source)
    copied = look_up(known, wanted) if wanted else None
    sheet = copied.but(adventurer=False, retinue=()) if copied else own.sheet if own else None
    options: dict[str, str] = {each: each for each in RETAINER_KINDS}
    sort, kind = form.choice(f"{key}/kind", f"{title} kind", options, own.kind if own else "follower")
    figures = _figure_boxes(form, key, title, sheet)
    form.add("retinue", "", [named, source, sort, *figures], new=own is None)
    if own and not named.text:
        named.hint(f"{title} leaves the sheet.")
        return None
    if wanted and not copied:
        source.problem = f"No creature is called {wanted}. Add it to the bestiary first."
        source.suggest(wanted, (each.name for each in known.values()))
    elif sheet is None and not source.problem and any(each.text for each in (named, *figures)):
        source.problem = "Say what creature it is."
    if sheet is None:
        return None
    sheet = _with_figures(sheet, figures).but(name=name_in(named) or sheet.name)
    try:
        check_kind(sheet, sheet.name, cast(RetainerKind, kind))
    except BadInput as error:
        sort.problem = str(error)
    return Retainer(cast(RetainerKind, kind), sheet)


def read_retinue(form: Form, sheet: Sheet, known: Mapping[str, Sheet]) -> Sheet:
    """`known` are the creatures that can be copied into it, by the slugs of their names."""
    nature = sheet.nature
    rows: dict[str, Retainer | None] = {f"retinue/{at}": each for at, each in enumerate(nature.retinue, 1)}
    retinue: list[Retainer] = []
    for key, own in (rows | dict.fromkeys(form.new_rows("retinue"))).items():
        if retainer := _retainer(form, key, own, known):
            retinue.append(retainer)
            if len((*retinue, *nature.spirits, *nature.companions)) > MOST_COMPANIONS:
                form.boxes[f"{key}/name"].problem = f"A creature has at most {MOST_COMPANIONS} companions."
    return sheet.but(retinue=tuple(retinue))

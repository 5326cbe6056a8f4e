"""The spells, cults and belongings of a paper sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from strikerank.formats.paper.figures import MOST_LUNARS
from strikerank.formats.paper.form import Box, Form, Hint, dice, entries, name_in, number
from strikerank.formats.statblock.spells import ALL_COMMON, COMMON, COMMON_TAKEN_AS, known_spell, points_in
from strikerank.model.content import Content
from strikerank.model.names import look_up, slug
from strikerank.model.sheet import Membership, Rank, Sheet
from strikerank.model.spell import Item
from strikerank.packs.creatures import points_bought
from strikerank.packs.format import MOST_CULTS
from strikerank.rules.editions import build_of
from strikerank.rules.magic.divine import magic_label, point_name, points_label
from strikerank.rules.magic.known import read, split

_RANKS = {"": "not recorded", "lay": "lay member", "initiate": "initiate", "priest": "priest", "Rune Lord": "Rune Lord"}
_MAGIC = {"spirit": "spirit magic", "rune": "Rune magic"}
_MOST_SPELLS = 200
_MOST_IN_AN_ITEM = 1000
_UNIT = re.compile(r"(?<=\d)[ -]?(?:points?|pts?)\.?(?=\)?$)", re.I)
_TIMES = re.compile(r"(?: [x×]|×) ?(\d+)$| ?\([x×] ?(\d+)\)$", re.I)
_VARIABLE = re.compile(r" ?\((?:var\.?|variable)\)$", re.I)
_REMARK = re.compile(r"(?P<name>[^()]*[^() ]) ?\([^\d()]+\)")


class Joined(NamedTuple):
    sheet: Sheet
    moved: dict[int, int]  # the new index of each cult that it is still in, by its old one


def _plain_entry(typed: str, box: Box, content: Content) -> str:
    """Without what the books print after a spell: 'Heal (2 pts.)' is 'Heal (2)', and 'Shield (var.)' is 'Shield'.

    'Shield x2' is 'Shield 2'.
    """
    entry = _TIMES.sub(r" \1\2", _VARIABLE.sub("", _UNIT.sub("", typed)))
    found = _REMARK.fullmatch(entry)
    if found and not known_spell(entry, content) and known_spell(found["name"], content):
        box.hint(f"{entry} is taken as {found['name']}.")
        return found["name"]
    return entry


def _with_the_common_named(listed: Sequence[str], box: Box) -> Sequence[str]:
    """With "all common Rune spells" replaced by those of them that the list lacks."""
    if not any(map(ALL_COMMON.match, listed)):
        return listed
    box.hint(COMMON_TAKEN_AS)
    rests = (each[found.end() :].strip() if (found := ALL_COMMON.match(each)) else each for each in listed)
    named = list(filter(None, rests))
    given = {slug(split(each.partition("(")[0])[0]) for each in named}
    return [*named, *(each for each in COMMON if slug(each) not in given)]


def read_spells(
    form: Form, key: str, label: str, own: tuple[str, ...], magic: str, content: Content
) -> tuple[str, ...]:
    """A list such as 'Heal 2, Disruption'. A spell that the library lacks is kept by name."""
    box = form.box(key, label, "list", ", ".join(own))
    box.example = "e.g. Bladesharp 2, Heal 1, Disruption" if magic == "spirit" else "e.g. Shield, Heal Wound"
    listed = entries(box.text.removesuffix("."), "list") if box.changed else own
    if len(listed) > _MOST_SPELLS and box.changed:
        box.problem = f"A list has at most {_MOST_SPELLS} spells."
        return own
    spells = {}
    for typed in _with_the_common_named(listed, box) if magic == "rune" and box.changed else listed:
        entry = typed if typed in own else _plain_entry(typed, box, content)
        name, points = split(entry)
        if entry not in own and not name_in(box, name):
            continue
        spell = known_spell(name, content)
        if spell is None:
            box.hints.append(Hint(f"{name} is not in the library yet.", undefined=(magic, name)))
            box.suggest(name, {each.name for each in content.spells.values() if each.magic == magic})
        elif entry not in own:
            if spell.magic != magic:
                box.hint(f"{spell.name} is {_MAGIC[spell.magic]}.")
            # Brackets after a Rune spell give its cost, and so does any number after a spell of fixed size.
            cost = bool(re.search(r"\)$", entry)) if spell.magic == "rune" else not spell.variable
            name = name if slug(name) in content.spells and slug(name) != slug(spell.name) else spell.name
            if points and _TIMES.search(typed):
                points = points_in(points, spell)
            entry = name if points is None or cost else f"{name} {points}"
        if slug(name) in spells and box.changed:
            box.problem = f"{name} is given twice."
        spells[slug(name)] = entry
    return tuple(spells.values()) if box.changed else own


def read_spirit_magic(form: Form, sheet: Sheet, content: Content) -> Sheet:
    spells = read_spells(form, "spirit_magic", "Spirit magic", sheet.spirit_magic, "spirit", content)
    return replace(sheet, spirit_magic=spells)


def _cult(form: Form, key: str, own: Membership | None, sheet: Sheet, content: Content) -> Membership | None:
    title = (own.cult or "Cult") if own else f"New cult {key.rpartition('/')[2]}"
    was = own or Membership(rank="initiate")
    named = form.box(f"{key}/name", f"{title} name", "text", was.cult)
    named.names, name = "cults", name_in(named)
    if name and named.changed:
        if known := look_up(content.cults, name):
            name = known.name
        elif parent := content.cult(name):
            named.hint(f"{name} has the Runes, spells and holy days of {parent.name}.")
        else:
            named.hint(f"The library lacks {name}, so it is kept by name.")
            named.suggest(name, {each.name for each in content.cults.values()})
    ranked, rank = form.choice(f"{key}/rank", f"{title} rank", _RANKS, was.rank)
    spells = read_spells(form, f"{key}/rune_magic", f"{title} {magic_label(sheet)}", was.rune_magic, "rune", content)
    usual = points_bought(content, spells) if build_of(sheet).one_use_magic else 0
    pool = form.box(f"{key}/rune_points", f"{title} {points_label(sheet)}", "number", own and own.rune_points, usual)
    years = form.box(f"{key}/years", f"{title} years", "number", own and own.cult_years, 0)
    member = Membership(name, cast(Rank, rank), number(years, most=1000) or 0, number(pool) or 0, spells)
    if spells and not member.rune_points and not pool.problem:
        pool.hint(f"It has no {point_name(sheet)}s to cast with.")
    form.add("cults", "", [named, ranked, pool, years, form.boxes[f"{key}/rune_magic"]], new=own is None)
    if own and own.cult and not named.text:
        named.hint(f"{own.cult} leaves the sheet, with its {point_name(sheet)}s and spells.")
        return None
    return member if name or spells or member.rune_points or member == own else None


def read_cults(form: Form, sheet: Sheet, content: Content) -> Joined:
    rows: dict[str, Membership | None] = {f"cult/{each.cult}": each for each in sheet.cults}
    cults: list[Membership] = []
    moved = {}
    for index, (key, own) in enumerate((rows | dict.fromkeys(form.new_rows("cult"))).items()):
        member, named = _cult(form, key, own, sheet, content), form.boxes[f"{key}/name"]
        if member is None or named.problem:
            continue
        if cults and not member.cult:
            named.problem = "Name the cult."
        elif any(slug(each.cult) == slug(member.cult) for each in cults):
            named.problem = f"{member.cult} is given twice."
        elif len(cults) > MOST_CULTS:
            named.problem = f"A sheet has at most {MOST_CULTS + 1} cults."
        else:
            if own:
                moved[index] = len(cults)
            cults.append(member)
    return Joined(replace(sheet, cults=tuple(cults)), moved)


def _item(form: Form, key: str, own: Item | None, content: Content) -> Item | None:
    title, was = own.name if own else f"New item {key.rpartition('/')[2]}", own or Item("")
    named = form.box(f"{key}/name", f"{title} name", "text", was.name)
    stores = form.box(f"{key}/stores", f"{title} magic points", "number", was.stores or None)
    matrix = form.box(f"{key}/matrix", f"{title} matrix", "text", was.matrix)
    heals = form.box(f"{key}/heals", f"{title} heals", "text", was.heals)
    doses = form.box(f"{key}/doses", f"{title} doses", "number", was.doses, 1)
    boxes: list[Box] = [named, stores, matrix, heals, doses]
    form.add("items", "", boxes, new=own is None)
    matrix.names = "spells"
    if (spell := split(name_in(matrix))[0]) and not look_up(content.spells, spell):
        matrix.hints.append(Hint(f"{spell} is not in the library yet.", undefined=("spirit", spell)))
        matrix.suggest(spell, {each.name for each in content.spells.values()})
    item = replace(
        was,
        name=name_in(named),
        stores=number(stores, most=_MOST_IN_AN_ITEM) or 0,
        matrix=name_in(matrix),
        heals=dice(heals).text if heals.changed and heals.text else heals.text,
        doses=number(doses, most=_MOST_IN_AN_ITEM) or 0,
    )
    if not own and not named.text and any(each.changed for each in boxes):
        named.problem = "Name the item."
    return item if item.name else None


def read_belongings(form: Form, sheet: Sheet, content: Content) -> tuple[Sheet, dict[str, str]]:
    """The sheet, and the new name of each item that it had. That is empty for one that is gone."""
    rows: list[tuple[str, Item | None]] = [(f"item/{each.name}", each) for each in sheet.items]
    items: list[Item] = []
    renamed = {}
    for key, own in (*rows, *((key, None) for key in form.new_rows("item"))):
        item, named = _item(form, key, own, content), form.boxes[f"{key}/name"]
        if item and named.changed and any(item.name == each.name for each in (*items, *sheet.items) if each is not own):
            named.problem = f"{item.name} has a row already."
        elif item:
            items.append(item)
        if own:
            renamed[own.name] = item.name if item else ""
    kit = form.box("kit", "Kit", "lines", "\n".join(sheet.kit))
    kit.example = "One thing to a line"
    lunars = form.box("lunars", "Lunars", "number", sheet.lunars, 0)
    return replace(
        sheet,
        items=tuple(items),
        kit=tuple(entries(kit.text, "lines")) if kit.changed else sheet.kit,
        lunars=number(lunars, most=MOST_LUNARS) or 0,
    ), renamed


def without_lost_spells(sheet: Sheet, old: Sheet, content: Content) -> Sheet:
    """It does not open a fight with a spell that has left the sheet."""
    lost = spell_names(old, content) - spell_names(sheet, content)
    opening = tuple(each for each in sheet.tactics.opening if read(content, each).name not in lost)
    return replace(sheet, tactics=replace(sheet.tactics, opening=opening))


def spell_names(sheet: Sheet, content: Content) -> set[str]:
    listed = (*sheet.spirit_magic, *sheet.rune_magic, *(each.matrix for each in sheet.items if each.matrix))
    return {read(content, each).name for each in listed}

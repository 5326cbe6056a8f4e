"""A whole paper sheet: a new one, or a creature's with someone's changes."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from strikerank.errors import BadInput
from strikerank.formats.paper import companions, figures, magic, ratings, weapons
from strikerank.formats.paper.form import Box, Changes, Form, name_in
from strikerank.model.link import Spirit
from strikerank.model.names import slug
from strikerank.model.sheet import Sheet
from strikerank.packs.format import CreatureEntry
from strikerank.packs.library import Library
from strikerank.packs.weapons import ready
from strikerank.rules.editions import EDITIONS, edition
from strikerank.rules.ruleset import Ruleset

SPIRIT = "spirit"  # in place of a body plan
_HUMAN = "Human"
Standing = Literal["", "in play", "fighting"]  # empty for a sheet that has yet to come to the table
_ROWS = ("weapon/", "skill/", "passion/", "item/", "cult/", "location/", "spirit/", "retinue/")


class Filled(Struct):
    """What a page spells out. While it has problems, the sheet has the usual figure for each."""

    form: Form
    sheet: Sheet
    name: str
    notes: str  # the GM's
    weapons: dict[str, str]  # the new name of each that has one. It is empty for one that is gone
    items: dict[str, str]  # likewise
    cults: dict[int, int]  # the new index of each that is left
    mount: Sheet | None  # if it is more than the kind that the sheet names
    spirits: list[Spirit]  # those that are new

    @property
    def left_over(self) -> list[tuple[str, str]]:
        """The key and text of each change to a row that the creature no longer has."""
        typed = self.form.changes.typed
        return [(key, text) for key, text in typed.items() if key.startswith(_ROWS) and key not in self.form.boxes]

    def check(self) -> None:
        """Raises `BadInput` if any box has a problem."""
        if problems := self.form.problems:
            first, more = problems[0], len(problems) - 1
            others = f" {more} more {'is' if more == 1 else 'are'} marked on the sheet." if more else ""
            raise BadInput(f"{first.label}: {first.problem}{others} Nothing was saved.")


def _read(
    form: Form, old: Sheet, name: str, notes: str, library: Library, played: Ruleset, *, new: bool, standing: Standing
) -> Filled:
    content = library.content.under(old.rules)
    named = form.box("name", "Name", "text", name)
    if not name_in(named) and not named.problem:
        named.problem = "Give it a name."
    sheet = figures.read_background(form, old)
    sheet = figures.read_characteristics(form, sheet, new=new)
    sheet = figures.read_bonuses(form, figures.read_attributes(form, sheet, content, played))
    sheet = ratings.read_passions(form, ratings.read_runes(form, sheet, content))
    sheet = figures.read_locations(form, sheet, old, library)
    sheet, renamed = weapons.read_weapons(form, sheet, old, content, fighting=standing == "fighting")
    sheet = ratings.read_skills(form, sheet, old, content)
    sheet, moved = magic.read_cults(form, magic.read_spirit_magic(form, sheet, content), content)
    sheet, items = magic.read_belongings(form, sheet, content)
    sheet, mount = companions.read_mount(form, sheet, library)
    sheet, spirits = companions.read_spirits(form, sheet, content, in_play=standing != "")
    description = form.box("description", "Description", "prose", old.about.description)
    note = form.box("note", "Notes on the sheet", "prose", old.about.note)
    secret = form.box("notes", "Your notes, which players never see", "prose", notes)
    sheet = magic.without_lost_spells(sheet, old, content).but(description=description.text, note=note.text)
    return Filled(form, sheet, name_in(named), secret.text, renamed, items, moved, mount, spirits)


def _is_usual(box: Box) -> bool:
    """A Rune or skill at its usual figure is still on the sheet, which a blank would take it off."""
    return box.was == box.usual and not box.key.startswith(("skill/", "rune/")) and not box.key.endswith("/parry")


def edited(
    old: Sheet,
    changes: Changes,
    library: Library,
    *,
    name: str,
    notes: str = "",
    printed: Collection[str] = (),
    played: Ruleset | None = None,
    new: bool = False,
    standing: Standing = "",
) -> Filled:
    """A sheet with these changes. A figure that is as the rules derive it follows them, unless it was `printed`."""
    played = played or edition(old.rules)
    plain = _read(Form(Changes()), old, name, notes, library, played, new=new, standing=standing).form
    blank = {key for key, box in plain.boxes.items() if _is_usual(box) and key not in printed}
    return _read(Form(changes, blank), old, name, notes, library, played, new=new, standing=standing)


def blank(changes: Changes, library: Library, rules: str, *, adventurer: bool) -> Filled:
    """A new sheet. It starts as an average one of its species, under the edition `rules` unless it names another."""
    head = Form(changes)
    _, rules = head.choice("rules", "Edition", {key: each.title for key, each in EDITIONS.items()}, rules)
    kinds = sorted({each.name for each in library.content.under(rules).species.values()})
    _, species = head.choice("species", "Species", {each: each for each in kinds} | {"": "Another"}, _HUMAN)
    plans = {key: key.replace("-", " ") for key in library.bodies(rules)}
    _, body = head.choice("body", "Body", {"": "as its species"} | plans | {SPIRIT: "none: a spirit"})
    entry = CreatureEntry("New", rules=rules, adventurer=adventurer, species=species or _HUMAN)
    if body == SPIRIT:
        average = library.sheet(entry).characteristics
        own = {key: value for key, value in average.items() if key in ("INT", "POW", "CHA")}
        start = library.sheet(replace(entry, species="", characteristics=own, kinds=(SPIRIT,)))
    else:
        start = library.sheet(replace(entry, body=body))
        start = start if species else start.but(species="", varies={})
    filled = edited(start, Changes(changes.typed), library, name="", new=True)
    filled.form.boxes |= head.boxes
    sheet = replace(filled.sheet, name=filled.name if slug(filled.name) else start.name)
    filled.sheet = weapons.with_off_hand_weapon(replace(sheet, ready=ready(sheet, None)))
    return filled

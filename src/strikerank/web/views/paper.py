"""The paper sheet's page: a new creature, a pasted one, one that a player has handed in, or one that is edited."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from strikerank.campaign.adventuring import solo
from strikerank.campaign.commands.sheets import page_of, retainer_kinds
from strikerank.campaign.context import CommandContext
from strikerank.campaign.players.drafts import CharacterDraft
from strikerank.dice.source import SeededDice
from strikerank.errors import StrikerankError
from strikerank.features.registry import new_context
from strikerank.formats.correction_keys import SEEN
from strikerank.formats.importing import read_text
from strikerank.formats.paper.companions import mounts
from strikerank.formats.paper.filling import Filled, blank
from strikerank.formats.paper.form import Box, Changes, Hint, Row
from strikerank.formats.paper.pasted import corrections, pasted
from strikerank.formats.paper.ratings import OTHER
from strikerank.formats.paper.weapons import COLUMNS
from strikerank.formats.reading import Reading
from strikerank.formats.sheet_contents import other_skills
from strikerank.model.audience import numbers_known
from strikerank.model.creature import Creature
from strikerank.model.encounter import USUAL_DISTANCE
from strikerank.model.parts import total
from strikerank.model.sheet import CATEGORIES, Sheet
from strikerank.rules import shown
from strikerank.rules.companions import companions_of
from strikerank.rules.editions import edition
from strikerank.rules.magic.divine import magic_label, points_label
from strikerank.web.site import Site
from strikerank.web.views.avatar import avatar_of
from strikerank.web.views.imports import CreaturePreview

_MORALES = {"usual": "acts sensibly", "fearless": "fights to the death", "flees": "flees", "surrenders": "surrenders"}
_PASSIONS = ("Devotion (", "Fear (", "Hate (", "Honor", "Love (Family)", "Loyalty (")
_COLUMNS = COLUMNS | {"rank": "Rank", "years": "Years", "creature": "Creature"}
_COLUMNS |= {"stores": "Stores MP", "matrix": "Matrix of", "heals": "Heals", "doses": "Doses", "name": "Name"}
_COLUMNS |= {"animal": "Mount", "move": "Move", "armor": "Armor", "spirit_magic": "Spirit magic"}
_COLUMNS |= {name: name for name in ("INT", "POW", "CHA")}


class Typing(NamedTuple):
    """What the browser holds of a sheet that is not saved yet."""

    changes: Changes = Changes()
    text: str = ""  # pasted
    current: str = ""  # the key of the pasted creature that is on show
    tried: bool = False  # to save it, so what is missing is a problem by now


class HintView:
    def __init__(self, hint: Hint) -> None:
        self.text, self.instead, self.text_then = hint.text, hint.instead, hint.text_then
        self.magic, self.spell = hint.undefined or ("", "")


class BoxView:
    def __init__(self, box: Box, prefix: str, headings: Mapping[str, str], *, tried: bool) -> None:
        self.key, self.id = prefix + box.key, f"box-{hashlib.sha256(box.key.encode()).hexdigest()[:12]}"
        self.label, self.kind, self.text, self.options = box.label, box.kind, box.text, box.options
        self.column = box.key.rpartition("/")[2]
        self.heading = headings.get(self.column, "")
        self.usual, self.example, self.names = box.usual, box.example, box.names
        self.problem = box.problem if tried or box.key != "name" or box.changed else ""
        self.hints = list(map(HintView, box.hints))


class RowView:
    def __init__(self, row: Row, boxes: dict[str, BoxView]) -> None:
        self.title, self.detail, self.spare = row.title, row.detail, row.spare
        self.boxes = [boxes[each.key] for each in row.boxes]
        self.box = self.boxes[0]


class Editing:
    """What is changed beside the sheet of a creature that exists, at once."""

    morales = tuple(_MORALES.items())

    def __init__(self, creature: Creature, place: str) -> None:
        tactics = creature.sheet.tactics
        morales = {"fearless": tactics.fearless, "flees": tactics.flee_at, "surrenders": tactics.surrender_at}
        self.id, self.avatar, self.shelved = creature.id, avatar_of(creature), place == "library"
        self.grade = creature.sheet.career.grade
        self.morale = next((key for key, holds in morales.items() if holds), "usual")
        self.back = creature.id if place == "party" else ""


class PaperPage:
    distance = USUAL_DISTANCE

    def __init__(self, context: CommandContext, filled: Filled, typing: Typing, title: str, prefix: str = "") -> None:
        form, sheet = filled.form, filled.sheet
        headings = _COLUMNS | {"rune_points": points_label(sheet), "rune_magic": magic_label(sheet)}
        boxes = {key: BoxView(each, prefix, headings, tried=typing.tried) for key, each in form.boxes.items()}
        rows = {table: [RowView(each, boxes) for each in some] for table, some in form.rows.items()}
        self.title, self.name = title, boxes["name"]
        self.start = [boxes[key] for key in ("rules", "species", "body") if key in boxes]
        self.background, self.characteristics, self.attributes = (
            rows[table][0].boxes for table in ("background", "characteristics", "attributes")
        )
        self.elements, self.pairs, self.passions = rows.get("runes", []), rows.get("paired runes", []), rows["passions"]
        self.locations, self.weapons = rows.get("locations", []), rows["weapons"]
        self.skills = [(name, boxes.get(f"bonus/{name}"), rows[f"skills/{name}"]) for name in (*CATEGORIES, OTHER)]
        self.spirit_magic, self.cults, self.items = boxes["spirit_magic"], rows["cults"], rows["items"]
        self.mount, self.spirits = rows["mount"], rows["spirits"]
        self.retinue = rows.get("retinue", [])
        self.kit, self.lunars, self.secret = boxes["kit"], boxes["lunars"], boxes["notes"]
        self.notes = [boxes["description"], boxes["note"]]
        self.problems = sum(bool(each.problem) for each in boxes.values())
        self.left_over = [
            (prefix + key, key.partition("/")[2].replace("/", " "), text) for key, text in filled.left_over
        ]
        self.in_play = _in_play(context, sheet)
        content = context.library.content.under(sheet.rules)
        self.names = {
            key: sorted({each.name for each in getattr(content, key).values()})
            for key in ("weapons", "skills", "cults", "spells")
        }
        self.names["mounts"] = sorted(each.name for each in mounts(content).values())
        if self.retinue:
            self.names["creatures"] = sorted({each.name for each in retainer_kinds(context).values()})
        self.names["passions"] = list(_PASSIONS)
        self.fighting = context.state.fight.phase != "over"
        # Whose it is. One of these is set by whoever makes the page.
        self.place, self.gm, self.pastes = "", True, False
        self.editing: Editing | None = None
        self.handed_in: tuple[str, str] | None = None
        self.player: PlayerStatus | None = None
        self.pasted: list[CreaturePreview] = []
        self.current: CreaturePreview | None = None
        self.refusal = ""
        self.companions: list[tuple[str, str, str]] = []


def _in_play(context: CommandContext, sheet: Sheet) -> list[str]:
    """The totals that its load, its traits or the campaign's rules make into another chance."""
    game = new_context(context.library.content, edition(context.state.rules, context.state.options), SeededDice())
    creature = shown.rested(game, sheet)
    chances = {name: shown.chance(game, creature, name) for name in other_skills(sheet)}
    chances |= {
        each.attack_skill: shown.weapon(game, creature, each).attack for each in sheet.weapons if not each.innate
    }
    return [
        f"{name} {total(parts)}%"
        for name, parts in chances.items()
        if total(parts) != max(0, sheet.rating(sheet.skills[name]))
    ]


def _edited(context: CommandContext, place: str, creature_id: str, typing: Typing) -> PaperPage | None:
    state = context.state
    creature = (state.bestiary if place == "library" else state.world).creatures.get(creature_id)
    if creature is None or (solo(state) and not numbers_known(creature)):
        return None
    page = PaperPage(context, page_of(context, creature, typing.changes), typing, f"{creature.name}’s sheet")
    page.place, page.editing = place, Editing(creature, place)
    known = (each for each in companions_of(state.world, creature) if numbers_known(each) or not solo(state))
    page.companions = [(each.id, each.name, each.link.kind) for each in known if each.link]
    return page


def _pasted(context: CommandContext, readings: list[Reading], typing: Typing) -> PaperPage:
    """One of them is on show. Each of the others says how many of its boxes have problems."""
    library, previews = context.library, list(map(CreaturePreview, readings))
    at = next((at for at, each in enumerate(readings) if each.account.key == typing.current), 0)
    for reading, preview in zip(readings, previews, strict=True):
        if corrections(reading, typing.changes).typed.keys() - {SEEN}:
            preview.problems = len(pasted(reading, typing.changes, library).form.problems)
    filled = pasted(readings[at], typing.changes, library)
    page = PaperPage(context, filled, typing, "A new sheet", f"{readings[at].account.key}/")
    page.pasted, page.current = previews, previews[at]
    return page


def _new(context: CommandContext, place: str, typing: Typing) -> PaperPage:
    library, rules, readings, refusal = context.library, context.state.rules, [], ""
    try:
        readings = read_text(typing.text, library, typing.changes.typed, rules) if typing.text.strip() else []
    except StrikerankError as error:
        refusal = str(error)
    if readings:
        page = _pasted(context, readings, typing)
    else:
        filled = blank(typing.changes, library, rules, adventurer=place == "party")
        page = PaperPage(context, filled, typing, "A new sheet")
    page.place, page.pastes, page.refusal = place, True, refusal
    return page


def _handed_in(context: CommandContext, owner: str, draft: CharacterDraft, typing: Typing) -> PaperPage:
    if draft.saved_sheet:
        page = _new(context, "party", typing._replace(text=draft.saved_sheet))
        page.title, page.pastes, page.fighting = "A player’s sheet", False, False
    else:
        filled = blank(
            Changes(draft.paper | typing.changes.typed), context.library, context.state.rules, adventurer=True
        )
        page = PaperPage(context, filled, typing, "A player’s sheet")
    page.place, page.handed_in = "party", (owner, draft.paper_fingerprint)
    return page


def paper_page(site: Site, address: Sequence[str], typing: Typing = Typing()) -> PaperPage | None:  # noqa: B008
    """The sheet at the address with these parts, if it is one's. A long paste is read with no lock held."""
    if len(address) < 2 or not {"new", "pasted", "edit"} & set(address):
        return None
    with site.lock:
        context, drafts = site.table.context(), site.table.drafts
    match address:
        case ["party" | "library" | "table" as place, creature_id, "edit"]:
            return _edited(context, place, creature_id, typing)
        case ["party" | "library" as place, "new" | "pasted"] if not solo(context.state):
            return _new(context, place, typing)
        case ["party", "new", owner] if owner in drafts and drafts[owner].paper:
            return _handed_in(context, owner, drafts[owner], typing)
    return None


class PlayerStatus:
    """Where a player's sheet stands with the GM."""

    def __init__(self, draft: CharacterDraft, filled: Filled, campaign: str, problem: str) -> None:
        self.campaign, self.added, self.problem = campaign, draft.added, problem
        self.waiting = draft.waiting if draft.paper and not draft.saved_sheet else ""
        self.returned, self.handed_in = draft.paper_returned, json.dumps(draft.paper)
        boxes = filled.form.boxes.items()
        self.changed_since = any(each.text != draft.paper.get(key, each.was) for key, each in boxes)


def players_paper(site: Site, owner: str, typing: Typing, problem: str) -> PaperPage:
    with site.lock:
        table = site.table
        context, draft = table.context(), table.draft_of(owner)
        context.library = table.library_for(owner)
    filled = blank(typing.changes, context.library, context.state.rules, adventurer=True)
    page = PaperPage(context, filled, typing, "Type in your sheet")
    page.gm, page.player = False, PlayerStatus(draft, filled, table.seating.campaign, problem)
    return page

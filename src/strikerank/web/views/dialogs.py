"""What opens beside the GM's page. A dialog's name is all that the browser holds: `roll`, `creature:ID:TAB`."""

from collections.abc import Callable

from strikerank.campaign.adventuring import solo
from strikerank.campaign.commands.magic import layable_spells
from strikerank.campaign.context import CommandContext
from strikerank.fight.onlookers import left_out
from strikerank.model.battlefield import Battlefield
from strikerank.model.encounter import USUAL_DISTANCE
from strikerank.model.names import slug
from strikerank.rules.editions.glossary import glossary
from strikerank.web.site import Site
from strikerank.web.views.adventure import adventure_dialog
from strikerank.web.views.afflictions import taints_dialog
from strikerank.web.views.campaign import (
    CreaturePicker,
    catalog,
    ready_parties,
)
from strikerank.web.views.creature_panel import creature_dialog
from strikerank.web.views.imports import ImportDialog
from strikerank.web.views.library import stats_dialog
from strikerank.web.views.map_picture import MapPictureDialog
from strikerank.web.views.overlays import DialogView, OpenDialog
from strikerank.web.views.players import PlayersDialog
from strikerank.web.views.roll import RollDialog
from strikerank.web.views.solo import GM_DIALOGS
from strikerank.web.views.spell_form import DefineSpellDialog, SpellForm, models

_MODAL = ("end",)  # short questions
_WIDE = ("new", "add", "import", "adventure", "players")  # when there is no fight to keep in sight


def dialog(site: Site, name: str) -> OpenDialog | None:
    """The GM's dialog of that name, if there is one."""
    kind, *arguments = name.split(":")
    view = None
    if solo(site.table.state) and kind in GM_DIALOGS:
        return None
    if kind in _DIALOGS:
        view = _DIALOGS[kind](site.table.on_show(), *arguments[:2])
    elif kind in _SITE_DIALOGS:
        view = _SITE_DIALOGS[kind](site, *arguments)
    wide = kind in _WIDE and site.table.state.fight.phase == "over"
    style = "" if kind in _MODAL else "panel wide" if wide else "panel"
    return OpenDialog(name, kind, f"dialogs/{kind}.html", view, style) if view else None


def _picker(site: Site, context: CommandContext, origin: str, foe: str = "") -> CreaturePicker:
    """`foe` is the key of one that is picked already."""
    groups = {name: " ".join(members) for name, members in ready_parties(context).items()}
    rows = sorted(catalog(site), key=lambda each: each.key != foe)
    return CreaturePicker([(each, int(each.key == foe)) for each in rows], ("party", "foes"), groups, origin)


class NewFightDialog:
    title, distance = "New fight", USUAL_DISTANCE

    def __init__(self, site: Site, foe: str = "", grade: str = "", *_: str) -> None:
        context, self.grade = site.table.on_show(), grade
        party = [each for each in context.game().combatants if each.side == "party" and not (each.dead or each.link)]
        party += left_out(context.game())
        self.party, self.kept = [each.name for each in party], " ".join(slug(each.sheet.name) for each in party)
        self.real_dice, self.roster = any(each.settings.real_dice for each in party), bool(context.roster)
        self.picker = _picker(site, context, "new", foe)
        self.has_map, self.sketched = context.state.world.battlefield != Battlefield(), context.state.world.sketched


class AddDialog:
    title, distance = "Add combatants", USUAL_DISTANCE

    def __init__(self, site: Site, *_: str) -> None:
        self.picker = _picker(site, site.table.on_show(), "add")


class SceneDialog:
    title, key = "Scene", "improvised"

    def __init__(self, context: CommandContext, *_: str) -> None:
        self.creatures = [(each.id, each.name) for each in context.game().combatants if not each.dead]
        self.spells = list(layable_spells(context.game()))
        self.form, self.models = SpellForm(context, {"magic": "spirit"}), models(context)


class RulesDialog:
    title = "Rules"

    def __init__(self, context: CommandContext, key: str = "", *_: str) -> None:
        terms = glossary(context.content.terms, context.state.options)
        self.sought = terms[key].name if key in terms else ""
        self.glossary = sorted(terms.values(), key=lambda term: (term.name != self.sought, term.name.casefold()))


class FindDialog:
    title = "Find anything"


class SaveDialog:
    title = "Save as encounter"

    def __init__(self, context: CommandContext, *_: str) -> None:
        self.name = context.state.fight.title if context.game().fighting else ""


class EndDialog:
    title = "End fight"


_DIALOGS: dict[str, Callable[..., DialogView | None]] = {
    "import": ImportDialog,
    "scene": SceneDialog,
    "save": SaveDialog,
    "taints": taints_dialog,
    "backdrop": MapPictureDialog,
    "rules": RulesDialog,
    "find": lambda *_: FindDialog(),
    "end": lambda *_: EndDialog(),
    "adventure": adventure_dialog,
}
_SITE_DIALOGS: dict[str, Callable[..., DialogView | None]] = {
    "creature": lambda site, *parts: creature_dialog(site.table.on_show(), *parts),
    "define-spell": lambda site, *parts: DefineSpellDialog(site.table.on_show(), *parts),
    "new": NewFightDialog,
    "add": AddDialog,
    "roll": RollDialog,
    "players": PlayersDialog,
    "stats": stats_dialog,
}


KINDS = {*_DIALOGS, *_SITE_DIALOGS}

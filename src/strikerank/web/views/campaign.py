"""The campaign's creatures to pick from, its encounters, its files, and the players."""

from typing import NamedTuple

from strikerank.campaign.context import CommandContext
from strikerank.campaign.journal import recap
from strikerank.campaign.saving import backups, deleted, saved_campaigns
from strikerank.campaign.table import GameTable
from strikerank.model.names import legible, slug
from strikerank.model.sheet import Sheet
from strikerank.packs import definitions
from strikerank.rules.editions import DEFAULT, edition
from strikerank.web.site import Damaged, Site


def last_time(table: GameTable) -> dict[str, list[str]]:
    """A recap of the latest fight in which anything happened."""
    for fight in range(table.state.fights, max(-1, table.state.fights - 2), -1):
        told = recap(table.state, [entry for _, entry in reversed(table.log(1000, fight=fight, heard=True))])
        if told.blows:
            return told.sections
    return recap(table.state, []).sections


def catalog_sheets(site: Site) -> dict[str, Sheet]:
    """The packs' by key, and the bestiary's by id."""
    own = {key: each.sheet for key, each in site.table.state.bestiary.creatures.items()}
    return site.table.library.content.creatures | own


class CatalogRow(NamedTuple):
    key: str
    name: str
    about: str
    own: str  # the slug of its name, if it is in the bestiary


def catalog(site: Site) -> list[CatalogRow]:
    """Every creature that can be picked: adventurers, then the bestiary's, the packs' others, then other editions'."""
    own, sheets = site.table.state.bestiary.creatures, catalog_sheets(site)
    tag = {
        key: "" if key in own or each.rules == site.table.state.rules else f" ({edition(each.rules).title})"
        for key, each in sheets.items()
    }
    # The Quickstart's are the best known, so they lead the other editions'.
    place = {key: (bool(tag[key]), tag[key] if each.rules != DEFAULT.name else "") for key, each in sheets.items()}
    order = sorted(sheets, key=lambda key: (place[key], not sheets[key].adventurer, key not in own, sheets[key].name))
    tag |= {key: " (yours)" for key, each in own.items() if slug(each.name) in sheets}
    return [
        CatalogRow(
            key, sheets[key].name + tag[key], sheets[key].about.description, slug(own[key].name) if key in own else ""
        )
        for key in order
    ]


def ready_parties(context: CommandContext) -> dict[str, tuple[str, ...]]:
    """The packs' groups that suit the campaign's edition."""
    library = context.library
    suits = (context.state.rules, DEFAULT.name)
    groups = library.content.groups.items()
    return {name: members for name, members in groups if all(each.rules in suits for each in library.side(members))}


class CreaturePicker(NamedTuple):
    rows: list[tuple[CatalogRow, int]]  # with how many are picked
    sides: tuple[str, ...]
    groups: dict[str, str]  # the keys of each ready party's members
    origin: str = ""  # the dialog to come back to, if a stat block can be pasted from here


class SavedFileRow:
    def __init__(self, campaign: saved_campaigns.CampaignFile) -> None:
        self.title, self.file = campaign.title, campaign.path.name
        self.day, self.played = f"{campaign.played:%Y-%m-%d}", f"{campaign.played:%Y-%m-%d %H:%M}"


class DamageNotice:
    def __init__(self, damaged: Damaged) -> None:
        self.title, self.readable = damaged.campaign.title, damaged.readable
        self.backup = SavedFileRow(damaged.backup) if damaged.backup else None


class FilesTab:
    def __init__(self, site: Site, *_: str) -> None:
        table = site.table
        packless = definitions.without_a_pack(table.definitions, table.packs)
        self.current, self.file = table.title, legible(str(table.path))
        self.damaged = DamageNotice(site.damaged) if site.damaged else None
        self.others = [SavedFileRow(each) for each in saved_campaigns.campaigns() if each.path != table.path]
        by_title: dict[str, list[tuple[SavedFileRow, bool]]] = {}
        for each in saved_campaigns.backups():
            by_title.setdefault(each.title, []).append((SavedFileRow(each), backups.is_automatic(each)))
        self.backups, self.backup_problem = list(by_title.items()), site.backups.problem
        self.packless = sorted({definitions.name_of(table.definitions, *each) for each in packless})
        self.overriding = any(table.packs.definition(*each) for each in packless)
        self.deleted = [SavedFileRow(each) for each in deleted.campaigns()]
        self.deleted_folder = legible(str(deleted.folder()))

"""The campaign's own pages: roster, bestiary, encounters, journal, files, and the players."""

from typing import Any

from strikerank.campaign import shelf
from strikerank.campaign.adventuring import solo
from strikerank.campaign.bench import GM
from strikerank.campaign.journal import recap
from strikerank.campaign.table import Table
from strikerank.model.names import listed
from strikerank.web.sharing import LOOPBACK
from strikerank.web.site import Site
from strikerank.web.views.cards import card

Shown = dict[str, Any]


def last_time(table: Table) -> dict[str, list[str]]:
    """From the latest fight in which anything happened."""
    for fight in range(table.state.fights, max(-1, table.state.fights - 2), -1):
        told = recap(table.state, [entry for _, entry in reversed(table.log(1000, fight=fight, heard=True))])
        if "Memorable blows" in told:
            return told
    return recap(table.state, [])


def catalog(site: Site) -> list[Shown]:
    """Every creature that can be picked: adventurers, then the bestiary's, the packs' others, then other editions'."""
    own = site.table.sitting().own_sheets()
    sheets = site.table.library.content.creatures | own
    tag = {key: "" if each.rules == site.table.state.rules else f" ({each.rules})" for key, each in sheets.items()}
    order = sorted(
        sheets,
        key=lambda key: ("" if key in own else tag[key], not sheets[key].adventurer, key not in own, sheets[key].name),
    )
    return [{"key": key, "name": sheets[key].name + tag[key], "about": sheets[key].description} for key in order]


def _foes_first(site: Site) -> list[Shown]:
    sheets = site.table.library.content.creatures | site.table.sitting().own_sheets()
    return sorted(catalog(site), key=lambda each: sheets[each["key"]].adventurer)


def _roster(site: Site) -> Shown:
    sitting = site.table.sitting()
    arena, library = sitting.arena(), sitting.library
    enrolled = {each.sheet.name for each in sitting.roster}
    missing = {
        name: [each.name for each in library.side(group) if each.name not in enrolled]
        for name, group in library.content.groups.items()
    }
    return {
        "roster": [
            {"card": card(arena, each), "present": each.id in arena.fight.members, "lunars": each.sheet.lunars}
            | {"checks": each.checks}
            for each in sitting.roster
        ],
        "catalog": catalog(site),
        "benches": [
            {"owner": owner, "name": bench.choices.name, "asks": bench.asks, "seen": bench.fingerprint}
            for owner, bench in site.table.benches.items()
            if owner != GM and bench.choices
        ],
        "groups": [
            {
                "name": name,
                "missing": listed(names),
                "whole": len(names) == len(library.side(library.content.groups[name])),
            }
            for name, names in missing.items()
            if names
        ],
    }


def _bestiary(site: Site) -> Shown:
    own = site.table.state.bestiary.creatures.values()
    return {
        "own": [{"id": each.id, "name": each.name, "about": each.sheet.description} for each in own],
        "catalog": catalog(site),
    }


def _encounters(site: Site) -> Shown:
    names = {each["key"]: each["name"] for each in catalog(site)}
    return {
        "prepared": [
            {"name": each.name, "notes": each.notes, "distance": each.distance}
            | {"foes": listed(f"{count} × {names.get(key, key)}" for key, count in each.foes.items())}
            for each in site.table.state.prepared
        ],
        "bestiary": _foes_first(site),
        "sides": ("foes",),
    }


def _journal(site: Site) -> Shown:
    return {"recap": last_time(site.table)}


def _files(site: Site) -> Shown:
    others = [each for each in shelf.campaigns() if each.path != site.table.path]
    return {
        "current": site.table.title,
        "file": str(site.table.path),
        "others": [
            {"title": each.title, "file": each.path.name, "played": f"{each.played:%Y-%m-%d %H:%M}"} for each in others
        ],
    }


_TABS = {
    "roster": ("Roster", _roster),
    "bestiary": ("Bestiary", _bestiary),
    "encounters": ("Encounters", _encounters),
    "journal": ("Journal", _journal),
    "files": ("Campaigns and backups", _files),
}


def campaign_dialog(site: Site, tab: str = "", *_: str) -> Shown:
    # The others list every creature that the packs have, and so what is to come.
    keys = ("journal", "files") if solo(site.table.state) else tuple(_TABS)
    tab = tab if tab in keys else keys[0]
    tabs = [(key, _TABS[key][0]) for key in keys]
    return {
        "title": site.table.title,
        "tab": tab,
        "tabs": tabs,
        "tab_template": f"dialogs/campaign-{tab}.html",
    } | _TABS[tab][1](site)


def links(site: Site, kind: str) -> list[str]:
    """One for each address where the table is shared. A second screen on this computer needs no sharing."""
    addresses = site.sharing.addresses or ((LOOPBACK,) if kind == "screen" else ())
    page = "join" if kind == "invitation" else "watch"
    return [f"http://{address}:{site.port}/{page}/{site.pass_for(kind)}" for address in addresses]


def players_dialog(site: Site, *_: str) -> Shown:
    table = site.table
    creatures = table.state.world.creatures
    party = [(each.id, each.name) for each in creatures.values() if each.side == "party" and not each.hidden]
    return {
        "title": "Players",
        "invitations": links(site, "invitation"),
        "edition": table.seating.invitation,
        "screen": links(site, "screen")[0],
        "party": party,
        "enrolled": any(each.enrolled for each in creatures.values()),
        "seats": [
            {
                "id": seat.id,
                "creature": seat.creature,
                "here": site.connected[seat.id] > 0,
                "vacant": seat.creature not in creatures,
            }
            for seat in table.seating.seats
        ],
    }

"""The GM's menu of every feature, which is the same on each of their pages."""

from typing import NamedTuple

from django.http import HttpRequest

from strikerank.campaign.adventuring import solo
from strikerank.web.access import is_gm
from strikerank.web.site import site_of


class Entry(NamedTuple):
    name: str
    about: str
    dialog: str = ""
    page: str = ""
    alone: bool = False  # a solo game has it too


MENU = {
    "Play": (
        Entry("New fight", "Pick the sides, and see the odds first", "new"),
        Entry("Encounters", "Fights prepared for the night", "campaign:encounters"),
        Entry("Adventure", "For your players, or alone", "adventure", alone=True),
        Entry("Roll", "Skills, resistance and any dice", "roll", alone=True),
        Entry("Players", "Phones, seats and the shared screen", "players"),
        Entry("Log", "This fight, from its first blow", page="/log", alone=True),
    ),
    "Characters": (
        Entry("Roster", "The adventurers, and printing their sheets", "campaign:roster"),
        Entry("Make a character", "Rolled, by points, by class or by years", page="/build"),
        Entry("Bestiary", "Your own creatures and NPCs", "campaign:bestiary"),
        Entry("Paste a stat block", "From a PDF, a forum or Foundry", "import"),
        Entry("Downtime", "Experience, training, spells and rank", "downtime"),
    ),
    "Campaign": (
        Entry("Time", "Rest, travel, the calendar and holy days", "time"),
        Entry("Journal", "Your notes, and a recap to read aloud", "campaign:journal", alone=True),
        Entry("Campaigns and backups", "Open, rename, copy or delete one", "campaign:files", alone=True),
        Entry("Edition and house rules", "Which RuneQuest you play", "settings"),
        Entry("Rules", "Each term in a line, and the keys", "rules", alone=True),
    ),
}


def context(request: HttpRequest) -> dict[str, object]:
    """Templates call it if they show the menu. Anyone but the GM has none."""

    def menu() -> list[tuple[str, list[Entry]]]:
        if not is_gm(request) or request.path.startswith(("/join", "/make", "/play", "/screen", "/watch")):
            return []
        alone = solo(site_of(request).table.state)
        groups = ((title, [each for each in entries if each.alone or not alone]) for title, entries in MENU.items())
        return [group for group in groups if group[1]]

    return {"gm_menu": menu}

"""The table for someone playing alone: the GM's page, less what a GM would keep back."""

from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from strikerank.campaign.players.hearsay import Hearsay, borrows
from strikerank.campaign.players.veil import open_book
from strikerank.campaign.question import ask
from strikerank.campaign.sitting import Sitting
from strikerank.campaign.solo_games import at_the_outset
from strikerank.web.site import Site
from strikerank.web.views.log import log_lines
from strikerank.web.views.phone import audience
from strikerank.web.views.turn import DiceLine, Turn, die

LOG_LENGTH = 60
GM_DIALOGS = ("new", "add", "scene", "end", "players")


def without_secrets(site: Site, sitting: Sitting, shown: dict[str, Any]) -> dict[str, Any]:
    seen = audience(site).common
    party = {each.id for each in sitting.arena().combatants if each.side == "party"}
    log = log_lines(site.table.log(LOG_LENGTH, heard=True))
    now = sitting.state.fight.round
    return shown | {
        "solo": True,
        "last_round": list(takewhile(lambda each: each.round in (0, now - 1, now), log))[::-1],
        "undo": "" if at_the_outset(site.table) else "the last step",
        "redo": shown["redo"] and "the step undone",
        "sides": shown["sides"][:1],
        "strangers": seen["strangers"],
        "track": seen["track"],
        "log": log,
        "intents": [each for each in shown.get("intents", ()) if each.creature in party],
        "turn": shown.get("turn") and _turn(sitting, shown["turn"], party),
    }


def own_menus(sitting: Sitting, shown: dict[str, Any]) -> dict[str, Any]:
    """An adventurer's dialog, less the spells that are on foes."""
    if shown["tab"] != "magic":
        return shown
    known = {effect.name for each in sitting.arena().combatants if open_book(each) for effect in each.effects}
    return shown | {"lists": shown["lists"] | {"spells": [name for name in shown["lists"]["spells"] if name in known]}}


def own_dice(sitting: Sitting, line: DiceLine) -> DiceLine:
    """A chance made partly of a foe's figures is rolled blind."""
    for shown, slot in zip(line.dice, ask(sitting).open_slots(everyone=False), strict=False):
        if borrows(slot.parts):
            shown.headline, shown.hint, shown.why, shown.reading = "D100", "", "", ""
    return line


def _turn(sitting: Sitting, turn: Turn, party: set[str]) -> Turn:
    mine = turn.actor in party
    return replace(
        turn,
        title=turn.title if mine else _foes_act(sitting, turn),
        why=turn.why if mine else "",
        choices=[each for each in turn.choices if each.key.partition("/")[0] in party],
        automatic=[],
        line=own_dice(sitting, DiceLine([die(slot) for slot in ask(sitting).open_slots(everyone=False)])),
        text="",
        everyone=False,
        offered=False,
        situations=None,
    )


def _foes_act(sitting: Sitting, turn: Turn) -> str:
    who, _, doing = turn.title.partition(": ")
    return f"{who}: {Hearsay(sitting.state.world.creatures).without_figures(doing)}"

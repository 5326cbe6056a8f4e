"""An adventure with secrets planted in it, played alone and run for a phone."""

import re
from html import unescape
from itertools import count
from pathlib import Path

import pytest
from conftest import Server
from web.client import ADDRESSES, Client
from web.group.people import TABS, Group
from web.group.saved import readable, saved_by

from strikerank.web.views.creature_tabs import TABS as SHEET_TABS

PLANTED = re.compile(r"\b[A-Z]*(?:SECRET|NOTE|TITLE|TEXT|CHOICE|SKILL|FOUND|MISSED)\b|\b7[1-9]\d\b(?=[%<)/ ])|\b37%")
DIALOGS = ["roll", "rules", "scene", "new", "add", "end", "players", "adventure", "adventure:new"]
DIALOGS += ["stats:lurker", "roll:lurker", "new:lurker"]
_numbers = count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pack = str(Path(__file__).with_name("planted"))
    with Server(tmp_path_factory.mktemp("home"), "--seed", "1", "--address", "127.0.0.1", "--pack", pack) as server:
        yield server


@pytest.fixture
def group(server):
    return Group(server, f"Campaign {next(_numbers)}")


def planted(*pages):
    """A page's tokens and diagrams are full of digits, which only its words and tooltips can give away."""
    html = re.sub(r"pytest-\d+", "", " ".join(pages))  # the temporary folder's number may be any
    return set(PLANTED.findall(unescape(re.sub(r'(?<= )(?!title|aria-label|value)[\w-]+="[^"]*"', "", html))))


def everything(client):
    page = client.get()
    tabs = [f"creature:{each}:{tab}" for each in (*page.creatures, "lurker-2") for tab in SHEET_TABS]
    dialogs = [client.dialog(name).html for name in (*DIALOGS, *tabs)]
    own = [f"/party/{each}/{part}" for each in (*page.creatures, "lurker-2") for part in ("sheet", "kit", "downtime")]
    pages = [client.get(each).html for each in (*ADDRESSES, *own, "/log", "/journal")]
    return planted(page.html, *pages, *dialogs)


def test_the_gm_sees_all_that_is_planted(group):
    gm = group.gm
    gm.do("begin-adventure", name="planted", party="hunter")
    gm.do("roll-scene")
    seen = everything(gm)
    gm.do("take-choice", number=2)
    secrets = {"GMSECRET", "ROLLSECRET", "CLOSEDCHOICE", "FLAGNOTE", "AHEADTITLE", "FOENOTE", "FOESKILL", "791", "37%"}
    assert secrets <= seen | everything(gm)


def test_a_solo_player_sees_only_the_scene_they_are_in(server):
    player, known = Client(server).enter(), {"GATETITLE", "GATETEXT"}
    player.do("play-alone", name="planted", party="hunter", real_dice="true", anyway="true")
    assert everything(player) == known
    for command, fields in (("take-choice", {"number": 1}), ("jump", {"scene": "x"}), ("leave-adventure", {})):
        refused = player.post(f"/do/{command}", fields)
        assert (bool(refused.problem), planted(refused.html)) == (True, known)
    player.do("take-choice", number=2)
    steps = [player.do("resolve").html for _ in range(8)]
    assert "Lurker comes at Hunter" in "".join(steps)
    assert planted(*steps) | everything(player) == known


def test_a_solo_players_map_has_only_what_players_know(server):
    player = Client(server).enter()
    player.cookies["strikerank-map"] = "map"
    player.do("play-alone", name="planted", party="hunter", real_dice="true", anyway="true")
    page = player.do("take-choice", number=2)
    (hunter, lurker), titles = page.find(r'data-id="(.*?)"'), page.find(r'tabindex="0"><title>(.*?)</title>')
    assert (page.find(r'data-own="(.*?)"'), "map-tools" in page.html) == ([hunter], False)
    assert ["hit points" in each for each in titles] == [True, False]
    assert [player.get(f"/map/ranges?creature={each}").status for each in (hunter, lurker)] == [200, 204]
    assert "Lurker" in player.get(f"/map/preview?creature={hunter}&target={lurker}&x=0&y=0").html


def test_phones_get_each_passage_only_when_it_is_shown(group):
    gm = group.gm
    gm.do("begin-adventure", name="planted", party="hunter")
    phone, screen = group.seat("Hunter"), group.screen()

    def known():
        for tab in TABS:
            phone.look(tab)
        phone.received.append(readable(saved_by(phone)))
        screen.get("/screen")
        return planted(*phone.received, *screen.received, gm.get("/journal?for=players").html)

    assert not phone.token
    gm.do("roll-scene")
    gm.do("take-choice", number=0)
    assert phone.token
    assert known() == set()
    gm.do("reveal")
    assert known() == {"GATETITLE", "GATETEXT"}
    gm.do("set-open-book", on="true")
    gm.do("roll-scene", rolls="01")
    assert known() == {"GATETITLE", "GATETEXT", "FOUND"}
    gm.do("reveal", passage=2)
    gm.do("set-open-book", on="false")
    gm.do("jump", scene="ahead")
    assert known() == {"GATETITLE", "GATETEXT", "FOUND", "GMSECRET"}


def test_a_show_button_from_an_earlier_scene_reveals_nothing(group):
    gm = group.gm
    question = gm.do("begin-adventure", name="planted", party="hunter").question
    gm.do("jump", scene="gate")
    assert "earlier step" in gm.post("/do/reveal", {"passage": 2, "question": question}).problem
    assert planted(group.screen().get("/screen").html) == set()

"""Campaigns that scripts/stored_campaign.py saved, one in each format. A failure here calls for a migration."""

import gzip
from pathlib import Path

import pytest

from strikerank.campaign.commands.lineup import StartPrepared
from strikerank.campaign.commands.turn import RunOn
from strikerank.campaign.journal import markdown
from strikerank.campaign.saving.store import current_format


@pytest.fixture(params=range(1, current_format() + 1))
def stored(game, request):
    game.table.close()
    game.path = game.path.with_name("stored.strikerank")
    packed = Path(__file__).parent / "stored" / f"format-{request.param}.strikerank.gz"
    game.path.write_bytes(gzip.decompress(packed.read_bytes()))
    game.reopen()
    return game


def check_whole(game):
    vasana, harmast, state = game["Vasana"], game["Harmast"], game.state
    assert (state.fight.title, state.fight.round, state.fight.phase, game.up) == ("The ford", 1, "acting", "Vasana")
    assert {"Mobility", "Shield"} <= {each.kind for each in vasana.effects}
    assert (vasana.rune_points, vasana.sheet.lunars, vasana.sheet.kit[-1]) == (2, 120, "a marble ring")
    assert [each.name for each in vasana.spares] == ["Broadsword"]
    assert (harmast.hit_points_in("Left Leg"), harmast.enrolled, harmast.withdrawn) == (2, True, "away")
    (chief,) = (each.sheet for each in state.bestiary.creatures.values())
    assert (chief.name, chief.rating(chief.skills["Short Spear"])) == ("Chief", 65)
    assert [(each.name, each.foes, each.hidden) for each in state.prepared] == [
        ("The ford", {"chief": 1}, False),
        ("The den", {"wolf": 3}, True),
    ]
    assert game.table.seating.seat_of("test").creature == vasana.id


def test_it_opens_whole(stored):
    check_whole(stored)
    everything, heard = (
        "".join(markdown(stored.table.title, stored.table.journal(heard=each))) for each in (False, True)
    )
    assert everything.startswith("# The stored campaign")
    assert "(Secret) At dusk." in everything
    assert "marble ring" in heard
    assert "At dusk" not in heard
    assert "damaged" not in everything + heard


def test_it_undoes_to_the_beginning_and_back(stored):
    while stored.table.label(undo=True):
        stored.table.undo()
    assert (stored.state.world.creatures, stored.state.prepared, stored.state.fights) == ({}, (), 0)
    while stored.table.label(undo=False):
        stored.table.redo()
    check_whole(stored)
    assert "waiting to be redone" in str(stored.table.log(1))


def test_it_plays_on_from_the_middle_of_a_blow(stored):
    stored.type("3 4")
    assert stored["Chief"].hit_points_in("Right Leg") == 4 - (4 - 1)
    stored.do(StartPrepared("The den"))
    stored.do(RunOn())
    stored.reopen()
    assert (stored["Wolf 3"].side, stored["Vasana"].sheet.lunars, stored.state.fights) == ("foes", 120, 2)

"""A GM's own adventure file: it names the campaign's people and encounters, and is edited in mid-play."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from strikerank.adventure import runner
from strikerank.api.adventures import check_adventure, playtest_adventure, prepare_adventure
from strikerank.campaign import solo_games
from strikerank.campaign.adventuring import adventure_context
from strikerank.campaign.commands.adventure import BeginAdventure, ReloadAdventure, ResumeFight, TakeChoice
from strikerank.campaign.commands.balancing import BalanceSceneFight, Foes
from strikerank.campaign.commands.bestiary import MakeCreature
from strikerank.campaign.commands.edits import Rename, SetCondition
from strikerank.campaign.commands.encounters import PrepareEncounter
from strikerank.campaign.commands.lineup import AddCombatants, EndFight, NewFight
from strikerank.campaign.commands.roster import Enroll
from strikerank.campaign.saving import saved_campaigns
from strikerank.campaign.saving.store import rewrite_meta
from strikerank.campaign.table import GameTable
from strikerank.errors import BadInput
from strikerank.model.encounter import Group
from strikerank.packs.library import Library, our_library
from strikerank.web.notes.checking import check_note

TALE = """
adventure = "The Ford"
cast = ["Old Hengist"]

[[scenes]]
name = "bank"
title = "The bank"
text = "The river is high."
choices = [
  { label = "Dig", give = { lunars = 5 } },
  { label = "Cross", fight = { title = "Midstream", encounter = "At the ford", won = [{ end = "over" }] } },
  { label = "Quarrel", fight = { title = "Hengist", foes = ["Old Hengist", "Mud Hound:2"] } },
]

[[endings]]
name = "over"
title = "Over"
"""


@pytest.fixture
def ford(game, tmp_path):
    game.file = tmp_path / "ford.toml"
    game.file.write_text(TALE, encoding="utf-8")
    game.table.close()
    game.table = GameTable(game.path, Library([game.file]), 1)
    with pytest.raises(BadInput, match="no creature called 'Old Hengist'"):
        game.do(BeginAdventure("ford", ("vasana",)))
    game.do(Enroll("hunter"))
    game.do(Rename(game["Hunter"].id, "Old Hengist"))
    game.do(MakeCreature("wolf", "Mud Hound"))
    game.do(PrepareEncounter("At the ford", {"bandit": 2}, 15))
    game.do(BeginAdventure("ford", ("vasana",)))
    return game


def foes(game):
    return [each.name for each in game.table.context().game().combatants if each.side == "foes"]


def offered(game):
    return [each.choice.label for each in runner.options(adventure_context(game.table.context())) if each.open]


def edit(game, old, new):
    game.file.write_text(TALE.replace(old, new), encoding="utf-8")


def test_it_starts_the_campaigns_encounter(ford):
    ford.do(TakeChoice(1))
    assert foes(ford) == ["Bandit 1", "Bandit 2"]
    ford.do(EndFight("party"))
    assert ford.state.adventure_run.progress.ending == "over"


def test_one_of_the_roster_plays_his_own_part_and_goes_back_to_it(ford):
    hengist = ford["Old Hengist"].id
    ford.do(TakeChoice(2))
    assert foes(ford) == ["Old Hengist", "Mud Hound 1", "Mud Hound 2"]
    ford.do(EndFight("party"))
    ford.do(TakeChoice(0))
    assert (ford["Old Hengist"].id, ford["Old Hengist"].side, foes(ford)) == (hengist, "party", [])


def test_one_of_the_cast_who_is_an_ally_outlasts_the_fight(ford):
    edit(ford, '["Old Hengist"]', '["Old Hengist", "wolf"]')
    ford.do(ReloadAdventure())
    ford.state.prepared = (replace(ford.state.prepared[0], allies=(Group("ally", "wolf"),)),)
    ford.do(TakeChoice(1))
    wolf = ford["Wolf"].id
    ford.do(EndFight("party"))
    assert ford.state.adventure_run.progress.cast["wolf"] == ford["Wolf"].id == wolf


def test_an_edit_keeps_what_has_been_done(ford):
    ford.do(TakeChoice(0))
    edit(
        ford, 'high."\nchoices = [\n  { label = "Dig"', 'low."\nchoices = [{ label = "Swim" },\n  { label = "Dig deep"'
    )
    ford.do(ReloadAdventure())
    assert offered(ford) == ["Swim", "Cross", "Quarrel"]
    assert "The river is low." in [each.text for each in ford.state.adventure_run.progress.page]
    ford.table.undo()
    assert offered(ford) == ["Cross", "Quarrel"]


def test_an_edit_reaches_the_fight_that_is_going_on(ford):
    ford.do(TakeChoice(1))
    edit(ford, '"over"', '"across"')
    ford.do(ReloadAdventure())
    ford.do(EndFight("party"))
    assert ford.state.adventure_run.progress.ending == "across"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"The bank"', '"The bank', "not valid TOML"),
        ("At the ford", "At the fort", "no encounter called"),
        ('name = "bank"', 'name = "shore"', "no longer has"),
        ('title = "The bank"', 'title = "The bank"\nunless = "Old Hengist is dead"', "last step must go"),
    ],
)
def test_a_broken_edit_is_reported_and_loses_nothing(ford, old, new, problem):
    ford.do(TakeChoice(0))
    before = ford.copy_of_state()
    edit(ford, old, new)
    with pytest.raises(BadInput, match=f"ford.toml: .*{problem}"):
        ford.do(ReloadAdventure())
    assert ford.state == before


def test_beginning_reads_the_file_as_it_is_now(ford):
    edit(ford, "Dig", "Delve")
    ford.do(BeginAdventure("ford", ("vasana",), anyway=True))
    assert offered(ford)[0] == "Delve"


@pytest.fixture
def saved(ford, tmp_path, monkeypatch):
    """Its campaign's file, with the people that the adventure names."""
    monkeypatch.setenv("STRIKERANK_HOME", str(tmp_path / "home"))
    return ford.path


def test_a_check_and_a_playtest_know_the_campaign_that_they_are_given(ford, saved):
    edit(ford, 'label = "Cross",', 'label = "Cross", again = true,')
    assert any("Old Hengist" in each for each in check_adventure(ford.file))
    assert check_adventure(ford.file, campaign=saved) == []
    report = playtest_adventure(ford.file, 2, party=["Old Hengist", "vasana"], seed=1, campaign=saved)
    assert (sum(report.endings.values()), list(report.deaths)) == (2, ["Old Hengist", "Vasana"])


def test_a_notes_check_knows_the_campaign_too(saved, tmp_path):
    (note := tmp_path / "a.md").write_text("[[At the ford]] [[2 mud hounds]] [[Old Hengist]]")
    assert [len(check_note(note, our_library(), each)[0]) for each in (None, str(saved))] == [3, 0]


@pytest.mark.parametrize(
    ("choice", "met"), [(1, ["Bandit 1", "Bandit 2"]), (2, ["Old Hengist", "Mud Hound 1", "Mud Hound 2"])]
)
def test_a_solo_game_keeps_what_it_needs_of_the_campaign(ford, saved, choice, met):
    edit(ford, "Mud Hound:2", "elite Mud Hound:2")
    ford.path = prepare_adventure(ford.file, party=["vasana"], campaign=saved).begin_alone(1)
    ford.reopen()
    ford.do(TakeChoice(choice))
    assert [each.removeprefix("Elite ") for each in foes(ford)] == met


def test_a_solo_game_is_known_by_what_it_holds_and_not_by_its_title(ford, saved):
    path = prepare_adventure("millers-bell").begin_alone(1)
    rewrite_meta(path, {"title": b"Rainy Sunday"})
    GameTable(saved_campaigns.new_path("Han"), our_library(), 1, "The Miller’s Bell, solo").close()
    assert solo_games.latest("millers-bell").path == path
    with closing(GameTable(path, our_library(), 1)):
        assert solo_games.latest().path == path
    assert solo_games.latest("broken-tower") is None


@pytest.mark.parametrize(
    ("old", "new", "hounds"),
    [
        ("is high", "is low", 3),
        ('title = "Hengist"', 'title = "The quarrel"', 3),
        ('title = "Hengist"', 'title = "Hengist", distance = 4', 3),
        ("Mud Hound:2", "Mud Hound:5", 5),
    ],
)
def test_a_balanced_fight_outlasts_a_reload_unless_the_file_changes_its_foes(ford, old, new, hounds):
    for count in (4, 3):
        ford.do(BalanceSceneFight(1, "Hengist", Foes("Mud Hound", count)))
    with pytest.raises(BadInput, match="has not changed"):
        ford.do(ReloadAdventure())
    edit(ford, old, new)
    ford.do(ReloadAdventure())
    ford.file.write_text(ford.file.read_text(encoding="utf-8").replace("The bank", "The shore"), encoding="utf-8")
    ford.do(ReloadAdventure())
    ford.do(TakeChoice(2))
    assert len(foes(ford)) == 1 + hounds


def at_the_table(game):
    return [each.name for each in game.table.context().game().combatants if each.enrolled]


@pytest.fixture
def ring(ford):
    """Vasana alone is in midstream, and Harmast looks on."""
    edit(ford, 'won = [{ end = "over" }]', 'lost = [{ say = "The river takes her." }], won = [{ end = "over" }]')
    ford.do(ReloadAdventure())
    ford.do(Enroll("harmast"))
    ford.do(PrepareEncounter("At the ford", {"bandit": 1}, replaces="At the ford", takes_part=(ford["Vasana"].id,)))
    ford.do(TakeChoice(1))
    return ford


def test_only_those_whom_the_encounter_is_for_take_part(ring):
    assert at_the_table(ring) == ["Vasana"]
    ring.do(SetCondition(ring["Vasana"].id, "dead", on=True))
    ring.do(EndFight("foes"))
    assert "Harmast" in at_the_table(ring) and not ring.state.adventure_run.progress.ending


def test_onlookers_stay_out_of_a_fight_that_is_taken_up_again(ring):
    ring.do(NewFight(foes={"wolf": 1}, keep_party=True, anyway=True))
    assert at_the_table(ring) == ["Vasana", "Harmast"]
    ring.do(EndFight())
    ring.do(ResumeFight())
    assert (at_the_table(ring), foes(ring)) == (["Vasana"], ["Bandit"])


@pytest.mark.parametrize("hidden", [False, True])
def test_foes_that_the_gm_has_set_out_are_in_its_next_fight(ford, hidden):
    ford.do(AddCombatants(foes={"wolf": 1}, hidden=hidden))
    ford.do(TakeChoice(0))
    ford.do(TakeChoice(1))
    assert sorted(foes(ford)) == ["Bandit 1", "Bandit 2", "Wolf"]
    assert ford["Wolf"].settings.hidden == hidden

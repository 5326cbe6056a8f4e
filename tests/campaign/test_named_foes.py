"""One of the GM's own foes, met twice. Varmand is a bandit, with 11 hit points."""

import pytest

from strikerank.campaign.arranging import lay_out
from strikerank.campaign.commands.bestiary import MakeCreature
from strikerank.campaign.commands.edits import Edit, SetCondition
from strikerank.campaign.commands.encounters import PrepareEncounter, StartPrepared
from strikerank.campaign.commands.lineup import EndFight, NewFight
from strikerank.campaign.commands.roster import SetPresent
from strikerank.dice.source import SeededDice
from strikerank.errors import Refused
from strikerank.web.routes.odds_subjects import Prepared

AGAIN = NewFight(foes={"Varmand": 1, "bandit": 1}, keep_party=True)


@pytest.fixture
def met(game):
    game.do(MakeCreature("bandit", "Varmand"))
    game.do(PrepareEncounter("Lair", {"Varmand": 1, "bandit": 1}))
    game.do(NewFight({"vasana": 1}, AGAIN.foes))
    for name in ("Varmand", "Bandit"):
        game.do(Edit(game[name].id, "Body/Total/hit points", "8"))
        game.do(SetCondition(game[name].id, "fled", on=True))
    game.do(EndFight())
    return game


def foes(game):
    return {each.name: (each.hit_points, each.withdrawn) for each in game.combatants if each.side == "foes"}


@pytest.mark.parametrize("command", [AGAIN, StartPrepared("Lair")])
def test_he_keeps_his_wounds_and_a_plain_bandit_does_not(met, command):
    met.do(command)
    assert foes(met.table.context().game()) == {"Varmand": (8, ""), "Bandit": (11, "")}


def test_the_odds_have_him_as_he_is(met):
    context = met.table.context()
    assert foes(Prepared(context, "Lair").setup().game(context.content, SeededDice(0)))["Varmand"] == (8, "")


def test_on_the_roster_he_outlasts_other_fights(met):
    met.do(SetPresent(met["Varmand"].id, on=False))
    met.do(NewFight(foes={"wolf": 1}, keep_party=True))
    met.do(EndFight())
    met.do(AGAIN)
    assert foes(met.table.context().game())["Varmand"] == (8, "")


def test_the_gm_is_asked_before_a_dead_one_is_copied(met):
    met.do(SetCondition(met["Varmand"].id, "dead", on=True))
    with pytest.raises(Refused, match="Varmand is dead"):
        met.do(AGAIN)
    met.do(StartPrepared("Lair", anyway=True))
    assert met["Varmand"].hit_points == 11


@pytest.mark.parametrize("others", [{"wolf": 1}, {"Varmand": 2}])
def test_the_gm_is_told_when_his_wounds_are_forgotten(met, others):
    assert "Varmand leaves wounded" in met.told(NewFight(foes=others, keep_party=True))


def test_an_encounter_is_arranged_with_one_of_him(met):
    draft = lay_out(met.table.context(), met.state.prepared[0], as_a_copy=False)
    assert [each.name for each in draft.world.creatures.values()] == ["Vasana", "Varmand", "Bandit"]

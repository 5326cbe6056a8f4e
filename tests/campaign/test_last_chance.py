import pytest

from strikerank.campaign.commands.care import Damage
from strikerank.campaign.commands.intents import Rescue
from strikerank.campaign.commands.turn import RunOn
from strikerank.errors import BadInput
from strikerank.fight.rescue import rescues
from strikerank.fight.state import Intent


@pytest.fixture
def brink(game):
    """The round is ending with Vasana at 0 hit points."""
    game.line_up({"vasana": 1, "yanioth": 1}, {"bandit": 1}, {})
    game.do(Damage(game["Vasana"].id, "12", ""))
    game.do(RunOn())
    return game


def heal(game):
    arena = game.table.sitting().arena()
    way = next(each for each in rescues(arena, arena.find(game["Vasana"].id)) if each.means == "Heal 1")
    assert (way.rescuer.name, way.chance) == ("Yanioth", 15 * 5)
    return Rescue(way.rescuer.id, way.intent)


def test_running_on_stops_short_of_her_death(brink):
    assert ([each.name for each in brink.question.doomed], brink["Vasana"].dead) == (["Vasana"], False)
    with pytest.raises(BadInput, match="waiting for a person"):
        brink.do(RunOn())


def test_a_rescue_that_works(brink):
    brink.do(heal(brink))
    brink.type("75")
    assert (brink["Vasana"].hit_points, brink["Vasana"].dead, brink.state.fight.round) == (1, False, 2)


def test_a_rescue_that_fails_stops_the_table_again(brink):
    brink.do(heal(brink))
    brink.type("76")
    assert brink.question.doomed
    brink.type("")
    assert brink["Vasana"].dead


def test_only_a_listed_rescue_is_taken(brink):
    with pytest.raises(BadInput, match="no longer help"):
        brink.do(Rescue(brink["Yanioth"].id, Intent("wait", brink["Vasana"].id)))

from strikerank.campaign.commands.turn import Resolve
from strikerank.campaign.veil import veil


def test_players_get_the_time_a_round_at_a_time(game):
    """The clock follows the strike ranks, and would tell them when a hidden foe acts."""
    game.line_up(
        {"vasana": 1}, {"danakos": 1}, {"Vasana": ("Danakos", "Broadsword"), "Danakos": ("Vasana", "Broadsword")}
    )
    began = game.state.world.clock
    while game.state.world.clock == began:
        game.do(Resolve())
    assert (game.state.fight.phase, veil(game.state, "mask").state.world.clock) == ("acting", began)

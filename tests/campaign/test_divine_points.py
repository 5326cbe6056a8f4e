"""RuneQuest 3 has divine magic where the others have Rune points."""

from strikerank.campaign.commands.lineup import NewFight
from strikerank.campaign.commands.settings import SetEdition
from strikerank.cli.campaign import campaign
from strikerank.web.views.creature_tabs import PointsTab


def test_the_points_tab_and_the_command_line(game, capsys):
    game.do(SetEdition("rq3"))
    game.do(NewFight({"hoplite": 1}, {"bandit": 1}))
    hoplite = game.table.context().game().combatants[0]
    (magic,) = (each for each in PointsTab(game.table.context().game(), hoplite).tables if each.title == "Magic")
    assert {row: box.key for row, (box,) in magic.rows}["Divine points"] == "Magic/Rune points/"
    game.table.close()
    campaign(str(game.path))
    said = capsys.readouterr().out
    assert "divine point" in said and "Rune point" not in said

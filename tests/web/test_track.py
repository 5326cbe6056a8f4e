from support.ground import BARN, on_a_map, wall
from support.line_up import fight, stand_by

from strikerank.fight.agenda import declare, forecast
from strikerank.fight.state import Intent
from strikerank.model.spell import Cast
from strikerank.rules.combat.gear import let_go
from strikerank.web.views.cards import card
from strikerank.web.views.track import Token, track
from strikerank.web.views.turn import declarations


def test_runs_of_numbers_are_shortened():
    assert Token("", "Wolf", [7, 2, 1, 3, 9, 10], "foes", "waiting", "", "", "", None).number == "1–3, 7, 9–10"


def tokens(context, **options):
    ranks = track(forecast(context)[0], running=False, **options)
    return [(each.stem, each.number, each.doing) for rank in ranks for each in rank.tokens]


def test_a_crowd_shares_a_token_that_says_who_they_are_and_what_they_do():
    context, vasana, *foes = fight("vasana", "trollkin-skirmisher:7", 30, openings=False)
    stand_by(context, foes.pop(3))
    stand_by(context, vasana)
    # Nobody has to walk, so all of them shoot on the same strike ranks.
    for each in foes:
        declare(context, each, [Intent("shoot", target=vasana.id, item="Sling")])
    assert set(tokens(context)) == {("Skirmisher", "1–3, 5–7", "shoot")}
    assert set(tokens(context, for_players=True)) == {("Skirmisher", "1–3, 5–7", "")}


def test_a_broken_shield_shows_as_broken():
    context, vasana, _ = fight("vasana", "bandit")
    for lost, left in ((11, "1 hp"), (12, "broken")):
        vasana.gear.wear = {"Medium Shield": lost}
        assert [arm.left for arm in card(context, vasana).arms if arm.name == "Medium Shield"] == [left]
    let_go(vasana, "Medium Shield")  # as when a blow breaks it
    assert [arm.name for arm in card(context, vasana).arms if arm.broken] == ["Medium Shield"]


def test_a_plan_that_gets_nobody_in_reach_still_names_its_spell():
    game, vasana, bandit = on_a_map([("vasana", (8, 0))], [("bandit", (-4, 0))], BARN, wall((0, -1), (0, 1)))
    cast = Intent("cast", cast=Cast("Shield"))
    game.fight.intents[vasana.id] = (cast, Intent("attack", bandit.id, "Broadsword"))
    assert declarations(*forecast(game))[0].doing == "cast Shield, then close on Bandit"

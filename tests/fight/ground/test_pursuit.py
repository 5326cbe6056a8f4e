"""Flight and pursuit. A person runs 24 m a round, a wolf 36 and a rock lizard 12."""

import pytest
from support.adventures import scene
from support.ground import BARN, box, on_a_map, order, rounds, wall
from support.line_up import finish_round, hurt, set_tactics, stand_by
from support.rounds import plan_of, refused

from strikerank.fight.agenda import declare
from strikerank.fight.opening import open_round
from strikerank.fight.orders import give_order
from strikerank.fight.pursuit import recall, runners
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.rules.combat.ground import meters_a_round, mount_of
from strikerank.rules.combat.mounts import seat
from strikerank.rules.narration import story
from strikerank.web.views.standing_orders import runners_to_pursue


def chase(hunter, *shapes, gap=10):
    context, *party, bandit = on_a_map([(hunter, (0, 0))], [("bandit", (gap, 0))], *shapes)
    order(context, bandit, "flee")
    order(context, party[0], "attack", bandit)
    return context, party[0], bandit


@pytest.mark.parametrize("hunter", ["danakos", "rock-lizard"])
def test_a_runner_gets_clear_of_one_who_is_no_faster(hunter):
    context, _, bandit = chase(hunter)
    finish_round(context)
    assert (bandit.withdrawn, bandit.position, context.fight.winner) == ("fled", (34, 0), "party")
    assert runners(context) == []


def test_a_faster_pursuer_gains_by_the_difference_in_move():
    context, wolf, bandit = chase("wolf", gap=30)
    for gap in (18, 6, 1):
        finish_round(context)
        assert (context.field.distance(wolf, bandit), bandit.withdrawn) == (gap, "")
    assert wolf.engaged == (bandit.id,) and "is caught by Wolf" in story(context.events)


def test_one_who_is_caught_and_runs_again_takes_a_parting_blow():
    context, wolf, bandit = chase("wolf")
    finish_round(context)
    step(context)
    while context.fight.agenda:
        step(context)
    assert [act.parting for act in context.fight.done if act.actor == wolf.id and not act.lapsed] == [True]
    assert (context.field.distance(wolf, bandit), bandit.withdrawn) == (25, "")


def test_nobody_gives_chase_unless_told_to():
    context, wolf, bandit = on_a_map([("wolf", (0, 0))], [("bandit", (10, 0))])
    order(context, bandit, "flee")
    finish_round(context)
    assert (bandit.withdrawn, wolf.position, runners(context)) == ("fled", (0, 0), [bandit])


@pytest.mark.parametrize("after", [1, 3])
def test_a_runner_is_let_go_when_the_order_is_lifted(after):
    context, wolf, bandit = chase("wolf", gap=30)
    rounds(context, after)
    give_order(context, wolf, None)
    open_round(context)
    rounds(context, 2)
    assert (bandit.withdrawn, context.fight.phase) == ("fled", "over")


def test_a_runner_is_shot_at_all_through_the_round_at_no_penalty():
    context, hunter, bandit = on_a_map([("hunter", (0, 0))], [("bandit", (10, 0))])
    order(context, bandit, "flee")
    declare(context, hunter, [Intent("shoot", bandit.id, "Self Bow")])
    finish_round(context)
    shots = [each for each in context.events if getattr(each, "purpose", "") == "attack"]
    assert [sum(part.amount for part in each.parts) for each in shots] == [75, 75]


def test_one_who_shoots_on_loses_a_runner_at_the_end_of_the_range():
    context, _, bandit = chase("hunter", gap=40)
    rounds(context, 8)
    # A self bow carries 160 m.
    assert bandit.withdrawn == "fled" and bandit.position[0] <= 160 + 2 * 24


def test_a_runner_finds_the_door():
    context, vasana, bandit = on_a_map([("vasana", (-4, -3))], [("bandit", (-4, 2))], BARN)
    stand_by(context, vasana)
    declare(context, bandit, [Intent("flee")])
    finish_round(context)
    assert bandit.withdrawn == "fled"
    assert not (-6 < bandit.position[0] < 0 and -4 < bandit.position[1] < 4)


@pytest.mark.parametrize("walls", [BARN, box("wall", -6, -4, 1, 4)])
def test_a_cornered_runner_fights_unless_the_gm_lets_it_go(walls):
    context, vasana, bandit = on_a_map([("vasana", (-0.5, 0))], [("bandit", (-4, 2))], walls)
    order(context, bandit, "flee")
    stand_by(context, vasana)
    refused(context, bandit, Intent("flee"), because="nowhere to run")
    assert (plan_of(context, bandit), plan_of(context, vasana)) == (["attack Short Spear"], ["attack Broadsword"])
    declare(context, bandit, [Intent("flee", anyway=True)])
    finish_round(context)
    assert bandit.withdrawn == "fled"


def test_a_hidden_foe_in_the_door_corners_nobody():
    context, vasana, *_ = on_a_map(
        [("vasana", (-4, 2))], [("wolf", (-0.5, 0)), ("bandit", (-4, -3))], BARN, hidden=["wolf"]
    )
    stand_by(context, *context.combatants)
    declare(context, vasana, [Intent("flee")])
    finish_round(context)
    assert vasana.withdrawn == "fled"


def test_speed_is_no_use_to_a_pursuer_who_is_shut_in():
    context, _, bandit = chase("wolf", box("wall", -2, -2, 2, 2))
    finish_round(context)
    assert bandit.withdrawn == "fled"


def test_a_pursuer_follows_round_a_wall():
    context, wolf, bandit = chase("wolf", wall((5, -6), (5, 6)))
    rounds(context, 2)
    assert wolf.engaged == (bandit.id,)


def test_a_rider_outruns_a_wolf_and_the_mount_goes_too():
    context, wolf, vasana, bison = on_a_map([("wolf", (0, 0))], [("vasana bison", (10, 0))])
    order(context, vasana, "flee")
    order(context, wolf, "attack", bison)
    finish_round(context)
    assert [(each.withdrawn, each.position) for each in (vasana, bison)] == [("fled", (46, 0))] * 2


def test_a_hidden_runner_cannot_be_pursued():
    context, _, bandit = on_a_map([("wolf", (0, 0))], [("bandit", (10, 0))], hidden=["bandit"])
    order(context, bandit, "flee")
    finish_round(context)
    assert (bandit.withdrawn, runners(context)) == ("fled", [])


FIGHT = '{ fight = { title = "T", foes = "wolf:2", distance = 20, won = [{ set = "a" }], fled = [{ set = "b" }] } }'


def test_in_an_adventure_a_party_that_runs_gets_away_even_from_wolves():
    game = scene(FIGHT).fight(None, "flee", rounds=3)
    assert (game.flag("a"), game.flag("b")) == (0, 1)
    assert not game.context.fight.orders


def test_in_an_adventure_the_fight_is_won_once_the_runners_are_clear():
    game = scene(FIGHT)
    order(game.context, game.foes, "flee")
    order(game.context, game.party, "attack", game.foes[0])
    game.fight(None, rounds=1)
    assert (game.flag("a"), game.flag("b"), runners(game.context)) == (1, 0, [])


def test_a_rider_who_flees_is_still_in_the_saddle_when_pursued():
    """A horse runs 36 m a round."""
    context, _, bandit, horse = on_a_map([("wolf", (0, 0))], [("bandit", (10, 0)), ("horse", (10, 2))])
    seat(context, bandit, horse)
    order(context, bandit, "flee")
    finish_round(context)
    assert (runners(context), mount_of(context, bandit), meters_a_round(context, bandit)) == ([bandit], horse, 36)
    recall(context, bandit)
    assert (bandit.withdrawn, horse.withdrawn) == ("", "")


def fled_from(hunter):
    context, hunter, bandit = on_a_map([(hunter, (0, 0))], [("bandit", (30, 0))])
    order(context, hunter, "defend")
    order(context, bandit, "flee")
    finish_round(context)
    return context, hunter


def test_one_who_can_only_crawl_is_offered_no_pursuit():
    context, danakos = fled_from("danakos")
    assert [(each.meters, each.fastest) for each in runners_to_pursue(context)] == [(24, 24)]
    hurt(context, danakos, "Left Leg", danakos.sheet.location["Left Leg"].hit_points)
    assert danakos.prone and runners_to_pursue(context) == []


def test_a_pursuer_who_can_get_up_counts_at_its_running_pace():
    context, wolf = fled_from("wolf")
    wolf.prone = True
    assert [(each.meters, each.fastest) for each in runners_to_pursue(context)] == [(24, 36)]
    context, wolf, bandit = chase("wolf", gap=30)
    wolf.prone = True
    finish_round(context)
    assert bandit.withdrawn == ""


def test_one_that_keeps_out_of_fights_is_sent_after_nobody():
    context, wolf = fled_from("wolf")
    set_tactics(wolf, peaceful=True)
    assert runners_to_pursue(context) == []

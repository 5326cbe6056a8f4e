"""What the log says of wounds, ties, healing, fatigue and changes of plan."""

import pytest
from support.bout import bout
from support.dice import FixedDice
from support.line_up import CHEST, HEAD, alone, attack, fight, finish_round, hurt, stand_by
from support.paper import on_paper
from support.rounds import undefended
from support.spellwork import scene, spell, teach

import strikerank
from strikerank.campaign.commands.intents import Declare
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.run import logged_step
from strikerank.fight.state import Intent
from strikerank.model.audience import Knowledge
from strikerank.rules.body import fatigue
from strikerank.rules.body.afflictions import poison
from strikerank.rules.body.hazards import scorch
from strikerank.rules.body.healing import heal
from strikerank.rules.editions import DEFAULT
from strikerank.rules.narration import story
from strikerank.rules.player_log import heard_events
from strikerank.rules.upkeep import pass_time


def heard(context):
    return heard_events(context.events, Knowledge.of(context.combatants), context.rules)


def test_damage_that_no_blow_dealt_names_its_cause():
    context, vasana = alone("vasana")
    scorch(context, vasana, vasana.sheet.location["Left Leg"], 1)
    assert story(context.events) == "Vasana takes 1 in the left leg (fire)."
    context.dice, context.events = FixedDice(resistance=1), []
    poison(context, vasana, 1)
    assert "takes 1 damage (poison)" in story(context.events)
    hurt(context, vasana, "Abdomen", 8)
    context.events = []
    pass_time(context, 12)
    assert story(context.events) == "Vasana takes 1 damage (bleeding)."


def test_players_do_not_hear_the_name_of_the_spell_that_wounds_them():
    context, vasana, danakos = scene()
    teach(danakos, "Disruption")
    declare(context, danakos, [spell("Disruption", vasana)])
    context.dice = FixedDice(casting=20, resistance=20, location=CHEST, damage=2)
    finish_round(context)
    assert "takes 2 in the chest (Disruption)" in story(context.events)
    assert "takes 2 in the chest" in story(heard(context))
    assert "Disruption" not in repr(heard(context))


def test_tied_blows_each_keep_their_own_result():
    context, one, other = bout("quickstart")
    one.name, other.name = "Ann", "Bo"
    for each, foe in ((one, other), (other, one)):
        each.settings.defense = "none"
        declare(context, each, [attack(foe, "Blade")])
    context.dice = FixedDice(attack=[50, 76], location=HEAD, damage=7)
    step(context)
    first, second = (story(logged_step(context).events) for _ in range(2))
    assert first.startswith("Ann’s Blade hits Bo. Bo takes 4 in the head") and first.endswith("falls unconscious.")
    assert second == "At the same instant: Bo’s Blade misses Ann."


@pytest.mark.parametrize(
    ("lost", "points", "outlook"),
    [(6, 1, "is still dying"), (0, 1, "still needs First Aid"), (0, 5, "is past the worst of it")],
)
def test_only_someone_out_of_danger_is_past_the_worst(lost, points, outlook):
    context, vasana = alone("vasana")
    hurt(context, vasana, "Abdomen", 8)
    hurt(context, vasana, "", lost)
    heal(context, vasana, "Abdomen", points)
    assert f" {outlook} (no longer" in story(context.events)


@pytest.mark.parametrize("options", [(), ("two-winds",)])
def test_nobody_tires_while_unconscious(options):
    context, one, other = bout("rq3", *options)
    other.settings.defense = "none"
    declare(context, one, [attack(other, "Blade")])
    context.dice = FixedDice(attack=76, rest=[0, 0])
    step(context)
    step(context)
    hurt(context, one, "Head", 4)
    strain, context.events = one.strain, []
    finish_round(context)
    assert (one.strain.points, one.strain.con) == (strain.points, strain.con)
    assert story(context.events) == "The foes win."


def test_evading_has_a_line():
    context, vasana, danakos = undefended("vasana", "danakos", 50)
    stand_by(context, danakos)
    declare(context, vasana, [Intent("evade", meters=3)])
    step(context)
    assert story(logged_step(context).events) == "Vasana weaves, to be harder to shoot."


@pytest.mark.parametrize("rules", ["quickstart", "rq3"])
def test_no_line_of_a_fight_is_empty(rules):
    for seed in range(5):
        result = strikerank.run_fight("pregens", ["idrima", "danakos", "ghost"], distance=30, seed=seed, rules=rules)
        assert all(story(entry.events) for entry in result.entries)


def test_a_change_of_strike_rank_that_must_wait_says_so():
    context, yanioth, danakos = fight("yanioth", "danakos")
    declare(context, yanioth, [spell("Slow", danakos)])
    declare(context, danakos, [attack(yanioth, location="Head")])
    context.dice = FixedDice(casting=20, resistance=20)
    step(context)
    step(context)
    assert "Danakos acts 1 strike rank later from the next round." in story(context.events)


def test_a_change_of_plan_is_logged_once_and_a_foes_is_kept_from_players(game):
    game.line_up({"vasana": 1}, {"danakos": 1}, {})
    vasana, danakos = game["Vasana"], game["Danakos"]
    order = Declare(vasana.id, Intent("attack", danakos.id, "Broadsword"))
    assert game.told(order) == "Vasana now means to attack Danakos with Broadsword."
    assert game.told(order) == ""
    events = game.do(Declare(danakos.id, Intent("flee")))
    assert story(events) == "Danakos now means to flee."
    everyone = frozenset((vasana.id, danakos.id))
    assert heard_events(events, Knowledge(everyone, everyone), DEFAULT) == ()


def test_a_change_to_dex_strike_rank_in_mid_round_says_that_it_waits(duel):
    assert "next round" in duel.told(on_paper(duel["Vasana"].id, {"dex_strike_rank": 1}))


def test_a_rest_that_does_no_good_says_so():
    context, one, _ = bout("rq3")
    fatigue.exert(context, one, 3)
    context.dice, context.events = FixedDice(rest=[0]), []
    fatigue.catch_breath(context, one, context.rules.round_seconds)
    assert story(context.events) == f"{one.name} rests, but is as tired as before."

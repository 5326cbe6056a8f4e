import csv
import io
import multiprocessing

import pytest
from msgspec.structs import replace

from strikerank import BadInput, StrikerankError, fight_odds, load_creature
from strikerank.api.forecasts import prepare_simulation
from strikerank.dice.source import D100, Call, SeededDice
from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.model.battlefield import Battlefield
from strikerank.model.encounter import Encounter
from strikerank.odds import pool, what_if
from strikerank.odds.dice import FightDice
from strikerank.odds.intervals import share
from strikerank.odds.tables import as_csv
from strikerank.odds.tally import replay


@pytest.fixture
def duel():
    with prepare_simulation("bandit", "bandit", fights=60, seed=1) as one:
        yield one


@pytest.mark.parametrize(("side", "rules"), [("bandit", "quickstart"), ("wolf:2", "rq3")])
def test_a_mirror_fight_comes_out_even(side, rules):
    seen = fight_odds(side, side, fights=200, seed=1, rules=rules)
    wins, losses = (round(200 * each.value) for each in (seen.party_wins, seen.foes_win))
    assert wins + losses + round(200 * seen.undecided.value) == 200
    even = share(wins, wins + losses)
    assert abs(even.value - 0.5) < 0.12  # over three standard errors


def test_the_result_depends_on_the_seed_and_not_on_the_jobs(monkeypatch):
    monkeypatch.setattr(pool, "_COMBATANTS_A_BATCH", 21)
    alone, shared, other = (
        fight_odds("bandit", "wolf:2", fights=60, quick=True, seed=seed, jobs=jobs)
        for seed, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert alone == shared != other
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported():
    with prepare_simulation("wolf", "wolf", fights=100_000, jobs=2, seed=1) as one:
        run = one.simulator.run(one.setup, 1, one.fights)
        next(run)
        multiprocessing.active_children()[0].kill()
        with pytest.raises(StrikerankError, match="has stopped"):
            list(run)


def test_what_ifs_move_the_odds_the_right_way(duel):
    setup, before = duel.setup, duel.judge(duel.setup)

    def change(other):
        return what_if.differences(duel.judge(other), before)["party_wins"]

    assert change(what_if.with_armor(setup, 8)).low > 0
    assert change(what_if.with_spell(setup, duel.library.content, "Shield 4")).low > 0
    assert change(what_if.with_foes(setup, [load_creature("bandit")] * 2)).high < 0
    assert duel.judge(setup) == before


def test_other_rules_keep_only_the_options_that_fit(duel):
    doubled = what_if.with_option(duel.setup, "double-criticals")
    arenas = [each.game(duel.library.content, SeededDice(0)) for each in (doubled, what_if.under_rules(doubled, "rq3"))]
    assert [(each.rules.name, each.rules.options) for each in arenas] == [
        ("quickstart", ("double-criticals",)),
        ("rq3", ()),
    ]


def test_a_spell_for_foes_cannot_be_cast_first(duel):
    with pytest.raises(BadInput, match="Demoralize"):
        what_if.with_spell(duel.setup, duel.library.content, "Demoralize")


@pytest.fixture
def under_way():
    """Two bandits are about to strike, at the start of a round."""
    with prepare_simulation(["bandit", "wolf"], "bandit", distance=1, fights=3, seed=1) as one:
        context = one.setup.game(one.library.content, SeededDice(0))
        step(context)
        yield one, replace(one.setup, world=context.world, fight=context.fight, encounter=Encounter())


def test_whoever_is_dead_already_has_no_chance_of_dying(under_way):
    one, setup = under_way
    setup.world.creatures[setup.fight.members[0]].dead = True
    assert [each.side for each in one.judge(setup).combatants] == ["party", "foes"]


def test_another_edition_times_the_rest_of_the_round_its_own_way(under_way):
    one, setup = under_way
    context = setup.game(one.library.content, SeededDice(0))
    act = context.fight.agenda[0]
    declare(context, context.world.creatures[act.actor], [replace(act.intent, location="Head")])
    aimed = replace(setup, world=context.world, fight=context.fight)
    # An aimed blow waits for the last strike rank, and RuneQuest 3 has ten.
    tracks = [
        each.game(one.library.content, SeededDice(0)).fight.agenda
        for each in (aimed, what_if.under_rules(aimed, "rq3"))
    ]
    assert [(len(track), track[-1].rank) for track in tracks] == [(3, 12), (3, 10)]


def test_the_verdict_on_a_single_fight():
    verdict = fight_odds("pregens", "wolf", fights=1, seed=1).headline
    assert verdict.startswith("Too few fights to say") and verdict.endswith("nobody died in 1 try.")


def test_the_disastrous_fight_is_lost_when_read(duel):
    context, log = replay(duel.library.content, duel.setup, duel.seed, duel.judge(duel.setup).disastrous)
    assert (context.fight.winner, bool(log)) == ("foes", True)


def test_a_spreadsheet_keeps_names_as_text():
    seen = fight_odds([replace(load_creature("bandit"), name='=1+1,"龍"')], "wolf", fights=5, seed=1)
    rows = list(csv.reader(io.StringIO(as_csv({"As it is": seen, "@home": seen}).decode("utf-8-sig"))))
    assert {row[0] for row in rows} == {"case", "As it is", "'@home"}
    assert '\'=1+1,"龍" dies' in {row[1] for row in rows}
    assert {len(row) for row in rows} == {9}


def test_a_roll_more_or_less_leaves_the_other_streams_in_step():
    plain, disturbed = FightDice(1, 0), FightDice(1, 0)
    attack, others = Call("a", "attack", D100), (Call("b", "attack", D100), Call("a", "damage", D100))
    expected, rolled = [plain.roll(attack).total for _ in range(2000)], []
    for _ in expected:
        rolled.append(disturbed.roll(attack).total)
        for call in others:
            disturbed.roll(call)
    assert rolled == expected
    assert sum((rolled.count(face) - 20) ** 2 / 20 for face in range(1, 101)) < 149  # chi-squared at 99.9%


def test_a_what_if_that_changes_nothing_differs_by_nothing(duel):
    seen = duel.judge(duel.setup)
    rounds = what_if.differences(duel.judge(what_if.with_armor(duel.setup, 0)), seen)["rounds"]
    assert (rounds.low, rounds.high) == pytest.approx((0, 0), abs=1e-6)


def test_an_adventures_fight_is_weighed_in_other_processes_too():
    asked = {"adventure": "broken-tower", "encounter": "danakos", "party": "clan-warrior:9", "fights": 8, "seed": 1}
    seen = fight_odds(**asked, jobs=2)
    assert seen == fight_odds(**asked)
    assert [each.name for each in seen.combatants if each.side == "foes"] == ["Danakos"]


def test_an_adventures_fight_has_its_ground_and_its_scenes_rubble():
    with prepare_simulation(adventure="broken-tower", encounter="idrima") as one:
        own, bare = (
            each.game(one.library.content, SeededDice(0)) for each in (one.setup, what_if.in_the_open(one.setup))
        )
    assert own.scene("rubble")
    assert own.field != Battlefield() == bare.field


@pytest.mark.parametrize(
    ("party", "rules", "title"),
    [
        ("hoplite", "rq3", "Divine points spent"),
        ("deserter", "rq3", "Divine points spent"),
        ("vasana", "rq3", "Rune points spent"),
        ("vasana", "quickstart", "Rune points spent"),
        (["vasana", "hoplite"], "rq3", "Rune and divine points spent"),
    ],
)
def test_the_points_spent_go_by_the_partys_name_for_them(party, rules, title):
    seen = fight_odds(party, "wolf", fights=1, seed=1, rules=rules)
    assert f",{title}," in as_csv({"As it is": seen}).decode()

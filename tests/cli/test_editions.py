"""The command contract under each edition."""

import pytest

from strikerank.rules.editions import EDITIONS
from strikerank.rules.editions.options import OPTIONS

KEYS = {
    "check 50": "chance roll result",
    "resist 12 10": "chance roll result",
    "odds check 50": "critical special success failure fumble",
    "show vasana": "name rules characteristics hit_points locations weapons skills category_bonuses unread",
    "attack vasana bandit --weapon broadsword": "attack defense location damage parry_item_damage conditions",
    "fight vasana --vs bandit:2 --seed 1": "winner rounds combatants events",
    "play millers-bell --auto --seed 1": "runs endings unreached",
}


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("line", KEYS)
def test_each_command_has_its_keys(ask, line, rules):
    assert set(KEYS[line].split()) <= ask(f"{line} --rules {rules} --option two-winds").keys()


@pytest.mark.parametrize("line", [*KEYS, "list options"])
def test_each_command_refuses_a_conflict(run, line):
    done = run(f"{line} --option two-winds --option standard-fatigue")
    assert (done.code, done.out) == (2, "")
    assert "conflict" in done.err


@pytest.mark.parametrize("line", ["show vasana", "attack vasana wolf --weapon broadsword", "fight vasana --vs wolf"])
def test_what_was_assumed_is_said(ask, run, line):
    assert ask(line)["assumed"] == []
    assert "one skill serves for both" in " ".join(ask(f"{line} --rules rq3")["assumed"])
    assert "one skill serves for both" in " ".join(run(f"{line} --rules rq3").out.split())


def test_each_listed_option_works_alone(ask):
    rows = ask("list options")
    assert {row["name"] for row in rows} == OPTIONS.keys()
    for row in rows:
        assert ask(f"check 50 --rules {row['editions'][0]} --option {row['name']}")["chance"] == 50


def test_show_gives_the_fatigue_that_the_rules_count(run):
    """Vasana has STR 16 and CON 12."""
    assert "Fatigue points 28" in run("show vasana --rules rq3").out
    assert "First Wind 12  Second Wind 14" in run("show vasana --option two-winds").out


def test_show_keeps_attack_and_parry_apart(run):
    shown = run("show hoplite").out
    assert "Attack  Parry" in shown
    assert "Shield parry" not in shown


def test_the_table_is_told_the_rules(run, server):
    run("table friday --rules rq3 --option two-winds")
    assert server.rules == ("rq3", ("two-winds",))


def test_a_solo_game_keeps_the_rules_that_it_began_with(run, monkeypatch, tmp_path):
    monkeypatch.setenv("STRIKERANK_HOME", str(tmp_path))
    monkeypatch.setattr("builtins.input", lambda *_: "q")
    assert [run(f"play millers-bell {more}").code for more in ("--rules rq3", "", "--rules rq3")] == [0, 0, 0]
    assert "under RuneQuest 3" in run("play millers-bell --rules rq2").err
    assert run("play millers-bell --rules rq2 --new").code == 0

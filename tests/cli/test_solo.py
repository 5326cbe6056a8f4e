"""An adventure played at a terminal, with scripted input."""

import io
import re

import pytest
from web.client import Client

BELL = "play millers-bell --seed 1"


@pytest.fixture
def play(run, monkeypatch, tmp_path):
    """Its data folder is that of `own_table`."""
    monkeypatch.setenv("STRIKERANK_HOME", str(tmp_path))

    def play(line, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        done = run(line)
        done.out, done.err = " ".join(done.out.split()), " ".join(done.err.split())
        return done

    return play


def test_a_game_is_quit_resumed_and_played_to_an_ending(play):
    first = play(BELL, "u", "nonsense", "1", "101", "05", "1", "q")
    for said in ("This is the beginning", "Type one of", "01 to 00", "barrow tracks", "New rule", "Saved."):
        assert said in first.out
    second = play(BELL, "2", "1")
    assert "Flour hangs" in second.out
    assert "For three nights" not in second.out
    assert "Foes: Bandit (unhurt)" in second.out
    last = play(BELL, "y", "q")
    assert "Round 1" in last.out
    assert "The end." in last.out
    assert "A bandit rings" not in first.out + second.out + last.out


def test_an_ending_can_be_undone_and_new_starts_again(play):
    assert "Among the sacks" in play(BELL, "3", "u", "2").out.partition("The end.")[2]
    assert "Add --new" in play(f"{BELL} --party vasana").err
    assert "For three nights" in play(f"{BELL} --new --party vasana", "q").out


def test_a_refused_party_leaves_the_saved_game_the_latest(play):
    play(BELL, "2")
    assert "at least one" in play(f"{BELL} --new --party hunter --companions hunter").err
    assert "Flour hangs" in play(BELL).out


def test_a_party_may_come_from_files_and_have_counts(play, tmp_path):
    own = tmp_path / "vasana.toml"
    play(f"export vasana --to toml --out '{own}'")
    own.write_text(own.read_text(encoding="utf-8").replace("hit_points = 12", "hit_points = 30", 1), encoding="utf-8")
    sheets = play(f"{BELL} --party '{own}' hunter:2", "s").out
    assert "Vasana: 30/30" in sheets and "Hunter 2: " in sheets
    assert "Vasana: 30/30" in play(BELL, "s").out


def test_companions_join_the_usual_party_alone_and_automatically(play):
    assert re.search("Hunter: .* Yanioth: ", play(f"{BELL} --companions yanioth", "s").out)
    told = "".join(play(f"play millers-bell --auto --seed {seed} --companions yanioth").out for seed in range(3))
    assert "Hunter" in told and "Yanioth" in told


def test_spells_are_explained_and_plans_can_be_changed(play):
    cast = play(f"{BELL} --party vasana", "c", "1", "1").out
    assert "Mobility [70%, 1 magic point]" in cast
    assert re.search("Vasana (casts|fails to cast) Mobility", cast)
    fight = play(BELL, "2", "2", "10", "1", "c").out
    place = fight.partition(" Spirit magic")[0].split()[-1]
    assert "means to cast Demoralize on Bandit" in play(BELL, "c", place, "2").out


def test_a_game_passes_between_the_terminal_and_the_browser(play, own_table):
    play(BELL, "3")
    play(f"{BELL} --new", "2")
    browser = Client(own_table("--seed", "1")).enter()
    (file,) = browser.get().find(r'carry-on-alone" hx-vals=".*?([\w-]+\.strikerank)')
    assert "Flour hangs" in browser.do("carry-on-alone", file=file).html
    # The older game must not be taken for it.
    busy = play(BELL)
    assert (busy.code != 0, busy.out) == (True, "")
    assert "open in another program" in busy.err

    browser.do("set-dice", side="party", real="true")
    for command, fields in (("take-choice", {"number": 1}), ("roll-scene", {}), ("take-choice", {"number": 0})):
        browser.do(command, **fields)
    browser.do("resolve")
    browser.do("put-solo-away")
    resumed = play(BELL, "33", "w").out
    assert "Type your dice" in resumed
    assert "33" in resumed.partition("Type your dice")[2]

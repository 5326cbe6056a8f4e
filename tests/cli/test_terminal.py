"""Behaving well in pipes, odd terminals and fresh processes."""

import os
import subprocess
import sys

import pytest


def test_roll_loads_neither_the_web_nor_the_packs():
    script = "import sys; from strikerank.cli import main; main(['roll', '1D6']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "strikerank.dice" in loaded
    assert not {"django", "uvicorn", "rich", "strikerank.web", "strikerank.packs", "strikerank.fight"} & set(loaded)


def test_a_seed_gives_the_same_fight_in_another_process(spawn):
    line = "fight pregens --vs rock-lizard:7 --seed 9 --json"
    first, second = (spawn(line, PYTHONHASHSEED=hashing) for hashing in "12")
    assert first.returncode == 0
    assert first.stdout == second.stdout


def test_the_process_exits_2_on_wrong_input(spawn):
    done = spawn("roll 1D")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("line", ["roll 1D6", "--help", "list skills", "fight pregens --vs wolf:9 --explain"])
def test_a_closed_pipe_is_quiet(spawn, line):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert spawn(line, stdout=pipe).stderr == b""


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(
    "line", ["--help", "odds dice 2D6", "show vasana", "list spells", "fight vasana --vs wolf --explain"]
)
def test_a_terminal_without_unicode_gets_plain_stand_ins(spawn, line, encoding):
    done = spawn(line, PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"?" not in done.stdout


@pytest.mark.parametrize("line", ["show bold", "attack bold wolf --weapon club", "fight bold --vs wolf"])
def test_a_users_text_stays_text(run, troll, line):
    out = run(line, "--pack", troll).out
    assert "[bold]Troll[/red] :smile: 龍" in out
    assert "\x1b" not in out


def test_a_users_text_stays_text_in_lists_and_errors(run, troll):
    assert "[/]  [2J" in run("list creatures --pack", troll).out
    assert "[/bold]" in run("show '[/bold]'").err

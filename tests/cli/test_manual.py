"""The examples in the manual and in each --help."""

import io
import re
from importlib.metadata import version
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\$ strikerank(.*)\n((?:[^$`].*\n)*)", MANUAL, re.MULTILINE)
COMMANDS = ["table", "roll", "check", "resist", "list", "show", "attack", "fight", "odds dice", "odds check"]
COMMANDS += ["odds attack", "odds fight", "play", "check-adventure"]


@pytest.fixture(autouse=True)
def nobody_at_the_keyboard(monkeypatch, tmp_path):
    """A solo game is saved in a folder of its own, and quits at its first question."""
    monkeypatch.setenv("STRIKERANK_HOME", str(tmp_path))
    monkeypatch.setattr("sys.stdin", io.StringIO())


@pytest.mark.parametrize(("line", "shown"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_the_manuals_examples_run(run, server, line, shown):
    done = run(line)
    assert done.code == (2 if shown.startswith("strikerank:") else 0)
    if shown:
        assert done.out + done.err == shown


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_an_example_of_each_command(command):
    assert any(line.startswith(f" {command} ") for line, _ in EXAMPLES)


@pytest.mark.parametrize("command", ["", "odds", *COMMANDS])
def test_help_has_examples_that_run(run, server, command):
    done = run(f"{command} --help")
    examples = re.findall(r"^ strikerank(.*)", done.out, re.MULTILINE)
    assert done.code == 0 and examples
    for line in examples:
        assert run(line).code == 0, line


def test_version(run):
    assert run("--version").out.strip() == f"strikerank {version('strikerank')}"

import json
import shutil
from pathlib import Path

import pytest

import strikerank


def test_the_json_contract(ask):
    report = ask("play broken-tower --auto --runs 3 --seed 1")
    assert report["runs"] == sum(report["endings"].values()) == 3
    assert set(report["endings"]) == {"destroyed", "bargain", "fled-with-cattle", "fled-without-cattle", "defeat"}
    assert report["unreached"] and "briefing" not in report["unreached"]


@pytest.mark.parametrize("seed", range(4))
def test_the_story_is_of_the_run_that_is_reported(run, ask, seed):
    line = f"play millers-bell --auto --seed {seed}"
    endings, story = ask(line)["endings"], run(line).out
    titles = {"unmasked": "A quiet night.", "gave-up": "Thin porridge.", "defeat": "Defeat."}
    assert {name: int(title in story) for name, title in titles.items()} == endings


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play broken-towr --auto", "Did you mean broken-tower?"),
        ("play millers-bell --runs 5", "--runs goes with --auto"),
        ("play millers-bell --auto --runs 0", "from 1 to 100,000"),
        ("play millers-bell --auto --party nobody", "no creature called 'nobody'"),
        ("check-adventure missing.toml", "Cannot read the file"),
    ],
)
def test_mistakes(run, line, cause):
    done = run(line)
    assert (done.code, done.out) == (2, "") and cause in done.err


def test_it_runs_without_the_broken_tower(spawn, tmp_path):
    package = Path(strikerank.__file__).parent
    shutil.copytree(package, tmp_path / "strikerank", ignore=shutil.ignore_patterns("broken-tower"))
    played = spawn("play millers-bell --auto --runs 20 --seed 1 --json", PYTHONPATH=str(tmp_path))
    report = json.loads(played.stdout)
    assert (sum(report["endings"].values()), report["unreached"]) == (20, [])
    missing = spawn("play broken-tower --auto", PYTHONPATH=str(tmp_path))
    assert missing.returncode == 2 and b"Choose from millers-bell" in missing.stderr

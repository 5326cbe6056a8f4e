"""A build file goes wherever a creature does."""

import pytest

SCOUT = """method = "rolled"
name = "Scout"
characteristics = { STR = 12, CON = 12, SIZ = 12, INT = 12, POW = 12, DEX = 12, CHA = 12 }
weapons = ["Broadsword"]
skills = { Broadsword = 70 }
"""


@pytest.fixture
def scout(tmp_path):
    path = tmp_path / "scout.toml"
    path.write_text(SCOUT)
    return path


def test_it_shows_attacks_and_fights(ask, scout):
    assert ask("show", scout) == ask("build", scout)["character"]
    assert ask("attack --weapon Broadsword --seed 1", scout, "bandit")["attack"]["chance"] == 70
    fought = ask("fight --seed 1", f"{scout}:2", "--vs", "bandit")
    assert [each["name"] for each in fought["combatants"]] == ["Scout 1", "Scout 2", "Bandit"]


def test_one_with_problems_is_refused_by_the_first_unless_they_are_waived(run, ask, scout):
    giant = SCOUT.replace("STR = 12, CON = 12", "STR = 40, CON = 41")
    scout.write_text(giant)
    done = run("show", scout)
    said = " ".join(done.err.split())
    assert done.code == 2
    assert "characteristics.STR" in said
    assert "not 40. The build has 1 more problem." in said
    scout.write_text(f'{giant}waive = ["characteristics.STR", "characteristics.CON"]')
    assert ask("show", scout)["characteristics"]["STR"] == 40


@pytest.mark.parametrize("count", ["", ":2"])
def test_it_prints(run, scout, tmp_path, count):
    out = tmp_path / "scout.pdf"
    assert run("export --to pdf", f"{scout}{count}", "--out", out).code == 0
    assert out.read_bytes().startswith(b"%PDF")


def test_it_can_be_one_more_foe_in_a_what_if(run, scout):
    done = run("odds fight vasana --vs wolf --fights 5 --jobs 1 --seed 1 --if-foe", scout)
    assert (done.code, done.err) == (0, "")

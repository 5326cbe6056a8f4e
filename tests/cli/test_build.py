import json

import pytest

RIDER = """method = "point-buy"
name = "Rider"
power_level = 1
species = "human"
culture = "Pent"
characteristics = { STR = 13, CON = 15, SIZ = 12, INT = 12, POW = 12, DEX = 12, APP = 12 }
packages = [{ name = "physical", picks = ["Ride", "Broadsword Attack"] }]
skills = { Ride = 60, Scan = 55 }
traits = { Luck = 1, Greed = 2 }
"""


@pytest.fixture
def rider(tmp_path):
    def rider(old="", new=""):
        path = tmp_path / "rider.toml"
        path.write_text(RIDER.replace(old, new), encoding="utf-8")
        return path

    return rider


def test_a_legal_build(ask, rider):
    built = ask("build", rider())
    # Ride is 5 + 2 + 20, then 24 points at 1 and 9 at 2, halved. Scan is 25 + 6 + 20, then 4 points at 2.
    assert [each["cost"] for each in built["bill"]] == [5, 21, 8, 60, -30]
    assert (built["budget"], built["spent"], built["problems"]) == (210, 64, [])
    assert (built["character"]["rules"], built["character"]["skills"]["Ride"]) == ("rq3", 60)


@pytest.mark.parametrize(
    ("old", "new", "key", "cause"),
    [
        ("Luck", "Lukc", "traits", "Did you mean Luck"),
        ("Scan = 55", "Scan = 76", "skills.Scan", "up to 75"),
        ("Luck = 1", "Luck = 1, Fame = 3", "budget", "54 points over"),
        ("Pent", "Atlantis", "culture", "Atlantis"),
        ("SIZ = 12", "SIZ = 10000", "characteristics.SIZ", "10000"),
        ("Scan = 55", "Scan = 10000", "skills.Scan", "10000"),
        ("Luck = 1", "Luck = 9999", "traits.Luck", "9999"),
    ],
)
def test_an_illegal_build_exits_1_and_still_has_its_character(run, rider, old, new, key, cause):
    done = run("build --json", rider(old, new))
    built = json.loads(done.out)
    assert (done.code, built["character"]["name"]) == (1, "Rider")
    assert any(each.startswith(f"{key}: ") and cause in each for each in built["problems"])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Rider"', '"Rider', "line 2"),
        ("power_level = 1", "power_level = 5", "power_level: "),
        ("power_level", "powerlevel", "Did you mean power_level"),
        ("Luck = 1", 'Luck = "yes"', "traits.Luck: "),
        ("Scan = 55", f"Scan = {10**30}", "skills"),
        ("Luck = 1", "Luck = -1", "traits.Luck: "),
        ("point-buy", "tarot", "method: "),
    ],
)
def test_an_unreadable_file_exits_2(run, rider, old, new, said):
    done = run("build --json", rider(old, new))
    assert (done.code, done.out) == (2, "")
    assert "rider.toml" in done.err and said in done.err


def test_foes_in_bulk_never_overwrite(ask, run, tmp_path):
    line = "build --surprise --count 2 --method class --seed 1"
    made = ask(line, tmp_path / "guard.toml")
    assert [ask("build", each["path"]) for each in made] == made
    assert run(line, tmp_path / "guard.toml").code == 2

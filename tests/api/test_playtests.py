import pytest

import strikerank

PREGENS = ["vostor", "sorala", "yanioth", "harmast", "vasana"]


@pytest.mark.parametrize("size", range(1, 6))
def test_a_party_of_any_size_reaches_an_ending(size):
    report = strikerank.playtest_adventure("broken-tower", 5, party=PREGENS[:size], seed=size)
    assert (sum(report.endings.values()), report.stuck) == (5, {})
    assert list(report.deaths) == [name.title() for name in PREGENS[:size]]


def test_the_same_seed_gives_the_same_report():
    first = strikerank.playtest_adventure("The Miller's Bell", 10)
    assert strikerank.playtest_adventure("millers-bell", 10, seed=first.seed) == first


def test_one_name_is_a_party():
    assert list(strikerank.playtest_adventure("millers-bell", 1, party="hunter").deaths) == ["Hunter"]


def test_a_dead_end_and_a_scene_out_of_reach_are_counted(tmp_path):
    path = tmp_path / "tale.toml"
    path.write_text('adventure = "T"\nscenes = [{ name = "pit", title = "" }, { name = "sky", title = "" }]')
    report = strikerank.playtest_adventure(path, 3, party=["hunter"])
    assert (report.stuck, report.unreached, report.endings) == ({"pit": 3}, ["sky"], {"defeat": 0})


@pytest.mark.parametrize("runs", [0, 100_001, 2.5])
def test_the_number_of_runs_is_checked(runs):
    with pytest.raises(strikerank.BadInput, match="runs"):
        strikerank.playtest_adventure("millers-bell", runs)

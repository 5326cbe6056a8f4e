from strikerank import load_creature, run_fight


def test_an_unseeded_fight_names_the_seed_that_repeats_it():
    fight = run_fight("hunter", "wolf:2")
    assert run_fight("hunter", "wolf:2", seed=fight.seed) == fight


def test_seeds_give_different_fights():
    assert len({tuple(run_fight("hunter", "wolf", seed=seed).log) for seed in range(5)}) > 1


def test_a_side_mixes_sheets_names_and_counts():
    wolf = load_creature("wolf")
    fight = run_fight(load_creature("hunter"), [wolf, "wolf:2", "bandit"], seed=1)
    assert [each.name for each in fight.combatants] == ["Hunter", "Wolf 1", "Wolf 2", "Wolf 3", "Bandit"]
    assert [each.side for each in fight.combatants] == ["party", *["foes"] * 4]


def test_a_fight_that_nobody_can_win_stops_after_100_rounds(tmp_path):
    stone = tmp_path / "stone.toml"
    stone.write_text('name = "Stone"\nmove = 0\ncharacteristics = { CON = 10, SIZ = 10 }\n')
    fight = run_fight(stone, stone)
    assert (fight.winner, fight.rounds) == (None, 100)

import pytest


@pytest.mark.parametrize("json", ["", "--json"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rol 1D6", "Did you mean roll?"),
        ("--bogus", "--bogus"),
        ("--seed 1 roll 1D6", "after the command"),
        ("roll", "No dice"),
        ("roll 1D", "sides"),
        ("roll 999999D6", "too many dice"),
        ("roll 1D6 --sed 3", "no option --sed"),
        ("roll 1D6 --seed x", "--seed: 'x'"),
        ("check", "CHANCE"),
        ("check 6.5", "whole number"),
        pytest.param(f"check {'9' * 5000}", "digits", id="endless number"),
        ("check 65 70", "'70'"),
        ("check 65 --roll 101", "1 to 100"),
        ("check 65 --roll 0", "1 to 100"),
        ("check 65 --rules gurps", "quickstart"),
        ("check 65 --option gritty", "'gritty'"),
        ("resist 14", "PASSIVE"),
        ("list monsters", "creatures"),
        ("list creatures --pack nowhere.toml", "nowhere.toml"),
        ("show vasanna", "Did you mean vasana?"),
        ("show nowhere.toml", "nowhere.toml"),
        ("attack vasana wolf", "--weapon"),
        ("attack vasana wolf --weapon kopis", "Broadsword"),
        ("attack vasana wolf --weapon bow --dodge", "cannot be dodged"),
        ("attack vasana wolf --weapon bow --damage-roll -1", "0 or more"),
        ("attack vasana wolf --weapon", "--weapon needs a value"),
        ("attack vasana wolf --weapon bow --doge", "Did you mean --dodge?"),
        ("attack vasana wolf --weapon bow --weapon lance", "only once"),
        ("attack vasana wolf --weapon bow --modifier 0x10", "whole number"),
        ("show pregens", "is a group"),
        ("export wolf --to toml --out nowhere/wolf.toml", "Cannot write"),
        ("export wolf --to toml --out nowhere/wolf.toml --rules gurps", "gurps"),
        ("build nowhere/new.toml --surprise --option gritty", "gritty"),
        ("fight vasana wolf", "--vs"),
        ("fight vasana --vs", "--vs"),
        ("fight vasana --vs wolf --rounds 3", "no option --rounds"),
        ("fight vasana --vs wolf:0", "count"),
        ("fight wolf:200 --vs wolf:200", "300"),
        ("fight vasana --vs wolf --distance -1", "distance"),
        ("fight vasana --vs wolf --surprised wolf", "party"),
        ("odds", "odds dice"),
        ("odds 2D6", "odds dice"),
        ("odds dice 200D1000", "20,000"),
        ("table --port 65536", "65535"),
        ("table --pack nowhere.toml", "nowhere.toml"),
    ],
)
def test_wrong_input_exits_2_and_names_the_cause(run, server, line, cause, json):
    done = run(f"{line} {json}")
    assert (done.code, done.out, server.calls) == (2, "", [])
    assert cause in done.err

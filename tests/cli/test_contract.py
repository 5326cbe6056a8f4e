"""The names and keys that scripts depend on. Creatures' figures are from the Quickstart's sheets."""

import pytest


@pytest.mark.parametrize(
    ("typed", "expression", "totals"),
    [
        ("1D8+1+1D4", "1D8+1+1D4", range(3, 14)),
        ("1d8 + 2", "1D8+2", range(3, 11)),
        ("1d8 - 2", "1D8-2", range(7)),
        ("-1D4+6", "-1D4+6", range(2, 6)),
        ("-d4+6", "-1D4+6", range(2, 6)),
        ("D%", "1D100", range(1, 101)),
        ("1D4–9", "1D4-9", [0]),
    ],
)
def test_roll_reads_dice_as_people_type_them(ask, typed, expression, totals):
    rolled = ask(f"roll {typed}")
    assert rolled["expression"] == expression
    assert rolled["total"] in totals


@pytest.mark.parametrize(
    ("line", "chance", "roll", "result"),
    [
        ("check 60 --roll 60", 60, 60, "success"),
        ("check 7 --roll 02", 7, 2, "success"),
        ("check 65% --roll 08", 65, 8, "special"),
        ("check 540 --roll 96", 540, 96, "failure"),
        ("check 95 --roll 00", 95, 100, "fumble"),
        ("check -20 --roll 5", -20, 5, "success"),
        ("check --roll=6 -20% --rules quickstart", -20, 6, "failure"),
        ("resist 14 10 --roll 70", 70, 70, "success"),
        ("resist 10 14 --roll 31", 30, 31, "failure"),
    ],
)
def test_check_and_resist(ask, line, chance, roll, result):
    made = ask(line)
    assert (made["chance"], made["roll"], made["result"]) == (chance, roll, result)


@pytest.mark.parametrize("line", ["roll 20D100", "check 50", "resist 9 9", "attack vasana wolf --weapon lance"])
def test_a_seed_fixes_the_dice(ask, line):
    assert ask(f"{line} --seed -3") == ask(f"{line} --seed -3")
    assert len({str(ask(f"{line} --seed {seed}")) for seed in range(5)}) > 1


@pytest.mark.parametrize(
    ("kind", "member"),
    [
        ("creatures", "rock-lizard"),
        ("weapons", "Broadsword"),
        ("skills", "Orate"),
        ("conditions", "prone"),
        ("spells", "Heal"),
        ("adventures", "millers-bell"),
    ],
)
def test_list_names_each_thing_once(ask, run, kind, member):
    names = [row["name"] for row in ask(f"list {kind}")]
    assert names.count(member) == 1
    assert member in run(f"list {kind} --rules quickstart").out


def test_traits_are_listed_with_their_prices(ask):
    assert {each["name"]: each["price"] for each in ask("list traits")}["Fast"] == "35"


def test_every_listed_creature_can_be_shown(ask, run):
    for row in ask("list creatures"):
        assert run("show", row["name"]).out.startswith(row["title"])


def test_show(ask):
    sheet = ask("show vasana")
    assert (sheet["name"], sheet["rules"], sheet["hit_points"], sheet["unread"]) == ("Vasana", "quickstart", 12, [])
    assert sheet["characteristics"] == {"STR": 16, "CON": 12, "SIZ": 10, "INT": 15, "POW": 14, "DEX": 11, "CHA": 19}
    assert sheet["locations"][0].items() >= {"name": "Right Leg", "armor": 5, "hit_points": 4}.items()
    sword = {"name": "Broadsword", "skill": 90, "damage": "1D8+1+1D4", "strike_rank": 7}
    assert sheet["weapons"][0].items() >= sword.items()
    assert (sheet["skills"]["Scan"], len(sheet["category_bonuses"])) == (50, 7)
    assert not {"Fist", "Kick"} & {*sheet["skills"], *(weapon["name"] for weapon in sheet["weapons"])}


def test_show_keeps_an_unarmed_skill_that_the_sheet_gives(ask, troll):
    assert ask("show", troll)["skills"]["Kick"] == 60


def test_show_names_the_spells_that_no_pack_defines(ask, run, troll):
    troll.write_bytes(troll.read_bytes() + b'spirit_magic = ["Heal 2", "Bladeshrap 2"]')
    assert ask("show", troll)["undefined_spells"] == ["Bladeshrap 2"]
    assert "In no pack Bladeshrap 2" in " ".join(run("show", troll).out.split())


def test_the_printed_sheet_is_whole(run):
    text = " ".join(run("show vasana").out.split())
    for part in [
        *("STR 16", "19-20 Head 5 4", "Broadsword 90 01-05 to 18 00 1D8+1+1D4 7 12", "Scan 50%", "Air 90%"),
        *("Honor 90%", "Reputation 20%", "Ransom 500 L", "Demoralize", "Lightning", "Truestone", "Note"),
    ]:
        assert part in text


def test_attack(ask):
    blow = ask(
        "attack vasana harmast --weapon broadsword --parry 'Medium Shield' --attacker-has overloaded "
        "--defender-has prone --defender-has overloaded "
        "--attack-roll 50 --defense-roll 71 --location-roll 20 --damage-roll 9"
    )
    assert blow["attack"] == {"chance": 100, "roll": 50, "result": "success"}
    assert blow["defense"] == {"chance": 70, "roll": 71, "result": "failure"}
    assert (blow["location"], blow["damage"], blow["parry_item_damage"]) == ("Head", 4, 0)
    assert {"unconscious", "prone"} <= set(blow["conditions"])


@pytest.mark.parametrize("typed", ["-20", "-20%", "−20"])
def test_a_modifier_is_read_as_any_percentage_is(ask, typed):
    assert ask("attack vasana wolf --weapon broadsword --modifier", typed)["attack"]["chance"] == 70


def test_fight(ask):
    fight = ask("fight pregens --vs rock-lizard:7 --seed 1")
    assert fight["winner"] in ("party", "foes", None)
    assert [each["side"] for each in fight["combatants"]] == ["party"] * 5 + ["foes"] * 7
    assert all(isinstance(each["hit_points"], int) for each in fight["combatants"])
    assert {event["round"] for event in fight["events"]} == set(range(1, fight["rounds"] + 1))
    assert all(1 <= event["rank"] <= 12 for event in fight["events"] if event["event"] == "exchanged")
    assert all(sentence.endswith(".") for sentence in fight["log"])


@pytest.mark.parametrize(
    "line",
    [
        "hunter --vs wolf bandit --seed 1",
        "hunter --vs wolf --seed 1 bandit",
        "--seed 1 hunter --vs=wolf bandit",
        "hunter --vs wolf --vs bandit",
    ],
)
def test_every_creature_after_vs_is_a_foe(ask, line):
    sides = {each["name"]: each["side"] for each in ask(f"fight {line}")["combatants"]}
    assert sides == {"Hunter": "party", "Wolf": "foes", "Bandit": "foes"}


@pytest.mark.parametrize(("surprise", "rank"), [("", 7), ("--surprised foes", 7), ("--surprised party", 10)])
def test_surprise_at_close_quarters_costs_three_strike_ranks(ask, surprise, rank):
    events = ask(f"fight vasana --vs skeleton --distance 0 --seed 1 {surprise}")["events"]
    ranks = [each["rank"] for each in events if each["round"] == 1 and (each["who"] or {}).get("name") == "Vasana"]
    assert rank in ranks


def test_explain_unfolds_the_arithmetic(run):
    line = "fight vasana --vs wolf --seed 1"
    assert "special to 18" not in run(line).out
    assert "special to 18" in run(f"{line} --explain").out


def test_odds(ask):
    odds = ask("odds dice -1d4 + 3")
    assert (odds["min"], odds["max"], odds["mean"]) == (0, 2, 0.75)
    assert odds["distribution"] == {"0": 0.5, "1": 0.25, "2": 0.25}
    assert ask("odds check -20") == {"critical": 0.01, "special": 0, "success": 0.04, "failure": 0.9, "fumble": 0.05}


def test_a_wide_chart_groups_its_totals(run):
    rows = [line.split()[:3] for line in run("odds dice 1D1000").out.splitlines()[2:]]
    assert (len(rows), rows[0], rows[-1]) == (100, ["1-10", "1.00%", "100.00%"], ["991-1000", "1.00%", "1.00%"])


def test_a_pack_adds_its_creatures_to_every_command(ask, troll):
    for line in ["list creatures", "show bold", "attack bold wolf --weapon club", "fight bold --vs wolf"]:
        assert "Troll" in str(ask(line, "--pack", troll.parent))

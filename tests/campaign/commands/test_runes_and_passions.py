"""Vasana has Air 90, Death 75, Honor 90, Sing 50, Meditate 25 and Worship 35."""

import pytest
from support.events import checks

from strikerank.campaign.commands.almanac import SetHolyDay
from strikerank.campaign.commands.care import PassTime
from strikerank.campaign.commands.edits import Edit
from strikerank.campaign.commands.group_rolls import RollGroup
from strikerank.campaign.commands.magic import Improvise
from strikerank.campaign.commands.rolls import RollAbility, RollResistance
from strikerank.campaign.commands.runes_and_passions import (
    Augment,
    Defy,
    GainPassion,
    Meditate,
    NewSituation,
    RollConflict,
    RollPersonality,
    Worship,
)
from strikerank.errors import BadInput, Refused
from strikerank.model.events import Checked


def chances(events):
    return [event.chance for event in events if isinstance(event, Checked)]


def chance(game, name, ability):
    return chances(game.do(RollAbility(game[name].id, ability)))[0]


@pytest.mark.parametrize(("roll", "bonus"), [("05", 50), ("18", 30), ("90", 20), ("91", -10)])
def test_a_passion_changes_the_blow_that_is_up(duel, roll, bonus):
    duel.do(Augment(duel["Vasana"].id, "honor", "broadsword", roll=roll))
    sword = duel.question.slots[0].parts
    assert sum(part.amount for part in sword if "100" not in part.name) == 90 + bonus


def test_one_try_for_inspiration_in_a_situation(camp):
    vasana = camp["Vasana"].id
    camp.do(Augment(vasana, "Honor", "Scan", roll="50"))
    with pytest.raises(Refused, match="already tried"):
        camp.do(Augment(vasana, "Death", "Broadsword"))
    assert chance(camp, "Vasana", "Scan") == 50 + 20
    camp.do(NewSituation())
    assert chance(camp, "Vasana", "Scan") == 50
    camp.do(Augment(vasana, "Death", "Broadsword", roll="50"))
    assert chance(camp, "Vasana", "Broadsword") == 90 + 20


def test_a_skill_helps_a_friends_next_roll_only(camp):
    camp.do(Augment(camp["Vasana"].id, "Sing", "Dance", camp["Yanioth"].id, "50"))
    assert [chance(camp, "Yanioth", "Dance") for _ in range(2)] == [65 + 20, 65]


def test_a_day_of_meditation_ends_doubt_in_a_rune(camp):
    camp.do(Augment(camp["Vasana"].id, "Air", "Broadsword", roll="91"))
    assert chance(camp, "Vasana", "Air") == 90 - 10
    began = camp.state.world.clock
    camp.do(Meditate(camp["Vasana"].id, rune="Air"))
    assert (chance(camp, "Vasana", "Air"), camp.state.world.clock - began) == (90, 24 * 3600)


@pytest.mark.parametrize(("roll", "told"), [("75", "follows Death"), ("76", "follows Fertility")])
def test_personality(camp, roll, told):
    assert told in camp.told(RollPersonality(camp["Vasana"].id, "Death", roll))


def test_only_what_compels_can_be_defied(camp):
    camp.do(Defy(camp["Vasana"].id, "Honor"))
    assert camp["Vasana"].sheet.passions["Honor"] == 79
    with pytest.raises(BadInput, match="80 or more"):
        camp.do(Defy(camp["Vasana"].id, "Honor"))


def test_a_new_passion_starts_at_60(camp):
    gain = GainPassion(camp["Vasana"].id, " Fear  (Trolls) ")
    camp.do(gain)
    assert chance(camp, "Vasana", "Fear (Trolls)") == 60
    with pytest.raises(BadInput, match="already"):
        camp.do(gain)


@pytest.mark.parametrize(("roll", "gained"), [("25", 1), ("26", 0)])
def test_an_hour_of_meditation(camp, roll, gained):
    vasana = camp["Vasana"].id
    camp.do(Improvise({"name": "Toil", "magic": "spirit", "cost": "20"}, (vasana,), vasana))
    before, began = camp["Vasana"].magic_points, camp.state.world.clock
    camp.do(Meditate(vasana, roll=roll))
    assert (camp["Vasana"].magic_points - before, camp.state.world.clock - began) == (gained, 3600)


@pytest.mark.parametrize(("roll", "points"), [("35", 3), ("36", 1)])
def test_worship_brings_rune_points_back(camp, roll, points):
    vasana = camp["Vasana"].id
    camp.do(Improvise({"name": "Toil", "magic": "rune", "cost": "2"}, (vasana,), vasana))
    camp.do(Worship(vasana, roll, anyway=True))
    assert camp["Vasana"].rune_points == points


def test_worship_by_one_waits_for_the_holy_day_and_shares_it(camp):
    vasana = camp["Vasana"].id
    with pytest.raises(BadInput, match="no points to regain"):
        camp.do(Worship(vasana))
    camp["Vasana"].magic.pools_spent = camp["Yanioth"].magic.pools_spent = {0: 2}
    with pytest.raises(Refused, match="not holy to Orlanth"):
        camp.do(Worship(vasana, "05"))
    for name in ("Vasana", "Yanioth"):
        camp.do(SetHolyDay(camp[name].sheet.membership.cult, day=1))
    assert sorted(name for name, *_ in checks(camp.do(Worship(vasana, "05")))) == ["Vasana", "Yanioth"]
    assert camp["Vasana"].magic.runes_spent == 0


@pytest.mark.parametrize("command", [Meditate, Worship])
def test_there_is_no_time_for_it_in_a_fight(duel, command):
    with pytest.raises(BadInput, match="fight is going on"):
        duel.do(command(duel["Vasana"].id))


def test_a_group_rolls_in_the_order_of_its_cards(camp):
    events = camp.do(RollGroup("party", "Listen", rolls="40 31"))
    assert checks(events) == [("Vasana", 40, 40, "success"), ("Yanioth", 31, 30, "failure")]
    assert [name for name, *_ in checks(camp.do(RollGroup("party", "Honor")))] == ["Vasana"]
    with pytest.raises(BadInput, match="3 rolls for 2"):
        camp.do(RollGroup("party", "Listen", rolls="1 2 3"))


@pytest.mark.parametrize(
    ("honor", "death", "outcome", "binds"),
    [
        ("70", "60", "follows Honor", True),
        ("60", "70", "follows Death", False),
        ("60", "10", "follows Death", False),
        ("60", "60", "is still torn", True),
        ("95", "80", "is still torn", True),
    ],
)
def test_a_passion_of_80_binds_unless_another_wins_against_it(camp, honor, death, outcome, binds):
    told = camp.told(RollConflict(camp["Vasana"].id, "Honor", "Death", honor, death))
    assert outcome in told
    assert ("must heed Honor" in told, "may act against Honor" in told) == (binds, not binds)
    assert "heed Death" not in told


def test_a_conflict_is_between_two_runes_or_passions(camp):
    for other in ("Honor", "Sing"):
        with pytest.raises(BadInput, match="two different"):
            camp.do(RollConflict(camp["Vasana"].id, "Honor", other))


def test_a_personality_roll_binds_only_at_80_or_more(camp):
    assert "must heed Air" in camp.told(RollPersonality(camp["Vasana"].id, "Air", "50"))
    assert "must heed" not in camp.told(RollPersonality(camp["Vasana"].id, "Death", "50"))


def test_an_augment_reaches_a_bare_resistance_roll_once(camp):
    vasana = camp["Vasana"].id
    camp.do(Augment(vasana, "Sing", "resistance", roll="40"))
    lift = RollResistance(16, 18, "50", creature=vasana, modifier=-5)
    assert chances(camp.do(lift) + camp.do(lift)) == [40 + 20 - 5, 40 - 5]


def test_an_augment_reaches_a_reputation_roll(camp):
    camp.do(Augment(camp["Vasana"].id, "Orate", "Reputation", roll="40"))
    assert chances(camp.do(RollAbility(camp["Vasana"].id, "Reputation"))) == [20 + 20]


@pytest.mark.parametrize(("unit", "value", "rounds"), [("hours", "48", 48 * 300), ("rounds", "10", 10)])
def test_the_gm_says_how_long_despair_lasts(camp, unit, value, rounds):
    camp.do(Augment(camp["Vasana"].id, "Honor", "Broadsword", roll="00"))
    told = camp.told(Edit(camp["Vasana"].id, f"Time left/Despair/{unit}", value))
    assert f"from {1 if unit == 'hours' else 300} to {value}" in told
    for _ in range(2):
        assert camp["Vasana"].state("despairing")
        camp.do(PassTime(rounds // 2, "round"))
    assert not camp["Vasana"].state("despairing")


def test_in_a_group_roll_each_uses_their_own_specialty(camp):
    alone = [checks(camp.do(RollAbility(camp[name].id, "Worship", roll="95")))[0] for name in ("Vasana", "Yanioth")]
    assert checks(camp.do(RollGroup("party", "Worship", rolls="95 95"))) == alone

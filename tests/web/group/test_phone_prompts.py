"""What a phone says of a roll or a plan before the table has played it."""

import json
from html import unescape

import pytest


@pytest.mark.parametrize("skill", [40, 150])
def test_a_typed_parry_has_no_verdict_until_it_is_the_tables(group, skill):
    vasana, bandit = group.fight(["vasana"], {"bandit": 1})
    phone = group.seat("Vasana")
    group.edit(bandit, "weapon/Short Spear/skill", skill)
    group.attack(bandit, vasana, "Short Spear")
    group.gm.do("resolve")
    typed = phone.post("/play/draft", {"token": phone.token, "rolls": "60"})
    assert [each.strip() for each in typed.find(r"(?s)<small>(.*?)</small>")][:1] == ["Send it for the result."]
    assert "may lower it" not in phone.look().html


def test_a_friends_attack_is_called_one(group):
    vasana, harmast, _ = group.fight(["vasana", "harmast"], {"bandit": 1})
    phone = group.seat("Harmast")
    group.attack(vasana, harmast, "Broadsword")
    group.gm.do("resolve")
    assert "Vasana comes at you with Broadsword" in phone.look().html


@pytest.mark.parametrize(("distance", "warned"), [(4, True), (60, False)])
def test_a_shot_that_melee_may_forestall_is_warned_of_and_logged(group, distance, warned):
    ids = group.gm.do("new-fight", distance=distance, **{"party.vasana": 1, "foes.wolf": 1}).creatures
    phone = group.seat("Vasana")
    shoot = json.dumps({"action": "shoot", "item": "Composite Bow"})
    group.gm.do("declare", creature=ids[0], target=ids[1], intent=shoot)
    assert ("If Wolf comes at you, melee may arrive before your shot" in phone.look().html) == warned
    group.gm.do("resolve")
    assert ("Vasana: Melee arrives on strike rank" in phone.look().html) == warned


def test_the_checklist_asks_for_worship_with_its_chance(group):
    group.fight(["vasana"], {"bandit": 1})
    group.gm.do("end-fight")
    phone = group.seat("Vasana")
    group.gm.do("rest-to-checklist", occasion="gloranthan-1625-1")
    group.gm.do("open-downtime", on="true")
    asked = phone.do("send-checklist", occasion="gloranthan-1625-1", real="true")
    assert f"{35 + 20}%" in unescape(asked.html).partition('name="real.')[0][-600:]


def test_a_defense_cannot_be_changed_once_it_has_been_rolled(group):
    vasana, bandit = group.fight(["vasana"], {"bandit": 1})
    phone = group.seat("Vasana")
    group.attack(bandit, vasana, "Short Spear")
    group.gm.do("set-dice", side="foes", real="true")
    group.gm.do("resolve")
    group.gm.do("resolve", line="90")
    assert "No defense" in phone.look().html
    phone.do("send-rolls", token=phone.token, rolls="100")
    page = phone.look().html
    assert ("umble distance" in page, "No defense" in page) == (True, False)
    assert phone.attempt("send-choice", token=phone.token, purpose="defense", option="dodge").problem


@pytest.mark.parametrize("seated", [True, False])
def test_one_with_real_dice_and_no_defense_is_asked_for_the_roll_against_knockback(group, seated):
    group.gm.do("set-edition", rules="rq3")
    vasana, bandit = group.fight(["vasana"], {"bandit": 1})
    phone = group.seat("Vasana") if seated else None
    group.gm.do("set-habits", creature=vasana, defense="none", real_dice="true")
    group.edit(bandit, "weapon/Short Spear/skill", 100)
    group.attack(bandit, vasana, "Short Spear")
    group.gm.do("resolve")
    # A special to the arm, for more than her SIZ.
    group.gm.do("resolve", line="10 16 11", everyone="true")
    assert "knocked back" not in group.log
    if phone:
        assert "DEX" in phone.look().html
        phone.do("send-rolls", token=phone.token, rolls="97")
    else:
        group.gm.do("resolve", line="97")
    assert "knocked back 1 m, and down" in group.log


def test_a_suggested_shot_says_that_it_may_go_to_another(group):
    group.gm.do("new-fight", distance=60, **{"party.vasana": 1, "foes.wolf": 2})
    warning = "with Composite Bow, or at the nearest foe who is clear of melee"
    vasana = group.gm.do("set-declaring", on="true").creatures[0]
    group.gm.do("give-orders", creature=vasana, order="shoot")
    assert warning in group.seat("Vasana").look().html and warning in group.gm.get("/").html

"""Who stands where, who helps whom, and not getting in each other's way."""

import pytest
from support.dice import FixedDice
from support.ground import BARN, on_a_map, rounds, wall
from support.line_up import fight, finish_round, hurt, stand_by
from support.rounds import plan_of

from strikerank import run_fight
from strikerank.fight.agenda import declare
from strikerank.fight.state import Intent
from strikerank.fight.tactics import suggest
from strikerank.model.effect import Effect
from strikerank.model.effect_data import Gripped
from strikerank.rules.arrival import put_under
from strikerank.rules.combat.gear import drop
from strikerank.rules.combat.ground import engage
from strikerank.rules.combat.impaling import stick
from strikerank.rules.editions import EDITIONS
from strikerank.rules.effects import attach


@pytest.mark.parametrize(
    ("party", "meters", "surprised", "behind"),
    [
        ("pregens", 10, None, ["Yanioth"]),
        ("pregens", 1, None, []),
        ("pregens", 10, "party", []),
        ("yanioth vostor", 10, None, []),
        ("hoplite temple-healer", 10, None, ["Temple Healer"]),
    ],
)
def test_the_frail_line_up_behind_when_there_is_time_and_a_line(party, meters, surprised, behind):
    context, *_ = fight(party, "bandit:3", meters, surprised=surprised)
    assert [each.name for each in context.combatants if each.position[0] < 0] == behind


@pytest.mark.parametrize(("foes", "closes"), [("skeleton:6", False), ("skeleton:7", True)])
def test_a_healer_keeps_back_while_four_friends_can_hold_the_foes(foes, closes):
    context, _, yanioth, *_ = fight("pregens", foes, 5, openings=False)
    assert any(each.action == "attack" and each.target for each in context.fight.intents[yanioth.id]) is closes


def test_from_behind_she_heals_a_limb_which_a_fighter_would_not_stop_for():
    context, vasana, yanioth, vostor, *_ = fight("pregens", "skeleton:2", 5, openings=False)
    hurt(context, vostor, "Left Arm", 4)
    assert (plan_of(context, yanioth), plan_of(context, vasana)) == (["Heal"], ["attack Broadsword"])


@pytest.mark.parametrize(("damage", "plan"), [(7, "Heal"), (8, "attack Broadsword")])
def test_a_fighter_stops_to_heal_only_if_that_brings_the_friend_back(damage, plan):
    """Vostor is out of the fight from 6 points in the chest, and Vasana has Heal 2."""
    context, vasana, vostor, _ = fight("vasana vostor", "skeleton", 5, openings=False)
    hurt(context, vostor, "Chest", damage)
    assert plan_of(context, vasana) == [plan]


@pytest.mark.parametrize(("vasana_at", "helper"), [(-20, "Sorala"), (-1, "Vasana")])
def test_the_nearer_of_two_who_could_help_goes_to_the_fallen(vasana_at, helper):
    party = [("vasana", (vasana_at, 0)), ("sorala", (0, 3)), ("vostor", (0, 0))]
    context, vasana, sorala, vostor, _ = on_a_map(party, [("skeleton", (30, 0))])
    hurt(context, vostor, "Chest", 7)
    plans = suggest(context, [vasana, sorala])
    assert [each.name for each in (vasana, sorala) if plans[each.id][-1].target == vostor.id] == [helper]


def test_a_healer_who_will_not_fight_backs_out_of_melee():
    context, _, healer, wolf = fight("hoplite temple-healer", "wolf", 1, openings=False, rules=EDITIONS["rq3"])
    engage(healer, wolf)
    assert plan_of(context, healer) == ["retreat"]


def test_a_suggested_shot_is_held_once_a_friend_has_reached_its_mark():
    context, hunter, vasana, bandit = fight("hunter vasana", "bandit", 60, openings=False)
    shot = context.fight.intents[hunter.id]
    vasana.position = (58, 0)
    stand_by(context, bandit)
    declare(context, vasana, [Intent("attack", bandit.id, "Broadsword")])
    context.dice = FixedDice(attack=95, dodge=90, parry=90)
    finish_round(context)
    assert shot[0].action == "shoot"
    assert [call.roller for call in context.dice.calls if call.purpose == "attack"] == [vasana.id]


def test_no_archer_hits_a_friend():
    logs = [run_fight("pregens", "bandit:5", distance=70, seed=seed).log for seed in range(8)]
    assert any("Composite Bow" in line for log in logs for line in log)
    assert not [line for log in logs for line in log if "is in the way" in line]


def test_an_archer_turns_to_a_foe_who_is_still_free():
    context, hunter, vasana, busy, free = fight("hunter vasana", "skeleton:2", 50, openings=False)
    vasana.position, busy.position = (29, 0), (30, 0)
    engage(vasana, busy)
    assert suggest(context, [hunter])[hunter.id][0] == Intent("shoot", free.id, "Self Bow", careful=True)


def test_a_bow_gives_way_to_sword_and_shield_before_the_foe_arrives():
    context, vasana, _ = fight("vasana", "wolf", 20, openings=False)
    vasana.gear.main_hand, vasana.gear.off_hand = "Composite Bow", ""
    assert plan_of(context, vasana) == ["ready Broadsword", "ready Medium Shield", "attack Broadsword"]


def test_nobody_runs_alone_at_slingers_while_most_of_the_side_shoots():
    context, wolf, *_ = fight("wolf hunter:2", "bandit:3", 60, openings=False)
    assert plan_of(context, wolf) == ["wait"]


def test_a_weapon_is_pulled_from_the_fallen_before_the_next_foe_is_sought():
    context, hoplite, fallen, far = fight("hoplite", "deserter:2", openings=False, rules=EDITIONS["rq3"])
    stick(context, hoplite, hoplite.sheet.weapon["Short Spear"], fallen)
    fallen.dead, far.position = True, (15, 0)
    declare(context, hoplite, suggest(context, [hoplite])[hoplite.id])
    stand_by(context, far)
    finish_round(context)
    assert (hoplite.gear.main_hand, hoplite.gear.dropped) == ("Short Spear", {})


def test_one_who_is_free_walks_back_for_a_sword_rather_than_fight_with_a_dagger():
    context, harmast, _ = fight("harmast", "skeleton", 10, openings=False)
    drop(harmast, "Broadsword", (-6, 0))
    assert plan_of(context, harmast)[0] == "ready Broadsword"


def in_the_doorway(*walls):
    """Vostor holds the doorway against a skeleton outside. Vasana is behind him."""
    sides = [("vostor", (0, 0)), ("vasana", (-2, 0))], [("skeleton", (1, 0))]
    context, vostor, vasana, skeleton = on_a_map(*sides, *walls)
    engage(vostor, skeleton)
    context.fight.intents = suggest(context, context.combatants)
    return context, vostor, vasana, skeleton


def test_a_second_door_is_used_to_get_round_a_friend():
    context, _, vasana, skeleton = in_the_doorway(
        wall((0, -20), (0, -0.6)), wall((0, 0.6), (0, 5)), wall((0, 6.5), (0, 20))
    )
    rounds(context, 2)
    assert skeleton.id in vasana.engaged


def test_with_no_other_door_the_one_behind_heals_the_one_in_front():
    context, vostor, vasana, _ = in_the_doorway(BARN)
    hurt(context, vostor, "Left Arm", 4)
    assert plan_of(context, vasana) == ["Heal"]


def test_archers_do_not_wait_for_ever_on_foes_who_are_befuddled():
    context, hunter, _, *skeletons = fight("hunter:2", "skeleton:3", 60, openings=False)
    for each in skeletons:
        put_under(context, each, "Befuddle")
    assert plan_of(context, hunter)[-1].startswith("attack")


def test_the_befuddled_are_woken_one_at_a_time():
    context, vasana, harmast, *bandits = fight("vasana harmast", "bandit:2", 5, openings=False)
    for each in bandits:
        put_under(context, each, "Befuddle")
    assert len({plan[-1].target for plan in suggest(context, [vasana, harmast]).values()}) == 1


@pytest.mark.parametrize(
    ("foes", "policy", "casts"),
    [("bandit:4", "saving", False), ("bandit:5", "saving", True), ("bandit:4", "all-out", True)],
)
def test_a_healer_who_is_saving_casts_at_foes_only_when_they_outnumber_the_line(foes, policy, casts):
    context, _, yanioth, *_ = fight("pregens", foes, 5)
    yanioth.settings.magic_policy = policy
    yanioth.magic.set_spent(0, 4)
    assert (plan_of(context, yanioth) == ["Befuddle"]) is casts


def test_one_who_is_about_to_run_is_not_chased_while_another_stands():
    context, vasana, afraid, steady = fight("vasana", "bandit:2", 5, openings=False)
    put_under(context, afraid, "Demoralize")
    assert suggest(context, [vasana])[vasana.id][-1].target == steady.id


def test_two_lines_pair_off_without_crossing():
    context, *everyone = fight("vasana vostor sorala harmast", "idrima danakos sprul-pa:2", 10, openings=False)
    for servant in everyone[-2:]:
        assert context.find(context.fight.intents[servant.id][-1].target).position[1] == servant.position[1]


@pytest.mark.parametrize(("upon_him", "plan"), [(1, "Demoralize"), (2, "attack Broadsword")])
def test_danakos_gives_up_his_spells_when_two_are_upon_him(upon_him, plan):
    context, *party, danakos = fight("vasana harmast", "danakos", 1)
    for each in party[:upon_him]:
        engage(each, danakos)
    assert plan_of(context, danakos) == [plan]


@pytest.mark.parametrize(("surprised", "plan"), [(None, "Demoralize"), ("party", "attack Broadsword")])
def test_from_an_ambush_danakos_gets_the_first_blow_in(surprised, plan):
    context, _, danakos = fight("vasana", "danakos", 3, surprised=surprised)
    assert plan_of(context, danakos) == [plan]


def test_idrima_does_not_gaze_or_stomp_while_she_has_someone_in_her_grip():
    context, vasana, _, idrima = fight("vasana harmast", "idrima", 1, openings=False)
    grip = Effect("Held", (), ("held",), data=Gripped(context.fight.began - 1), limb="Right Arm")
    attach(context, vasana, grip.bound(idrima.id, "near"))
    attach(context, idrima, Effect("Holding", (), ("pinned",), location="Right Arm"))
    items = {each.item for each in suggest(context, [idrima])[idrima.id]}
    assert "Crushing Embrace" in items
    assert not items & {"Faceless Gaze", "Earthquake Stomp"}


@pytest.mark.parametrize(("foes", "plan"), [("skeleton:2", "retreat"), ("skeleton", "attack Broadsword")])
def test_a_befuddled_foe_is_left_alone_while_there_is_another(foes, plan):
    context, warrior, first, *_ = fight("clan-warrior", foes, 1, openings=False)
    engage(warrior, first)
    attach(context, first, Effect("Befuddled", states=("befuddled",)))
    assert plan_of(context, warrior) == [plan]


@pytest.mark.parametrize(
    ("his_rune_points", "hers", "plans"),
    [
        (3, 3, [["Dismiss Magic"], ["attack Broadsword"]]),
        (1, 3, [["wait"], ["Dismiss Magic"]]),
        (1, 1, [["flee"], ["attack Broadsword"]]),
    ],
)
def test_those_who_save_their_magic_end_a_terror_but_keep_a_last_rune_point(his_rune_points, hers, plans):
    context, harmast, vasana, _ = fight("harmast vasana", "skeleton", 5)
    put_under(context, harmast, "Demoralize")
    harmast.magic.set_spent(0, harmast.rune_points - his_rune_points)
    vasana.magic.set_spent(0, vasana.rune_points - hers)
    made = suggest(context, [harmast, vasana])
    first = [made[each.id][0] for each in (harmast, vasana)]
    assert [[each.cast.spell if each.cast else f"{each.action} {each.item}".strip()] for each in first] == plans


def test_a_terror_is_not_worth_a_rune_point_at_two_to_one():
    context, harmast, *_ = fight("harmast vasana vostor", "skeleton", 5)
    put_under(context, harmast, "Demoralize")
    assert plan_of(context, harmast) == ["flee"]

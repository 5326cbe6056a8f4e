"""What becomes of loot, foes and onlookers once a fight is over."""

import pytest

from strikerank.campaign.commands.adventure import BeginAdventure, Jump
from strikerank.campaign.commands.belongings import HandOver, Loot
from strikerank.campaign.commands.care import Damage, PassTime, TendAll
from strikerank.campaign.commands.edits import SetCondition
from strikerank.campaign.commands.encounters import HandOutTreasure, PrepareEncounter, StartPrepared
from strikerank.campaign.commands.lineup import AddCombatants, EndFight, NewFight
from strikerank.campaign.commands.roster import ClearField, SetPresent, Show
from strikerank.errors import Refused
from strikerank.rules.character.kit import belongings
from strikerank.rules.combat.gear import drop
from strikerank.rules.narration import story

NEXT = NewFight(foes={"wolf": 1}, keep_party=True)


def kill(game, name):
    game.do(SetCondition(game[name].id, "dead", on=True))


def foes_in_sight(game):
    return [each.name for each in game.state.in_sight().values() if each.side == "foes"]


def test_clearing_the_foes_asks_until_the_fallen_are_looted(camp):
    kill(camp, "Bandit")
    with pytest.raises(Refused, match=r"5 L.*Short Spear"):
        camp.do(ClearField())
    camp.do(Loot(camp["Bandit"].id, camp["Vasana"].id))
    assert camp.do(ClearField()) == [] and foes_in_sight(camp) == []


def test_the_next_fight_tells_the_gm_alone_what_was_not_looted(camp):
    kill(camp, "Bandit")
    (note,) = (each for each in camp.table.do(NEXT) if "looted" in story(each.events))
    assert note.secret and "5 L" in story(note.events) and "Short Spear" in story(note.events)


@pytest.mark.parametrize("command", [NEXT, ClearField()])
def test_a_foe_does_not_leave_unasked_with_an_adventurers_sword(camp, command):
    vasana, bandit, skeleton = (camp[name].id for name in ("Vasana", "Bandit", "Skeleton"))
    camp.do(SetPresent(vasana, on=False))
    camp.do(SetPresent(vasana, on=True))
    camp.do(HandOver(vasana, "weapon/Broadsword", skeleton))
    sword = next(each.key for each in reversed(belongings(camp["Skeleton"])) if "Broadsword" in each.name)
    camp.do(HandOver(skeleton, sword, bandit))
    with pytest.raises(Refused, match=r"^Bandit still has Broadsword, from an adventurer. That"):
        camp.do(command)
    camp.do(HandOver(bandit, "weapon/Broadsword", vasana))
    camp.do(command)
    assert camp["Vasana"].sheet.weapon["Broadsword"].carried


def test_a_weapon_that_is_stuck_in_a_foe_stays_its_owners(camp):
    drop(camp["Vasana"], "Broadsword", camp["Bandit"].position)
    camp["Vasana"].gear.stuck = ("Broadsword",)
    camp.do(ClearField())
    camp.do(NEXT)
    assert (camp["Vasana"].gear.main_hand, camp["Vasana"].gear.dropped) == ("Broadsword", {})


def test_a_treasure_that_was_won_is_not_dropped_unasked(camp):
    camp.do(PrepareEncounter("Den", {"wolf": 1}, lunars=90))
    camp.do(StartPrepared("Den"))
    camp.do(EndFight("party"))
    with pytest.raises(Refused, match="90 L"):
        camp.do(NEXT)
    camp.do(HandOutTreasure())
    camp.do(NEXT)


def test_foes_who_are_set_out_or_shown_after_a_fight_stay_in_sight(camp):
    camp.do(AddCombatants(foes={"wolf": 1}))
    camp.do(PassTime(2, "hour"))
    assert foes_in_sight(camp) == ["Wolf"]
    camp.do(Show(camp["Bandit"].id, "words"))
    camp.do(PassTime(2, "hour"))
    assert foes_in_sight(camp) == ["Bandit", "Wolf"]


def test_an_adventures_next_scene_clears_only_the_last_fights_foes(game):
    game.do(BeginAdventure("broken-tower", ("vasana", "sorala")))
    game.do(NewFight(foes={"bandit": 1}, keep_party=True))
    game.do(EndFight("party"))
    game.do(AddCombatants(foes={"wolf": 1}))
    game.do(Jump("approach"))
    assert foes_in_sight(game) == ["Wolf"]


def test_onlookers_are_tended_after_a_duel(camp):
    camp.do(Damage(camp["Yanioth"].id, "2", "Left Leg", ignore_armor=True))
    hurt = camp["Yanioth"].hit_points
    camp.do(NewFight(foes={"wolf": 1}, keep_party=True, takes_part=camp["Vasana"].id))
    assert camp["Yanioth"].id not in camp.state.fight.members
    camp.do(EndFight("party"))
    camp.do(TendAll())
    assert camp["Yanioth"].hit_points > hurt


def test_an_adventure_outlasts_its_duelist(game):
    game.do(BeginAdventure("broken-tower", ("vasana", "sorala")))
    game.do(NewFight(foes={"bandit": 1}, keep_party=True, takes_part=game["Vasana"].id))
    kill(game, "Vasana")
    game.do(EndFight("foes"))
    assert game.state.adventure_run.progress.ending == ""


def test_a_sword_that_was_picked_up_with_a_bad_arm_is_in_hand_once_that_heals(camp):
    vasana = camp["Vasana"]
    camp.do(Damage(vasana.id, str(vasana.full_hit_points_in("Right Arm")), "Right Arm", ignore_armor=True))
    camp.do(NEXT)
    assert (camp["Vasana"].gear.main_hand, camp["Vasana"].gear.off_hand) == ("", "Broadsword")
    camp.do(EndFight("party"))
    camp["Vasana"].wounds = ()
    camp.do(NEXT)
    assert (camp["Vasana"].gear.main_hand, camp["Vasana"].gear.off_hand) == ("Broadsword", "Medium Shield")

"""What becomes of loot, foes and onlookers once a fight is over."""

import pytest
from msgspec.structs import replace

from strikerank.campaign.commands.adventure import BeginAdventure, Jump
from strikerank.campaign.commands.belongings import HandOver, Loot
from strikerank.campaign.commands.bestiary import MakeCreature
from strikerank.campaign.commands.care import Damage, PassTime, TendAll
from strikerank.campaign.commands.edits import SetCondition, SetDice, SwapHands
from strikerank.campaign.commands.encounters import HandOutTreasure, PrepareEncounter, StartPrepared
from strikerank.campaign.commands.intents import Declare
from strikerank.campaign.commands.lineup import AddCombatants, EndFight, NewFight
from strikerank.campaign.commands.roster import ClearField, SetPresent, Show
from strikerank.campaign.commands.settings import SetEdition
from strikerank.campaign.real_dice import Replies, RollAsked
from strikerank.errors import Refused
from strikerank.fight.state import Intent
from strikerank.model.events import Checked
from strikerank.model.sheet import Skill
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


def test_a_foe_left_on_the_table_heals_on_the_tables_dice(game):
    game.do(SetEdition("rq3"))
    game.do(NewFight({"vasana": 1}, {"bandit": 1}))
    game.do(SetDice("foes", real=True))
    game.do(Damage(game["Bandit"].id, "1", "Left Leg", ignore_armor=True))
    game.do(EndFight())
    game.table.do(PassTime(3, "week", resting=True), replies=Replies())
    assert not game["Bandit"].damage_in("Left Leg")

    game.do(SetDice("party", real=True))
    game.do(Damage(game["Vasana"].id, "1", "Left Leg", ignore_armor=True))
    with pytest.raises(RollAsked):
        game.table.do(PassTime(3, "week", resting=True), replies=Replies())


def hands(creature):
    return creature.gear.main_hand, creature.gear.off_hand


@pytest.fixture
def swapped(game):
    """Vasana ended a fight with her bow in hand, in place of her sword and shield."""
    game.do(NewFight({"vasana": 1}, {"bandit": 1}))
    game.do(SwapHands(game["Vasana"].id, "Composite Bow"))
    game.do(EndFight())
    return game


def test_the_usual_weapon_is_taken_up_again_between_fights(swapped):
    swapped.do(NEXT)
    assert hands(swapped["Vasana"]) == ("Broadsword", "Medium Shield")


@pytest.mark.parametrize("by_order", [False, True])
@pytest.mark.parametrize("dropped", [False, True])
def test_what_is_readied_after_a_fight_is_kept_for_the_next_one_only(swapped, by_order, dropped):
    key = swapped["Vasana"].id
    if dropped:
        drop(swapped["Vasana"], "Broadsword")
    swapped.do(Declare(key, Intent("ready", item="Battle Axe")) if by_order else SwapHands(key, "Battle Axe"))
    swapped.do(PassTime(1, "day"))
    swapped.do(NEXT)
    assert hands(swapped["Vasana"])[0] == "Battle Axe"
    swapped.do(EndFight())
    swapped.do(NEXT)
    assert hands(swapped["Vasana"])[0] == "Broadsword"


def test_a_broken_usual_weapon_displaces_nothing(swapped):
    swapped["Vasana"].gear.wear = {"Broadsword": 100}
    swapped.do(NEXT)
    assert hands(swapped["Vasana"]) == ("Composite Bow", "")


def test_another_question_does_not_hide_the_loss_of_a_treasure(camp):
    camp.do(MakeCreature("bandit", "Varmand"))
    camp.do(PrepareEncounter("Den", {"Varmand": 1}, lunars=90))
    camp.do(StartPrepared("Den"))
    kill(camp, "Varmand")
    camp.do(EndFight("party"))
    with pytest.raises(Refused, match=r"Varmand is dead.*not been handed out: 90 L"):
        camp.do(NewFight(foes={"Varmand": 1}, keep_party=True))


def test_ending_a_fight_for_another_says_what_a_foe_has_taken(camp):
    camp.do(NewFight(foes={"bandit": 1}, keep_party=True))
    camp.do(HandOver(camp["Vasana"].id, "weapon/Broadsword", camp["Bandit"].id, anyway=True))
    with pytest.raises(Refused, match=r"would end that.*Bandit still has Broadsword"):
        camp.do(NEXT)


def test_clearing_the_foes_names_all_that_would_go(camp):
    camp.do(HandOver(camp["Vasana"].id, "weapon/Broadsword", camp["Bandit"].id))
    kill(camp, "Bandit")
    with pytest.raises(Refused, match=r"Nobody has looted 5 L.*Broadsword, from an adventurer"):
        camp.do(ClearField())


@pytest.mark.parametrize(("skill", "first"), [(10, "casting"), (100, "First Aid")])
def test_bleeding_is_met_with_the_likelier_of_first_aid_and_a_spell(camp, skill, first):
    for name in ("Vasana", "Yanioth"):
        camp[name].sheet = replace(
            camp[name].sheet, skills=camp[name].sheet.skills | {"First Aid": Skill("Knowledge", skill)}
        )
    camp.do(Damage(camp["Vasana"].id, str(2 * camp["Vasana"].full_hit_points_in("Head")), "Head", ignore_armor=True))
    events = [event for entry in camp.table.do(TendAll()) for event in entry.events]
    assert next(each.purpose for each in events if isinstance(each, Checked)) == first

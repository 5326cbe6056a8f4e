"""All that a person typed or chose comes back, and nothing is rolled in its place in silence."""

import pytest

from strikerank.campaign.commands.adventure import BeginAdventure, TakeChoice
from strikerank.campaign.commands.care import Damage, TendAll
from strikerank.campaign.commands.edits import SetDice, SetHabits
from strikerank.campaign.commands.intents import Declare, Delay, Situate
from strikerank.campaign.commands.lineup import AddCombatants, EndFight, NewFight
from strikerank.campaign.commands.mishaps import TaintWeapon
from strikerank.campaign.commands.players import SendRolls
from strikerank.campaign.commands.rolls import RollAbility, RollDice
from strikerank.campaign.commands.runes_and_passions import Augment, Meditate
from strikerank.campaign.commands.scene import SetMounted
from strikerank.campaign.commands.scene_rolls import RollScene
from strikerank.campaign.commands.settings import SetEdition
from strikerank.campaign.commands.turn import Choose, Resolve, RunOn
from strikerank.campaign.dice_line import line_slots, write_line
from strikerank.campaign.players.prompts import prompts
from strikerank.campaign.real_dice import Replies, RollAsked
from strikerank.dice.expression import parse
from strikerank.dice.source import Call
from strikerank.fight.state import Intent
from strikerank.model.events import Checked, Rolled
from strikerank.web.views.adventure import AdventurePage

CALL = Call("gm", "dice", parse("20D1000"))


def line(game):
    command_context = game.table.context()
    return write_line(line_slots(command_context)[0], command_context.offered())


def rolls(events):
    return [
        (each.purpose, each.roll if isinstance(each, Checked) else each.total)
        for each in events
        if isinstance(each, Checked | Rolled)
    ]


def undo_to(game, depth):
    while game.table.next_to(undo=True).id > depth:
        game.table.undo()


def here(game):
    return game.table.next_to(undo=True).id


def test_dice_that_a_typo_left_unused_come_back_with_later_choices_and_their_rolls(duel):
    start, parry = here(duel), f"{duel['Vasana'].id}/defense"
    duel.type("93 71 12 7")  # for 33, so she misses
    duel.do(Choose(parry, "dodge"))
    duel.type("20 15 3 4")
    undo_to(duel, start)
    duel.reopen()
    assert line(duel) == "93 71 12 7"

    assert rolls(duel.type("33 71 12 3")) == [("attack", 33), ("dodge", 71), ("location", 12), ("damage", 3)]
    assert (duel.question.choices[0].chosen, line(duel)) == ("dodge", "20 15 3 4")
    assert rolls(duel.type(line(duel)))[:2] == [("attack", 20), ("dodge", 15)]


def test_undoing_a_choice_takes_it_back_although_it_is_on_offer(duel):
    duel.type("95 71")
    usual = duel.question.choices[0].chosen
    duel.do(Choose(f"{duel['Vasana'].id}/defense", "dodge"))
    duel.type("90 15")
    duel.table.undo()
    duel.table.undo()
    assert duel.question.choices[0].chosen == usual != "dodge"


def test_a_later_rounds_plans_and_a_blows_circumstances_come_back(duel):
    start, vasana = here(duel), duel["Vasana"].id
    duel.type("95 71")
    duel.do(Situate(duel.question.act.number, modifier=-30))
    duel.type("90 95")
    duel.do(Declare(vasana, Intent("retreat")))
    duel.do(Resolve())
    undo_to(duel, start)
    duel.type("94 71")
    assert duel.question.act.intent.modifier == -30
    duel.type(line(duel))
    assert (duel.state.fight.round, duel.state.fight.intents[vasana]) == (2, (Intent("retreat"),))


def test_running_on_uses_what_is_on_the_line(duel):
    assert rolls(duel.do(RunOn("43 71 3 4", everyone=True)))[:4] == [
        ("attack", 43),
        ("dodge", 71),
        ("location", 3),
        ("damage", 4),
    ]
    assert duel.state.fight.round == 2


@pytest.fixture
def parried(duel):
    """The bandit, at 45%, is up against Vasana's Broadsword."""
    duel.do(SetHabits(duel["Vasana"].id, defense="Broadsword"))
    duel.type("95 71")
    return duel


def test_a_miss_a_parry_and_its_damage(parried):
    assert rolls(parried.type("80 20 7")) == [("attack", 80), ("parry", 20), ("parry damage", 7)]


def test_a_parrys_damage_is_asked_for_if_the_line_had_the_dice_of_a_hit(parried):
    assert parried.type("80 20 12 5") == []
    assert parried.wanted() == ["parry damage"]
    assert rolls(parried.type("6"))[-1] == ("parry damage", 6)


def test_a_roll_that_the_line_never_showed_is_asked_for(duel):
    assert duel.type("00 71") == []
    (asked,) = duel.wanted()
    assert rolls(duel.type("2")) == [("attack", 100), ("dodge", 71), (asked, 2)]


def test_an_empty_line_rolls_everything(duel):
    duel.do(SetDice("party", real=True))
    assert duel.type("", everyone=False)


def test_a_line_that_was_not_sent_comes_back_after_an_interruption(duel):
    duel.table.keep_line(duel.table.status.question, "43 71 3 4")
    duel.do(Delay(duel.question.act.number, 12))
    assert (duel.up, line(duel)) == ("Bandit", "")
    duel.type("90 95")
    assert (duel.up, line(duel)) == ("Vasana", "43 71 3 4")


def test_a_phones_answer_does_not_roll_over_what_the_gm_is_typing(duel):
    vasana = duel["Vasana"].id
    duel.table.reseat(duel.table.seating.take(vasana)[0])
    duel.table.keep_line(duel.table.status.question, "- 71")
    assert duel.do(SendRolls(vasana, prompts(duel.table.context())[vasana].token, ("43", "3", "4"))) == []
    assert line(duel) == "71"
    assert rolls(duel.type("71")) == [("attack", 43), ("dodge", 71), ("location", 3), ("damage", 4)]


def test_undone_dice_are_not_offered_in_another_fight(duel):
    duel.type("43 71 3 4")
    undo_to(duel, 1)
    duel.table.undo()
    duel.line_up({"vasana": 1}, {"wolf": 1}, {"Vasana": ("Wolf", "Broadsword")})
    duel.do(Resolve())
    assert (duel.up, line(duel)) == ("Vasana", "")


def test_a_scenes_rolls_come_back(game):
    game.do(BeginAdventure("millers-bell", ("vasana", "harmast")))
    while not AdventurePage(game.table.context()).roll:
        game.do(TakeChoice(AdventurePage(game.table.context()).choices[0].number))
    game.do(RollScene(("07",)))
    game.table.undo()
    assert AdventurePage(game.table.context()).roll.rollers[0].again == "07"


def test_newcomers_roll_their_sides_dice(duel):
    duel.do(SetDice("foes", real=True))
    duel.do(AddCombatants({"hunter": 1}, {"wolf": 1, "carthalo": 1}))
    duel.do(SetDice("party", real=True))
    duel.do(SetMounted(duel["Vasana"].id, on=True))
    real = {each.name: each.settings.real_dice for each in duel.state.world.creatures.values()}
    assert real == dict.fromkeys(("Vasana", "Bandit", "Hunter", "Wolf", "Carthalo", "Fetch", "Bison"), True)


def answering(game, command, *typed):
    """Send a command again and again with these answers. Returns what was asked for, and the events."""
    given, asked = {}, []
    for text in (*typed, None):
        try:
            entries = game.table.do(command, replies=Replies(given, rest=text is None and bool(typed)))
        except RollAsked as wanted:
            asked.append(wanted.problem or f"{wanted.call.purpose} {wanted.call.dice}")
            given[wanted.token] = text
        else:
            return asked, [event for entry in entries for event in entry.events]
    return asked, None


def test_tending_takes_real_dice(camp):
    camp.do(Damage(camp["Vasana"].id, "3", "Left Leg", True))
    camp.do(SetDice("party", real=True))
    asked, events = answering(camp, TendAll(), "40", "9", "3")
    assert asked == ["First Aid 1D100", "healing 1D3", "The healing roll cannot be 9: 1D3 gives 1 to 3."]
    assert (rolls(events), camp["Vasana"].hit_points) == ([("First Aid", 40), ("healing", 3)], 12)

    camp.table.undo()
    with pytest.raises(RollAsked) as again:
        camp.table.do(TendAll(), replies=Replies())
    assert again.value.offered.total == 40


def test_automatic_dice_stay_the_same_while_real_ones_are_asked_for(new_game):
    unseeded = new_game(None)
    unseeded.do(NewFight({"vasana": 1}, {"bandit": 1}))
    assert len({str(unseeded.table.context().dice.roll(CALL)) for _ in range(5)}) == 1


def test_a_meditations_gain_and_a_fumbled_inspirations_loss_are_asked_of_whoever_typed_the_roll(camp):
    yanioth = camp["Yanioth"].id
    assert answering(camp, Meditate(yanioth, roll="01", anyway=True), "4")[0] == ["magic points 1D3+1"]
    before = camp["Vasana"].sheet.runes["Air"]
    asked, _ = answering(camp, Augment(camp["Vasana"].id, "Air", "Broadsword", roll="00"), "7")
    assert (asked, camp["Vasana"].sheet.runes["Air"]) == (["loss 1D10"], before - 7)


def test_a_box_left_blank_and_a_bare_roll_are_not_asked_for(camp):
    for side in ("party", "foes"):
        camp.do(SetDice(side, real=True))
    for command in (RollAbility(camp["Vasana"].id, "Scan"), RollDice("2D6"), Damage(camp["Bandit"].id, "1D6")):
        assert answering(camp, command)[0] == []


def offered(game, command):
    with pytest.raises(RollAsked) as asked:
        game.table.do(command, replies=Replies())
    return asked.value.offered and asked.value.offered.total


def test_dice_typed_for_a_command_that_is_broken_off_outlast_whatever_takes_no_time(camp):
    camp.do(Damage(camp["Vasana"].id, "3", "Left Leg", True))
    camp.do(SetDice("party", real=True))
    with pytest.raises(RollAsked) as first:
        camp.table.do(TendAll(), replies=Replies())
    assert first.value.call.about == "for Vasana’s left leg"
    with pytest.raises(RollAsked):
        camp.table.do(TendAll(), replies=Replies({first.value.token: "40"}))
    camp.do(RollDice("1D6"))
    camp.table.undo()
    camp.reopen()
    assert offered(camp, TendAll()) == 40
    camp.do(NewFight({}, {"wolf": 1}, keep_party=True, real_dice=True))
    camp.do(EndFight())
    assert offered(camp, TendAll()) is None


def test_dice_typed_in_a_form_come_back_after_an_undo_unless_the_roll_was_secret(camp):
    vasana = camp["Vasana"].id
    camp.do(RollAbility(vasana, "Scan", roll="13"))
    camp.table.undo()
    assert offered(camp, RollAbility(vasana, "Scan")) == 13
    camp.do(RollAbility(vasana, "Scan", roll="31"))
    camp.do(RollAbility(vasana, "Listen", roll="13", secret=True))
    camp.table.undo()
    assert camp.table.do(RollAbility(vasana, "Scan"), replies=Replies())
    assert camp.table.do(RollAbility(vasana, "Listen"), replies=Replies())


@pytest.mark.parametrize("parry", ["40", "95"])
def test_the_foes_line_reads_the_same_whatever_a_phone_has_sent_for_the_parry(game, parry):
    """Against a special, a parry of 40 succeeds and needs no location, and one of 95 fails."""
    game.do(SetEdition("rqg"))
    game.line_up({"vasana": 1}, {"bandit": 1}, {"Bandit": ("Vasana", "Short Spear")})
    vasana = game["Vasana"].id
    game.do(SetDice("foes", real=True))
    game.table.reseat(game.table.seating.take(vasana)[0])
    game.do(Resolve())
    game.do(SendRolls(vasana, prompts(game.table.context())[vasana].token, (parry,)))
    assert ("damage", 9) in rolls(game.type("08 12 9", everyone=False))


@pytest.mark.parametrize(("defense", "first"), [("dodge", ["dodge"]), ("none", [])])
def test_a_phone_does_not_learn_of_a_tainted_weapon_before_it_wounds(game, defense, first):
    game.line_up({"hunter": 1}, {"bandit": 1}, {"Bandit": ("Hunter", "Short Spear")})
    hunter = game["Hunter"].id
    game.do(TaintWeapon(game["Bandit"].id, "Short Spear", disease="Wound Fever"))
    game.do(SetHabits(hunter, defense=defense))
    game.do(SetDice("foes", real=True))
    game.table.reseat(game.table.seating.take(hunter)[0])
    game.do(Resolve())
    asked = prompts(game.table.context())
    assert {key: [slot.call.purpose for slot in each.slots] for key, each in asked.items()} == (
        {hunter: first} if first else {}
    )
    if first:
        game.do(SendRolls(hunter, asked[hunter].token, ("90",)))
    game.type("30 1 3", everyone=False)
    assert [slot.call.purpose for slot in prompts(game.table.context())[hunter].slots] == ["CON roll"]


@pytest.mark.parametrize(("real", "phase"), [(True, "intent"), (False, "acting")])
def test_a_players_command_does_not_open_a_round_on_anothers_real_dice(game, real, phase):
    game.do(NewFight({"vasana": 1, "yanioth": 1}, {"wolf": 1}, distance=1, mounted=True))
    game.do(SetHabits(game["Vasana"].id, real_dice=real))
    game.do(Declare(game["Vasana"].id, Intent("attack", game["Wolf"].id, "Broadsword")))
    game.state.world.effects += (game.table.context().content.scenes["rubble"],)
    game.state.declaring = False
    game.table.do(SetHabits(game["Yanioth"].id, defense="ask"), replies=Replies(rollers=(game["Yanioth"].id,)))
    assert game.state.fight.phase == phase

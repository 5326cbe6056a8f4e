"""An answer of Balance brings about the fight that was tried, wherever it is applied."""

from types import SimpleNamespace

import pytest
from support.odds import PREGENS, foes_in, foes_of, in_the_tower

from strikerank.campaign.arranging import WhileArranging
from strikerank.campaign.commands.adventure import CueFight, Jump, TakeChoice
from strikerank.campaign.commands.arranging import Arrange, SaveArrangement
from strikerank.campaign.commands.balancing import ChangeLink, Foes
from strikerank.campaign.commands.bestiary import MakeCreature
from strikerank.campaign.commands.care import Damage
from strikerank.campaign.commands.command import Stale
from strikerank.campaign.commands.edits import Rename
from strikerank.campaign.commands.encounters import AddWave, DeletePrepared, PrepareEncounter, StartPrepared
from strikerank.campaign.commands.lineup import NewFight
from strikerank.campaign.commands.notes import SaveNote
from strikerank.campaign.commands.roster import Enroll
from strikerank.campaign.commands.turn import Resolve
from strikerank.campaign.note_text import links_of
from strikerank.errors import BadInput
from strikerank.web.finder.scope import Scope
from strikerank.web.routes.odds_subjects import Arranged, InTheScene, Prepared, Sample, UnderWay, linked_subject


def standing(game):
    return foes_in(game.table.context().game())


def apply_twice_and_undo(game, command):
    before = game.copy_of_state()
    game.do(command)
    after = game.copy_of_state()
    game.do(command)
    assert game.state == after != before
    game.table.undo()
    assert game.state == before
    game.table.redo()
    game.reopen()
    assert game.state == after


@pytest.fixture
def ford(game):
    game.do(Enroll("vasana"))
    game.do(PrepareEncounter("Ford", {"wolf": 3, "bandit": 1}))
    game.do(AddWave("Ford", "wolf", 2, round=3))
    return game


ON_THE_FORD = [
    (Foes("wolf", 1), {("Wolf", ""): 1, ("Bandit", ""): 1}),
    (Foes("wolf", 0), {("Bandit", ""): 1}),
    (Foes("broo", 2), {("Wolf", ""): 3, ("Bandit", ""): 1, ("Broo", ""): 2}),
    (Foes(grade="green"), {("Wolf", "green"): 3, ("Bandit", "green"): 1}),
]


@pytest.mark.parametrize(("foes", "wanted"), ON_THE_FORD)
@pytest.mark.parametrize("where", ["saved", "being arranged", "under way"])
def test_an_encounter(ford, where, foes, wanted):
    game = ford
    if where == "saved":
        subject = Prepared(game.table.context(), "Ford")
    elif where == "being arranged":
        game.do(Arrange("Ford"))
        subject = Arranged(game.table.context())
    else:
        game.do(StartPrepared("Ford"))
        subject = UnderWay(game.table.context(), game.table.status.question)
    assert foes_of(game.table, subject.setup(foes)) == wanted
    command = subject.applying(foes)
    apply_twice_and_undo(game, WhileArranging(command) if where == "being arranged" else command)
    if where == "being arranged":
        game.do(SaveArrangement("Ford"))
    if where != "under way":
        assert all(each.creature and not each.sheet for each in game.state.prepared[0].every_foe)
        game.do(StartPrepared("Ford"))
    assert standing(game) == wanted
    (wave,) = game.state.fight.staging.waves
    assert [each.sheet.career.grade for each in wave.foes for _ in range(each.count)] == [foes.grade] * 2


def test_an_encounter_that_has_gone(ford):
    command = Prepared(ford.table.context(), "Ford").applying(Foes("wolf", 1))
    ford.do(DeletePrepared("Ford"))
    with pytest.raises(BadInput, match="no encounter called"):
        ford.do(command)


def test_a_packs_encounter_becomes_the_gms_own_and_replaces_none(game):
    subject = Sample(game.table.context(), "wolves-at-the-ford")
    apply_twice_and_undo(game, subject.applying(Foes("wolf", 1)))
    with pytest.raises(BadInput, match="Balance that one"):
        game.do(subject.applying(Foes("wolf", 9)))
    game.do(StartPrepared("Wolves at the ford"))
    assert standing(game) == foes_of(game.table, subject.setup(Foes("wolf", 1)))
    assert standing(game)["Wolf", ""] == 1


@pytest.mark.parametrize("change", ["a foe falls", "the round begins"])
def test_a_fight_that_has_changed_is_left_alone(game, change):
    game.do(NewFight({"vasana": 1}, {"wolf": 3}))
    command = UnderWay(game.table.context(), game.table.status.question).applying(Foes("wolf", 1))
    game.do(Damage(game["Wolf 1"].id, "50") if change == "a foe falls" else Resolve())
    before = game.state
    with pytest.raises(Stale):
        game.do(command)
    assert game.state is before


def test_in_mid_round_the_named_and_the_hurt_are_the_last_to_be_taken_away(game):
    game.do(NewFight({"vasana": 1}, {"bandit": 4}, distance=60))
    game.do(Rename(game["Bandit 4"].id, "Grazgar"))
    game.do(Damage(game["Bandit 3"].id, "3", "Chest"))
    game.do(Resolve())
    game.do(UnderWay(game.table.context(), game.table.status.question).applying(Foes("bandit", 2)))
    assert [each.name for each in game.table.context().game().combatants] == ["Vasana", "Bandit 3", "Grazgar"]


@pytest.mark.parametrize(
    ("party", "foes", "wanted"),
    [
        (PREGENS, Foes("rock-lizard", 4), {("Rock Lizard", ""): 4}),
        (PREGENS[:2], Foes("rock-lizard", 3), {("Rock Lizard", ""): 3}),
        (PREGENS, Foes(grade="green"), {("Rock Lizard", "green"): 7}),
    ],
)
def test_an_adventures_fight_is_balanced_however_it_comes_about(game, party, foes, wanted):
    in_the_tower(game, "bellow", party)
    subject = InTheScene(game.table.context(), 0, "Rock lizards")
    assert foes_of(game.table, subject.setup(foes)) == wanted
    apply_twice_and_undo(game, subject.applying(foes))
    choices = game.state.adventure_run.adventure.scene["bellow"].choices
    game.do(TakeChoice(next(at for at, each in enumerate(choices) if each.fight)))
    assert standing(game) == wanted
    with pytest.raises(BadInput, match="Finish the fight"):
        game.do(subject.applying(Foes("rock-lizard", 1)))


def test_an_adventure_meets_the_gms_own_creature_at_a_grade(game):
    in_the_tower(game, "bellow")
    game.do(MakeCreature(template="wolf", name="Mud Hound"))
    for foes in (Foes("Mud Hound", 2), Foes("rock-lizard", 0), Foes(grade="elite")):
        game.do(InTheScene(game.table.context(), 0, "Rock lizards").applying(foes))
    game.do(CueFight(0))
    assert standing(game) == {("Mud Hound", "elite"): 2}


def test_one_of_the_cast_can_be_weakened_but_not_multiplied(game):
    in_the_tower(game, "goddess")
    subject = InTheScene(game.table.context(), 0, "Idrima")
    with pytest.raises(BadInput, match="only one Idrima"):
        game.do(subject.applying(Foes("idrima", 2)))
    game.do(subject.applying(Foes(grade="green")))
    game.do(CueFight(0))
    assert standing(game) == {("Idrima", "green"): 1, ("Sprul-pa", "green"): 1}


def test_an_answer_for_another_scene_does_nothing(game):
    in_the_tower(game, "bellow")
    command = InTheScene(game.table.context(), 0, "Rock lizards").applying(Foes(grade="green"))
    game.do(Jump("goddess"))
    with pytest.raises(BadInput, match="not one of this scene’s fights"):
        game.do(command)


def test_only_the_link_that_was_asked_about_is_reworded(game):
    text = "`[[4 wolves]]` %% [[4 wolves]] %%\n# One\n[[4 wolves]]\n# Two\n[[4  wolves|the pack]] [[4 wolves]]"
    game.do(SaveNote("Hunt", text, note="a"))
    command = ChangeLink("a", links_of(text)[1].key, "2 wolves", game.state.notes["a"].version)
    game.do(command)
    assert game.state.notes["a"].text == text.replace("4  wolves", "2 wolves")
    with pytest.raises(Stale):
        game.do(command)
    assert game.state.notes["a"].text == text.replace("4  wolves", "2 wolves")


@pytest.mark.parametrize(
    ("target", "foes", "reworded"),
    [
        ("six wolves", Foes("wolf", 3), "3 wolves"),
        ("6 elite wolves", Foes("wolf", 1), "1 elite Wolf"),
        ("6 elite wolves", Foes(grade="green"), "6 green wolves"),
        ("hidden 6 wolves and a broo 30 m away", Foes("wolf", 2), "hidden 2 Wolf and 1 Broo 30 m away"),
        ("6 wolves and a broo", Foes("wolf", 0), "1 Broo"),
        ("Vasana vs 3 wolves", Foes("wolf", 2), "Vasana vs 2 wolves"),
        ("Vasana against 3 wolves and a broo", Foes("wolf", 0), "Vasana against 1 Broo"),
    ],
)
def test_balance_rewords_a_link_so_that_it_starts_what_was_tried(game, target, foes, reworded):
    game.do(Enroll("vasana"))
    game.do(SaveNote("Hunt", f"[[{target}]]", note="a"))

    def subject():
        (link,) = links_of(game.state.notes["a"].text)
        site = SimpleNamespace(table=game.table, lock=game.table.lock)
        return linked_subject(game.table.context(), Scope(site), link, "a")

    tried = subject().setup(foes)
    game.do(subject().applying(foes))
    assert game.state.notes["a"].text == f"[[{reworded}]]"
    assert subject().setup() == tried

"""Campaigns that stop in the middle of an adventure."""

from scripts.stored_campaign.game import Game, cast
from strikerank.campaign.commands import (
    adventure,
    balancing,
    care,
    edits,
    encounters,
    group_rolls,
    intents,
    lineup,
    magic,
    roster,
    scene,
    scene_rolls,
    turn,
)


def gm_in_a_scene(game: Game) -> None:
    """Stop at a scene's roll. One phone has sent its number, and another has not."""
    game.do(adventure.BeginAdventure("millers-bell", ("clan-warrior", "hunter"), open_book=True))
    game.seat("Clan Warrior", "warrior")
    game.seat("Hunter", "hunter")
    game.do(adventure.TakeChoice(0), scene_rolls.Nominate(game["Clan Warrior"]), scene_rolls.RollScene(("02",)))
    game.do(adventure.TakeChoice(1), adventure.TakeChoice(0))
    token, _ = scene_rolls.phones_asked(game.table.context())[game["Hunter"]]
    game.do(scene_rolls.SendSceneRoll(game["Hunter"], token, "07"))
    game.do(group_rolls.RollGroup("party", "DEX", multiplier=3, modifier=-10, rolls="12", anyway=True))


def gm_in_a_fight(game: Game) -> None:
    off_the_script(game)
    game.do(adventure.BeginAdventure("broken-tower", ("vasana", "yanioth", "vostor"), anyway=True), adventure.Reveal())
    game.do(adventure.BringOn("carthalo"), adventure.Jump("bellow"))
    fewer = balancing.BalanceSceneFight(0, "Rock lizards", balancing.Foes("rock-lizard", 3))
    game.do(fewer, adventure.CueFight(0))
    game.do(turn.RunOn(), adventure.OrderTheParty("fight"), turn.Resolve(), turn.Resolve())


def off_the_script(game: Game) -> None:
    """Go back from an ending, and set a scripted fight aside for one of the GM's."""
    game.do(adventure.BeginAdventure("broken-tower", ("vasana", "yanioth"), anyway=True))
    game.do(adventure.Jump(ending="fled-with-cattle"), adventure.Jump("ruins"), adventure.Jump("parley"))
    game.do(adventure.FightCastMember("idrima"), lineup.NewFight(foes={"wolf": 1}, keep_party=True, anyway=True))


def solo(game: Game) -> None:
    party = ("clan-warrior", "hunter")
    game.do(adventure.BeginAdventure("millers-bell", party, solo=True, companions=("hunter",)))
    game.do(adventure.TakeChoice(0), scene_rolls.RollScene(("20",)), adventure.TakeChoice(1), adventure.TakeChoice(1))
    game.do(adventure.TakeChoice(0), turn.Resolve())


def own_pack(game: Game) -> None:
    """Play a pack's adventure to its ending. It has the keys that the built-in ones lack."""
    game.do(roster.Enroll("reed-warden"))
    warden = game["Reed Warden"]
    game.do(adventure.BeginAdventure("eel-weir", (warden,)), adventure.TakeChoice(0))
    game.do(adventure.TakeChoice(0))
    game.do(adventure.OrderTheParty("surrender"), adventure.OrderTheParty("flee"), adventure.Jump(ending="home"))
    game.do(
        adventure.LeaveAdventure(),
        roster.ClearField(anyway=True),
        encounters.PrepareEncounter("In the reeds", {"fen-stalker": 2, "wolf": 1}, 15),
        magic.Prepare(warden, cast("Mudskin", points=2)),
        intents.Declare(warden, cast("Mudskin", points=2)),
        magic.LaySpell("Leaden Arm", (warden,), points=2, anyway=True),
        edits.SetCondition(warden, "Knee-deep", on=True),
        encounters.StartPrepared("In the reeds"),
    )
    game.do(
        care.Damage(game["Fen Stalker 1"], "1", "Chest", ignore_armor=True),
        edits.SetCondition(game["Fen Stalker 1"], "Bog-witched", on=True),
        scene.SetScene("Fen night", on=True),
    )

"""Campaigns that stop in a fight, or just after one."""

from msgspec.structs import replace

from scripts.stored_campaign.game import Game, cast
from scripts.stored_campaign.spells import own_spells
from strikerank.campaign.commands import (
    belongings,
    bestiary,
    care,
    edits,
    encounters,
    intents,
    lineup,
    magic,
    notes,
    players,
    rolls,
    roster,
    runes_and_passions,
    scene,
    settings,
    sheets,
    turn,
)
from strikerank.campaign.players.prompts import prompts
from strikerank.campaign.question import ask
from strikerank.fight.state import Intent
from strikerank.formats.paper.form import Changes


def ford(game: Game) -> None:
    """A small fight whose figures the tests know, worked out apart from the engine."""
    game.do(roster.Enroll("vasana"), roster.Enroll("harmast"))
    vasana, harmast = game["Vasana"], game["Harmast"]
    game.do(
        bestiary.MakeCreature("bandit", "Chief", skill=20),
        encounters.PrepareEncounter("The ford", {"chief": 1}, distance=1, notes="At dusk."),
        encounters.PrepareEncounter("The den", {"wolf": 3}, distance=30, vary=True, hidden=True),
        belongings.Gain(vasana, 100, "a marble ring"),
        belongings.HandOver(harmast, "weapon/Broadsword", vasana),
        care.Damage(harmast, "2", "Left Leg", ignore_armor=True),
        roster.SetPresent(harmast, on=False),
        edits.SetDice("party", real=True),
        edits.SetMagicPolicy("all-out"),
    )
    for spell in ("Mobility", "Shield"):
        game.do(intents.Declare(vasana, cast(spell)), turn.Resolve("30", everyone=True))

    game.do(encounters.StartPrepared("The ford"))
    chief = game["Chief"]
    game.do(edits.SetHabits(chief, defense="dodge"))
    game.declare({"Vasana": Intent("attack", chief, "Broadsword"), "Chief": Intent("attack", vasana, "Short Spear")})
    game.do(turn.Resolve())
    game.do(intents.Delay(game.act_of("Chief"), 12))
    # The attack and the dodge are in; the location and the damage are awaited.
    game.do(turn.Resolve("43 71?", everyone=True), notes.SaveNote(text="Undone, and waiting to be redone.", note="a"))
    game.table.undo()
    game.seat("Vasana", "test")


def powers(game: Game) -> None:
    """Stopped late in a round, while the effects that last only to its end are still there."""
    party = dict.fromkeys(("vasana", "yanioth", "harmast", "sorala"), 1)
    foes = {"idrima": 3, "sprul-pa": 1, "large-air-elemental": 1, "small-fire-elemental": 1, "small-earth-elemental": 1}
    game.do(lineup.NewFight(party, foes | {"varanik": 1}, distance=1))
    game.do(edits.SetCondition(game["Idrima 3"], "dead", on=True), edits.SetHabits(game["Harmast"], defense="none"))
    game.declare({})
    game.finish_round()
    game.declare(
        {
            "Idrima 1": Intent("attack", game["Harmast"], "Grab"),
            "Idrima 2": Intent("conjure", item="Call to the sprul-pa"),
            "Sprul-pa": Intent("burrow", item="Earth Passage"),
            "Large Air Elemental": Intent("toss", game["Sorala"], "Toss"),
            "Small Fire Elemental": Intent("engulf", game["Yanioth"], "Engulf"),
            "Small Earth Elemental": Intent("swallow", game["Yanioth"], "Swallow"),
            "Vasana": Intent("attack", game["Varanik"], "Broadsword"),
        }
    )
    game.step()
    game.do(intents.Delay(game.act_of("Vasana"), 12))
    game.finish_round("45", before="Vasana")
    game.do(scene.Ignite(game["Varanik"], 10), scene.CutOffAir(game["Yanioth"]), scene.SetScene("dim light", on=True))
    game.table.keep_line(game.table.status.question, "43 7")


def spells(game: Game) -> None:
    """Under RuneQuest: Roleplaying in Glorantha, with a side halfway through getting ready for battle."""
    game.do(settings.SetEdition("rqg"), settings.SetOptions(("long-spells", "one-heal-a-day", "two-winds")))
    party = dict.fromkeys(("vasana", "yanioth", "harmast", "storm-thane", "vostor"), 1)
    foes = {"bandit": 4, "carthalo": 1, "small-earth-elemental": 1}
    game.do(lineup.NewFight(party, foes, distance=40, mounted=True), lineup.EndFight())
    vasana, yanioth, harmast, thane = (game[name] for name in ("Vasana", "Yanioth", "Harmast", "Storm Thane"))
    game.do(care.PassTime(1, "hour"), care.Damage(thane, "4", "Chest", ignore_armor=True))
    game.do(care.GiveFirstAid(yanioth, thane, "heal", healing="1", roll="20"), edits.SetDice("party", real=True))
    for casting in (
        intents.Declare(thane, cast("Heal", points=1), subject="Chest"),
        intents.Declare(harmast, cast("Spell Trading", yanioth), subject="Flight", item="Charisma"),
        intents.Declare(harmast, cast("Safe"), boost=3, anyway=True),
        intents.Declare(yanioth, cast("Summon Earth Elemental", points=1), ritual_minutes=30),
        intents.Declare(vasana, cast("Mist Cloud"), extension=1, meditation=1, augment="Sing", performing=1),
        intents.Declare(vasana, cast("Teleportation"), meters=-5, anyway=True),
        intents.Declare(game["Vostor"], cast("Madness", game["Bandit 2"]), anyway=True),
        intents.Declare(game["Vostor"], cast("Mindblast", game["Bandit 3"]), anyway=True),
    ):
        game.do(casting)
        game.finish_round()
    laid = {
        "Befuddle": "Bandit 1",
        "Faceless Gaze": "Bandit 4",
        "Enthrall": "Carthalo",
        "Command Earth": "Small Earth Elemental",
        "Arouse Passion": "Bandit 1",
        "Inviolable": "Yanioth",
        "Flight": "Harmast",
        "Leap": "Storm Thane",
        "Earth Shield": "Storm Thane",
        "Dark Walk": "Harmast",
        "Multispell": "Vasana",
        "Fireblade": "Storm Thane",
    }
    game.do(*(magic.LaySpell(spell, (game[on],), caster=yanioth, anyway=True) for spell, on in laid.items()))
    game.do(
        *own_spells(vasana),
        runes_and_passions.Augment(vasana, "Air", "Broadsword", roll="20"),
        rolls.RollAbility(harmast, "Scan", modifier=-5, roll="90", secret=True),
        magic.Prepare(vasana, cast("Mobility"), boost=1),
        magic.ReadyForBattle("party"),
    )


def melee(game: Game) -> None:
    """Under RuneQuest 3, with seats, hidden foes, answers from phones, and undone dice on offer."""
    game.do(settings.SetEdition("rq3"), settings.SetOptions(("standard-fatigue", "wound-penalties")))
    party = dict.fromkeys(("hoplite", "hill-champion", "steppe-archer", "temple-healer"), 1)
    game.do(lineup.NewFight(party, {"deserter": 4}, distance=2))
    hoplite, champion, archer, healer = (game[name.replace("-", " ").title()] for name in party)
    one, two, three = (game[f"Deserter {number}"] for number in range(1, 4))
    game.do(
        magic.LaySpell("Speedart", (archer,)),
        magic.LaySpell("Truesword", (champion,)),
        edits.SetHabits(one, defense="none"),
        edits.SetHabits(two, defense="dodge"),
        edits.SetHabits(hoplite, covers=("Head", "Chest")),
        roster.Show(one, "numbers"),
        roster.SetNotes(one, "Knows the way to the camp."),
        care.Damage(healer, "3", "Chest", ignore_armor=True),
    )
    game.declare(
        {
            "Hoplite": Intent("attack", one, "Short Spear", location="Chest"),
            "Hill Champion": Intent("attack", two, "Bastard Sword"),
            "Temple Healer": cast("Heal", points=1),
            "Deserter 3": Intent("attack", champion, "Broadsword"),
            "Deserter 4": Intent("grapple", healer, "Grapple"),
        }
    )
    game.step()
    game.do(intents.Situate(game.act_of("Hill Champion"), "caught unaware", modifier=-10, defense_modifier=5))
    game.finish_round("08")

    game.do(lineup.AddCombatants(foes={"wolf": 1}, distance=2, hidden=True))
    game.declare(
        {
            "Wolf": Intent("attack", healer, "Bite"),
            "Hill Champion": Intent("attack", three, "Bastard Sword"),
            "Deserter 3": Intent("attack", hoplite, "Broadsword", anyway=True),
        }
    )
    game.step()
    game.seat("Hill Champion", "champion")
    game.seat("Hoplite", "hoplite")
    game.table.reseat(
        replace(game.table.seating, addresses=("192.0.2.10",), public_url="https://table.example.com", guest_port=8713)
    )
    game.do(intents.Delay(game.act_of("Hill Champion"), 9), intents.Delay(game.act_of("Deserter 3"), 10))
    # The hidden wolf's step is up, so this answer is kept for a later one.
    game.table.do(players.SendRolls(champion, prompts(game.table.context())[champion].token, ("35",)), "from a phone")
    game.do(edits.SetCondition(healer, "unaware", on=True), turn.SetDeclaring(on=False))
    (defense,) = ask(game.table.context()).choices
    game.do(turn.Choose(defense.key, "dodge", anyway=True))
    game.step("30")
    game.table.undo()


def tied_blows(game: Game) -> None:
    """Stopped between two blows that land together, on a Dodge split between them, with a roll asked for again."""
    game.do(settings.SetEdition("rq3"), lineup.NewFight({"hill-champion": 1}, {"deserter": 2}, distance=1))
    champion = game["Hill Champion"]
    game.do(sheets.EditSheet(champion, Changes({"skill/Dodge": "150"})))
    game.declare(dict.fromkeys(("Deserter 1", "Deserter 2"), Intent("attack", champion, "Broadsword")))
    game.step()
    (defense,) = ask(game.table.context()).choices
    game.do(turn.Choose(defense.key, "split dodge"))
    game.step("30", dodge="90", location="19", damage="9")
    # The damage is typed first, and then an attack roll that changes its dice.
    game.do(turn.Resolve("- - 5 4?", everyone=True), turn.Resolve("05 90?", everyone=True))


def brawl(game: Game) -> None:
    """The rarer things to do in a round, and how a fight can leave people."""
    party = dict.fromkeys(("vasana", "harmast", "sorala", "vostor", "yanioth", "carthalo", "hunter"), 1)
    game.do(
        lineup.NewFight(party, {"bandit": 5, "ghost": 1, "zebra": 1}, distance=20), edits.SetDice("party", real=True)
    )
    vasana, harmast, sorala, vostor = (game[name] for name in ("Vasana", "Harmast", "Sorala", "Vostor"))
    one, two, three, four, five = (game[f"Bandit {number}"] for number in range(1, 6))
    game.do(
        scene.SetMounted(vasana, on=True),
        edits.SwapHands(vasana, "Lance"),
        edits.SetHabits(one, defense="dodge"),
        edits.SetCondition(five, "behind a low wall", on=True),
        care.Damage(four, "30", "Left Arm", ignore_armor=True),
        care.Damage(sorala, "2", "Left Leg", ignore_armor=True),
    )
    game.declare(
        {
            "Vasana": Intent("attack", one, "Lance"),
            "Harmast": Intent("move", meters=3),
            "Sorala": Intent("shoot", five, "Sling"),
            "Vostor": Intent("attack", two, "Kopis"),
            "Hunter": Intent("shoot", three, "Self Bow"),
            "Yanioth": Intent("nurse", sorala),
            "Carthalo": cast("Distraction", game["Ghost"]),
        }
    )
    game.finish_round()

    game.do(lineup.AddCombatants(foes={"angry-spirit": 1, "wolf": 2}, distance=1), scene.SetMounted(vasana, on=False))
    game.declare(
        {
            "Vasana": Intent("attack", four, "Lance", anyway=True),
            "Vostor": Intent("attack", two, "Kopis", second="Large Shield", anyway=True),
            "Harmast": cast("Glamour"),
            "Angry Spirit": Intent("spirit combat", game["Carthalo"], anyway=True),
            "Bandit 1": Intent("flee"),
        }
    )
    game.do(intents.Declare(sorala, cast("Farsee"), unfocused=True, boost=9))
    game.do(intents.Declare(game["Hunter"], Intent("hurl", three), size=2, kilograms=3, anyway=True))
    game.finish_round("02", casting="99")
    game.do(
        care.Damage(three, "30", "Right Arm", ignore_armor=True),
        care.Damage(two, "30", "Head", ignore_armor=True),
        edits.SetCondition(game["Wolf 1"], "surrendered", on=True),
        lineup.EndFight("party"),
        care.Heal(five, "99"),
        care.Damage(five, "4", "Head", ignore_armor=True),
        care.GiveFirstAid(harmast, five, "bind", roll="10", anyway=True),
        belongings.HandOver(two, "weapon/Small Shield", one),
        edits.SetCondition(game["Fetch"], "Bound to Carthalo", on=False),
        edits.SwapHands(harmast, "Dagger", anyway=True),
        sheets.EditSheet(vostor, Changes({"cult/Seven Mothers/rank": "lay"})),
    )

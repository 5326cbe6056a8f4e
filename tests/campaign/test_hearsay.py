"""What players hear, and what they are shown, whatever the GM does."""

import re
from contextlib import suppress
from random import Random

import pytest
from campaign.random_commands import any_command

from strikerank.campaign.commands.care import Damage
from strikerank.campaign.commands.lineup import AddCombatants, NewFight
from strikerank.campaign.commands.turn import RunOn, SetDeclaring
from strikerank.campaign.players.hearsay import Hearsay
from strikerank.campaign.players.veil import veil
from strikerank.campaign.saving import codec
from strikerank.errors import StrikerankError
from strikerank.model.events import Entry, Exchanged, Moved, Told
from strikerank.packs.library import our_library
from strikerank.rules.narration import story
from strikerank.rules.play import who

SHEETS = our_library().content.creatures
PARTY = {name: 1 for name, sheet in SHEETS.items() if sheet.adventurer}


@pytest.mark.parametrize("kind", sorted(SHEETS.keys() - PARTY.keys()))
def test_nothing_heard_in_a_whole_fight_has_a_foes_figure(game, kind):
    game.do(SetDeclaring(on=False))
    game.do(NewFight(PARTY, {kind: 2}))
    game.do(RunOn())
    foes = {key: each.name for key, each in game.state.world.creatures.items() if each.side == "foes"}
    names = re.compile("|".join(map(re.escape, sorted(foes.values(), key=len, reverse=True))))
    events = [event for entry in game.table.journal(heard=True) for event in entry.events]
    assert any(event.who and event.who.id in foes for event in events)
    for event in events:
        if event.who and event.who.id in foes:
            assert isinstance(event, Exchanged | Moved | Told)
        if isinstance(event, Told) and names.search(said := story([event])):
            assert not re.search(r"\d", re.sub(r"\d+ m\b", "", names.sub("", said))), said
        for part in getattr(event, "parts", ()):
            assert " against " not in part.name


@pytest.mark.parametrize("seed", range(3))
def test_no_command_names_a_hidden_foe(game, seed):
    random, table, checked = Random(seed), game.table, 0
    for _ in range(150):
        with suppress(StrikerankError):
            if table.state.fight.members and not any(each.hidden for each in table.state.world.creatures.values()):
                table.do(AddCombatants(foes={"carthalo": 1}, hidden=True))
            before = table.state.world.creatures
            heard = table.do(any_command(random, table), heard=True)
            now = table.state.world.creatures
            shown = codec.encode([heard, veil(table.state, "mask").state]).decode()
            # A fetch that the GM puts in the party says whose it is.
            shown = shown.replace(SHEETS["fetch"].description, "")
            for key, each in before.items():
                twins = (other for other in (*before.values(), *now.values()) if each.name in other.name)
                if each.sheet.name in ("Carthalo", "Fetch") and all(other.hidden for other in twins):
                    checked += 1
                    assert not re.search(rf"{re.escape(each.name)}\b|{key}\b", shown)
    assert checked > 50


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("casts Bladesharp 12.", "casts Bladesharp."),
        ("stops Heal 2 with magic of strength 4.", "stops Heal."),
        ("loses all INT for 14 days.", "loses all INT for some days."),
        ("goes from -1 to 8 hit points.", "looks better."),
        ("is knocked back 13 m.", "is knocked back 13 m."),
        ("tends Bandit 2 (round 1 of 5).", "tends Bandit 2."),
    ],
)
def test_a_sentence_is_whole_without_its_figures(game, said, heard):
    game.do(NewFight({"vasana": 1}, {"bandit": 2}))
    entry = Hearsay(game.state.world.creatures).entry(Entry((Told(who(game["Bandit 1"]), said),)))
    assert story(entry.events) == f"Bandit 1 {heard}"


def test_a_hidden_foes_companion_is_hidden_too(game):
    game.do(NewFight({"vasana": 1}, {"carthalo": 1}, hidden=True))
    assert [each.name for each in veil(game.state, "mask").state.world.creatures.values()] == ["Vasana"]
    assert [story(entry.events) for entry in game.table.journal(heard=True)] == ["The fight begins."]


@pytest.mark.parametrize(
    ("points", "heard"), [("1", "Bandit is wounded in the head."), ("4", "Bandit is gravely hurt in the head")]
)
def test_a_wound_is_placed_once(game, points, heard):
    game.do(NewFight({"vasana": 1}, {"bandit": 1}))
    (entry,) = game.table.do(Damage(game["Bandit"].id, points, "Head", ignore_armor=True), heard=True)
    assert heard in story(entry.events) and story(entry.events).count("the head") == 1

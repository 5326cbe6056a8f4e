from collections import Counter

import pytest

from strikerank.campaign.commands.lineup import NewFight
from strikerank.campaign.commands.turn import Resolve
from strikerank.dice.asking import roll_key
from strikerank.model.events import Checked, Rolled
from strikerank.rules.narration import story

FIGHTS = [
    NewFight({"vasana": 1, "yanioth": 1, "vostor": 1, "sorala": 1, "harmast": 1}, {"rock-lizard": 7}),
    NewFight({"clan-warrior": 2, "hunter": 1}, {"wolf": 3}, distance=40),
    NewFight({"vasana": 1, "hunter": 1}, {"bandit": 2, "skeleton": 1}, surprised="party"),
    NewFight({"harmast": 1, "vostor": 1}, {"danakos": 1, "varanik": 1}),
]


def dice_in(events):
    seen, dice = Counter(), {}
    for event in events:
        if isinstance(event, Checked | Rolled):
            roll = event.who.id, event.purpose
            seen[roll] += 1
            dice[roll_key(*roll, seen[roll])] = event.roll if isinstance(event, Checked) else event.total
    return dice


def feed(game, dice):
    """Type one step's dice. The ? keeps the table from rolling any, and brings up those not yet listed."""
    for _ in range(len(dice) + 1):
        game.reopen()
        words = [str(dice.get(slot.key, "-")) for slot in game.question.open_slots(everyone=True)]
        events = game.type(" ".join([*words, "?"]))
        if not game.state.pending.rolls:
            return events
    pytest.fail(f"The table kept asking for more than {dice}")


@pytest.mark.parametrize(("seed", "fight"), list(enumerate(FIGHTS * 2)))
def test_a_fight_reloaded_and_fed_its_own_dice_ends_as_the_seeded_one_does(new_game, seed, fight):
    seeded, typed = new_game(seed), new_game(seed + 100)
    seeded.do(fight)
    typed.do(fight)
    while seeded.state.fight.phase != "over":
        assert seeded.state.fight.round < 100
        events = seeded.do(Resolve())
        assert story(feed(typed, dice_in(events))) == story(events)
        assert typed.state == seeded.state
    typed.reopen()
    assert typed.state == seeded.state


def test_the_seed_decides_the_dice_however_often_the_file_is_reopened(new_game):
    games = steady, reopened, other = new_game(7), new_game(7), new_game(8)
    for command in [FIGHTS[0], *[Resolve()] * 15]:
        reopened.reopen()
        for game in games:
            game.do(command)
    assert steady.table.log() == reopened.table.log() != other.table.log()

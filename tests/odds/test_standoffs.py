"""A fight that neither side wins is no defeat."""

from msgspec.structs import replace
from support.ground import box

from strikerank import fight_odds
from strikerank.model.battlefield import Battlefield
from strikerank.model.encounter import Encounter, Group
from strikerank.model.world import World
from strikerank.odds.balance import balance
from strikerank.odds.intervals import share
from strikerank.odds.runs import Runner
from strikerank.odds.setup import Setup
from strikerank.odds.tally import play
from strikerank.packs.library import our_library


def test_sides_that_walls_part_cannot_reach_each_other():
    library, world = our_library(), World()
    bandit, wolf = library.side(["bandit", "wolf"])
    world.add(bandit, "party")
    ground = Battlefield().with_shapes([box("wall", -6, -4, 0, 4)])
    pen = Encounter("Pen", (Group("1", sheet=wolf),), ground=ground, party_at=(8, 0), foes_at=(-3, 0))
    setup = Setup(rules=bandit.rules, world=world, encounter=pen)
    runner = Runner(library.content, lambda setup, numbers: play(library.content, setup, 0, numbers))
    seen = runner.until_settled(setup).seen
    assert (seen.fights, seen.headline) == (
        30,
        "Out of reach: the sides cannot reach each other 100% of the time, and nobody died in 30 tries.",
    )
    found = balance(runner, setup, lambda change: setup, wolf, 10)
    assert [each.sentence for each in found.answers] == [
        "The sides cannot reach each other, so there is nothing to balance."
    ]


def test_a_verdict_of_several_words_fits_into_a_sentence():
    seen = replace(fight_odds("bandit", "wolf", fights=1, seed=1), fights=100, any_death=share(0, 100))
    losing = replace(seen, party_wins=share(45, 100), unbeaten=share(45, 100), magic="all-out")
    assert "it is a losing fight:" in replace(seen, other_way=losing).verdict
    assert losing.doubt.endswith("to a losing fight.")

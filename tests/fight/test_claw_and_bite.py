from support.arena import CHEST, finish_round, hurt, melee, stand_by, track
from support.dice import FixedDice, MissingDice

from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.model.events import Exchanged

CLAW, BITE = (8, "attack", "Claw"), (8, "attack", "Bite")


def clawed(defense="none", **rolls):
    """The first claw hits, and the second misses."""
    arena, vasana, lizard = melee("vasana", "rock-lizard")
    vasana.defense = defense
    stand_by(arena, vasana)
    arena.dice = FixedDice(attack=[20, 90], location=CHEST, damage=6, **rolls)
    finish_round(arena)
    arena.dice = MissingDice()
    return arena, vasana, lizard


def next_attacks(arena, lizard):
    step(arena)
    return track(arena, lizard)


def test_both_claws_strike_at_once():
    arena, _, lizard = melee("vasana", "rock-lizard")
    assert arena.fight.intents[lizard.id][0].item == "Claw"
    assert next_attacks(arena, lizard) == [CLAW, CLAW]


def test_once_a_claw_holds_the_other_strikes_with_the_bite():
    arena, _, lizard = clawed()
    assert next_attacks(arena, lizard) == [CLAW, BITE]


def test_a_parried_claw_takes_no_hold():
    arena, _, lizard = clawed("Medium Shield", parry=[50, 90])
    assert next_attacks(arena, lizard) == [CLAW, CLAW]


def test_a_retreat_breaks_the_hold():
    arena, vasana, lizard = clawed()
    declare(arena, vasana, [Intent("retreat")])
    finish_round(arena)
    assert not lizard.effects


def test_a_useless_leg_has_no_claw():
    arena, _, lizard = melee("vasana", "rock-lizard")
    hurt(arena, lizard, "Left Front Leg", 4)
    assert next_attacks(arena, lizard) == [CLAW]


def test_its_parting_blow_is_a_claw():
    arena, vasana, _ = melee("vasana", "rock-lizard")
    declare(arena, vasana, [Intent("flee")])
    arena.events = []
    finish_round(arena)
    assert [event.weapon for event in arena.events if isinstance(event, Exchanged)] == ["Claw"]

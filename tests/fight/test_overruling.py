"""The GM overrules what is so when the order is given, and not what befalls its doer afterwards."""

import pytest
from support.line_up import fight, finish_round, hurt, melee, stand_by

from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.fight.state import Intent
from strikerank.model.effect import Effect
from strikerank.model.events import Exchanged
from strikerank.rules.effects import attach


def wound(location, times):
    return lambda context, who: hurt(context, who, location, times * who.full_hit_points_in(location))


def befuddle(context, who):
    attach(context, who, Effect("Befuddle", states=("befuddled",)))


def blows(before, after):
    context, vasana, foe = melee("vasana", "danakos")
    context.events = []
    stand_by(context, foe)
    for mishap in before:
        mishap(context, vasana)
    declare(context, vasana, [Intent("attack", foe.id, "Broadsword", anyway=True)])
    step(context)
    for mishap in after:
        mishap(context, vasana)
    finish_round(context)
    return sum(isinstance(each, Exchanged) for each in context.events)


@pytest.mark.parametrize("mishap", [wound("Left Arm", 2), wound("Right Arm", 1), befuddle])
def test_an_overruled_blow_is_lost_to_a_later_mishap(mishap):
    assert blows([], [mishap]) == 0


def test_it_is_struck_despite_what_was_overruled_and_a_later_scratch():
    assert blows([befuddle], [lambda context, who: hurt(context, who, "Chest", 1)]) == 1


@pytest.mark.parametrize(
    ("after", "gone"), [([], True), ([wound("Left Arm", 2)], False), ([wound("Left Leg", 1)], False)]
)
def test_an_overruled_runner_who_is_then_shot_down_does_not_get_away(after, gone):
    context, vasana, foe = fight("vasana", "danakos", 30)
    stand_by(context, vasana)
    declare(context, foe, [Intent("flee", anyway=True)])
    step(context)
    for mishap in after:
        mishap(context, foe)
    finish_round(context)
    assert bool(foe.withdrawn) == gone

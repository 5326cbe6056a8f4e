"""What will not fit in a round is logged as the round is laid out."""

import pytest
from support.line_up import attack, fight, stand_by

from strikerank.fight.agenda import declare
from strikerank.fight.round import step
from strikerank.model.events import Told


def notes_on_closing(meters, *, by_the_foe=False):
    context, vasana, bandit = fight("vasana", "bandit", meters, openings=False)
    stand_by(context, vasana, bandit)
    actor, intent = (bandit, attack(vasana, "Short Spear")) if by_the_foe else (vasana, attack(bandit))
    declare(context, actor, [intent])
    context.events.clear()
    step(context)
    return actor, [each for each in context.events if isinstance(each, Told)]


@pytest.mark.parametrize("by_the_foe", [False, True])
def test_having_no_time_is_told_to_those_who_know_the_actors_numbers(by_the_foe):
    actor, (note,) = notes_on_closing(20, by_the_foe=by_the_foe)
    assert note.text == f"{actor.name}: No time to attack this round after more than half a move."
    assert note.audience.owners == (actor.id,)


def test_one_who_is_only_closing_gets_no_note():
    assert notes_on_closing(60)[1] == []


def test_a_plan_that_has_become_illegal_is_told_to_those_who_know_both():
    context, vasana, bandit = fight("vasana", "bandit", 1, openings=False)
    stand_by(context, bandit)
    declare(context, vasana, [attack(bandit)])
    vasana.gear.wear = {"Broadsword": 100}
    context.events.clear()
    step(context)
    (note,) = context.events
    assert "Broadsword is broken" in note.text and note.audience.owners == (vasana.id, bandit.id)

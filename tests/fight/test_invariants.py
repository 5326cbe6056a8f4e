"""Random fights among the whole cast, with a GM who meddles at every turn."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.arena import fight, hurt

from strikerank.dice.source import SeededDice
from strikerank.errors import Refused
from strikerank.fight.agenda import declare, delay, drop
from strikerank.fight.muster import dismiss, join, recruit
from strikerank.fight.round import finish, step
from strikerank.model.names import slug
from strikerank.model.parts import total
from strikerank.packs.library import our_library
from strikerank.rules.conditions import conditions
from strikerank.rules.gear import item_hit_points
from strikerank.rules.healing import heal
from strikerank.rules.narration import story, working

CAST = sorted(our_library().content.creatures)
SIDES = st.lists(st.sampled_from(CAST), min_size=1, max_size=4).map(" ".join)


def random_intent(arena, actor, random):
    offer = random.choice([offer for action in arena.actions.values() for offer in action.offers(arena, actor)])
    target = random.choice(arena.combatants).id if {"foe", "friend"} & set(offer.needs) else ""
    meters = offer.intent.meters * random.randint(1, 30)
    return replace(offer.intent, target=target, meters=meters, anyway=random.random() < 0.3)


def meddle(arena, random):
    one, agenda = random.choice(arena.combatants), arena.fight.agenda
    match random.randrange(16):
        case 0 | 1 | 2 | 3 | 4:
            with suppress(Refused):
                declare(arena, one, [random_intent(arena, one, random) for _ in range(random.randint(1, 2))])
        case 5 if agenda:
            drop(arena, random.choice(agenda).number)
        case 6 if agenda:
            act = random.choice(agenda)
            delay(arena, act.number, random.randint(act.rank, 12))
        case 7:
            heal(arena, one, None, random.randint(1, 8))
        case 8:
            hurt(arena, one, random.choice(one.sheet.locations).name, random.randint(1, 6))
        case 9 if len(arena.combatants) > 4:
            dismiss(arena, one)
        case 10 if len(arena.combatants) < 6:
            join(
                arena, recruit(arena.world, our_library().side([random.choice(CAST)]), one.side), random.randint(0, 20)
            )


def check(arena):
    state = arena.fight
    last = next((act for act in reversed(state.done) if not act.lapsed), None)
    in_a_tie = last and state.agenda and (last.rank, last.dex) == (state.agenda[0].rank, state.agenda[0].dex)
    for one in arena.combatants:
        assert all(one.id in arena.world.creatures[key].engaged for key in one.engaged)
        assert in_a_tie or all(wound.felt for wound in one.wounds)
        hands = [item for item in (one.main_hand, one.off_hand) if item]
        assert len(set(hands)) == len(hands) and not one.dropped.keys() & hands
        assert all(item_hit_points(one, one.sheet.weapon[item]) >= 0 for item in one.wear)
        assert all(slug(each.term) in arena.content.terms for each in conditions(one))
    for act in state.agenda:
        assert act.actor in state.members
        assert max(1, state.rank) <= act.rank == total(act.parts) <= 12
    story(arena.events)
    for line in filter(None, map(working, arena.events)):
        assert not line.term or slug(line.term) in arena.content.terms
    arena.events = []


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(SIDES, SIDES, st.sampled_from([0, 1, 10, 30, 120]), st.integers(0, 10**6))
def test_nothing_breaks(party, foes, meters, seed):
    arena, *_ = fight(party, foes, meters, dice=SeededDice(seed))
    random = Random(seed)
    for _ in range(120):
        if arena.fight.phase == "over":
            break
        meddle(arena, random)
        check(arena)
        step(arena)
        check(arena)
    finish(arena, None)
    check(arena)

"""Random fights among the whole cast: left to tactics, and with a GM who meddles at every turn."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace
from support.line_up import fight, hurt

from strikerank.dice.source import SeededDice
from strikerank.errors import Refused
from strikerank.fight.action import action_of
from strikerank.fight.action_kind import ACTIONS
from strikerank.fight.agenda import declare, delay, drop
from strikerank.fight.muster import dismiss, join, recruit
from strikerank.fight.round import finish, step
from strikerank.fight.run import fight_to_the_end
from strikerank.model.effect_data import Ridden, Riding
from strikerank.model.names import slug
from strikerank.model.parts import total
from strikerank.model.world import DAY
from strikerank.packs.library import our_library
from strikerank.rules.body.conditions import conditions
from strikerank.rules.body.hazards import ignite
from strikerank.rules.body.healing import heal
from strikerank.rules.body.health import fights_on
from strikerank.rules.combat.gear import item_hit_points
from strikerank.rules.combat.ground import in_reach, mount_of, rider_of
from strikerank.rules.combat.holds import victim_of
from strikerank.rules.editions import DEFAULT
from strikerank.rules.effects import attach
from strikerank.rules.magic.points import stored
from strikerank.rules.narration import story, working
from strikerank.rules.upkeep import pass_time

CAST = sorted(our_library().content.creatures)
PICKS = [*CAST, "vasana bison", "harmast zebra", "yanioth", "vostor", "idrima"]
LONGEST_EFFECT = 57 * DAY  # a season


def random_fight(seed, cast=CAST, rules=DEFAULT):
    random = Random(seed)
    party, foes = (" ".join(random.choices(cast, k=random.randint(1, 4))) for _ in range(2))
    return fight(party, foes, random.choice([0, 1, 10, 30, 120]), dice=SeededDice(seed), rules=rules)[0], random


def random_intent(context, actor, random):
    """Each kind of action is as likely as any other, but spells are likelier, as there are so many."""
    menus = [menu for action in map(action_of, ACTIONS) if (menu := list(action.offers(context, actor)))]
    offer = random.choice(random.choice(menus + [menu for menu in menus if menu[0].intent.cast] * 5))
    intent = replace(offer.intent, anyway=random.random() < 0.3, meters=offer.intent.meters * random.randint(1, 30))
    if {"foe", "friend"} & set(offer.needs):
        attacks = action_of(intent.action).attack
        target = random.choice([each for each in context.combatants if not attacks or each is not actor])
        intent = replace(intent, target=target.id)
        if "aim" in offer.needs and target.sheet.locations and random.random() < 0.3:
            situation = random.choice(list(context.content.situations))
            intent = replace(intent, location=random.choice(target.sheet.locations).name, situations=(situation,))
    if "words" in offer.needs:
        intent = replace(intent, words="shouts a warning")
    if "meters" in offer.needs and random.random() < 0.5:
        intent = replace(intent, to=(random.uniform(-12, 12), random.uniform(-12, 12)))
    if intent.cast:
        points, boost, meters = random.randint(0, 3), random.choice([0, 0, 2, 14]), random.randint(-20, 20)
        return replace(intent, cast=replace(intent.cast, points=points, boost=boost, meters=meters))
    return intent


def meddle(context, random):
    one, agenda = random.choice(context.combatants), context.fight.agenda
    location = random.choice(one.sheet.locations or [None])
    match random.randrange(20):
        case 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7:
            with suppress(Refused):
                declare(context, one, [random_intent(context, one, random) for _ in range(random.choice([1, 1, 2]))])
        case 8 if agenda:
            drop(context, random.choice(agenda).number)
        case 9 if agenda:
            act = random.choice(agenda)
            delay(context, act.number, random.randint(act.rank, context.rules.ranks))
        case 10:
            heal(context, one, None, random.randint(1, 8))
        case 11:
            hurt(context, one, location.name if location else "", random.randint(1, 6))
        case 12 if len(context.combatants) > 4:
            dismiss(context, one)
        case 13 if len(context.combatants) < 6:
            newcomers = recruit(context.world, our_library().side([random.choice(CAST)]), one.side)
            join(context, newcomers, random.randint(0, 20))
        case 14 if random.random() < 0.3:
            attach(context, one, random.choice(list(context.content.conditions.values())))
        case 15 if random.random() < 0.2:
            ignite(context, one, location)


def in_a_tie(state):
    last = next((act for act in reversed(state.done) if not act.lapsed), None)
    return last and state.agenda and (last.rank, last.dex) == (state.agenda[0].rank, state.agenda[0].dex)


def check(context):
    state = context.fight
    for one in context.combatants:
        assert all(one.id in context.world.creatures[key].engaged for key in one.engaged)
        assert in_a_tie(state) or all(wound.felt for wound in one.wounds)
        hands = [item for item in (one.gear.main_hand, one.gear.off_hand) if item]
        assert len(set(hands)) == len(hands) and not one.gear.dropped.keys() & hands
        assert all(item_hit_points(one, one.sheet.weapon[item]) >= 0 for item in one.gear.wear)
        assert all(slug(each.term) in context.content.terms for each in conditions(one))
        assert (
            one.magic.points_spent <= (one.sheet.magic_points or 0)
            and 0 <= one.magic.runes_spent <= one.sheet.rune_points
        )
        assert all(points >= 0 for points in stored(one).values())
    for act in state.agenda:
        assert act.actor in state.members
        assert max(1, state.rank) <= act.rank == total(act.parts) <= context.rules.ranks
    story(context.events)
    for line in filter(None, map(working, context.events)):
        assert not line.term or slug(line.term) in context.content.terms
    context.events = []


def check_bonds(context):
    """As a round opens: nothing is overdue, riders sit on their mounts, and holders have their victims at hand."""
    for one in context.combatants:
        assert all(effect.ends is None or effect.ends > context.world.clock for effect in one.effects)
        assert sum(effect.is_a(Riding, Ridden) for effect in one.effects) <= 1
        if one.effect(Riding):
            mount = mount_of(context, one)
            assert rider_of(context, mount) is one and mount.position == one.position
            assert (fights_on(one) and fights_on(mount)) or one.withdrawn == mount.withdrawn == "fled"
            assert not one.prone and not mount.prone
        if one.effect(Ridden):
            assert mount_of(context, rider_of(context, one)) is one
        if one.effect_called("crush/holding"):
            assert victim_of(context, one)
        for hold in (effect for effect in one.effects if "held" in effect.states):
            holder = context.world.creatures[hold.other]
            assert holder is not one and fights_on(holder) and in_reach(context.field, one, holder)


def play_out(context, random, steps, *, meddling):
    for _ in range(steps):
        if context.fight.phase == "over":
            break
        if meddling:
            meddle(context, random)
            check(context)
        step(context)
        assert story(context.events) or not context.events
        check(context)
        if context.fight.phase == "intent":
            check_bonds(context)
    finish(context, None)
    check(context)
    pass_time(context, LONGEST_EFFECT)
    pass_time(context, LONGEST_EFFECT)
    timed = [
        effect for one in (*context.combatants, context.world) for effect in one.effects if effect.ends is not None
    ]
    assert not timed


@pytest.mark.parametrize("meddling", [False, True])
def test_nothing_breaks(meddling):
    for seed in range(300 if meddling else 100):
        play_out(*random_fight(seed, PICKS), 120, meddling=meddling)


def test_at_most_one_fight_in_a_hundred_is_undecided():
    undecided = 0
    for seed in range(500):
        context, _ = random_fight(seed)
        context.events = None
        fight_to_the_end(context)
        undecided += context.fight.winner is None
    assert undecided <= 5


@pytest.mark.parametrize(
    ("party", "foes"),
    [
        ("idrima", "large-earth-elemental large-air-elemental ghost"),
        ("sprul-pa", "large-air-elemental"),
        ("danakos", "small-earth-elemental"),
        ("danakos", "medium-earth-elemental"),
        ("bison", "small-air-elemental"),
        ("vasana bison", "large-earth-elemental"),
    ],
)
def test_matches_that_could_go_on_for_ever_do_not(party, foes):
    for seed in (*range(10), 87):
        context, *_ = fight(party, foes, 10, dice=SeededDice(seed))
        fight_to_the_end(context)
        assert context.fight.round < 100, seed

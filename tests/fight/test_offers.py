"""What each combatant's menu offers, and what it is called on the track."""

import pytest
from msgspec.structs import replace
from support.line_up import fight

from strikerank.errors import BadInput
from strikerank.fight.action import action_of, offers_to
from strikerank.fight.agenda import declare
from strikerank.fight.state import Intent
from strikerank.model.effect import Effect
from strikerank.model.effect_data import Burning
from strikerank.model.spell import Cast


def menu(context, creature):
    return offers_to(context, creature)


def actions(context, creature):
    return {offer.intent.action for offer in menu(context, creature)}


def labels(context, creature, action):
    return [offer.label for offer in action_of(action).offers(context, creature)]


FOOTWORK = {"something else", "wait", "move", "evade", "retreat", "flee", "surrender"}
BY_HAND = {"grapple", "hurl", "ready", "bind", "nurse", "flame"}


def test_only_what_the_body_and_the_sheet_allow_is_offered():
    context, vasana, bandit, lizard, ghost = fight("vasana", "bandit rock-lizard ghost")
    assert actions(context, bandit) == {*FOOTWORK, *BY_HAND, "attack", "knockback", "shoot"}
    assert actions(context, vasana) - actions(context, bandit) == {"cast"}
    assert actions(context, lizard) == {*FOOTWORK, "attack", "knockback"}
    assert actions(context, ghost) - {"cast"} == {*FOOTWORK, "spirit combat"}


def test_trouble_brings_its_own_remedies():
    context, vasana, _ = fight("vasana", "bandit")
    usual = actions(context, vasana)
    vasana.prone, vasana.gear.used = True, {"storage crystal": 1}
    vasana.effects = (Effect("Held", states=("held",)), Effect("On fire", data=Burning()))
    assert actions(context, vasana) - usual == {"stand", "fill", "break free", "douse"}


def test_each_action_lists_the_weapons_that_suit_it():
    context, vostor, _ = fight("vostor", "bandit")
    assert labels(context, vostor, "shoot") == ["Javelin", "Composite Bow"]
    assert labels(context, vostor, "knockback") == ["With Kopis", "With Large Shield"]
    assert labels(context, vostor, "flame") == ["Hold a Torch to"]
    readied = ("Short Spear", "Dagger", "Javelin", "Composite Bow", "Torch")
    beside = [f"Ready {name} in the off hand" for name in ("Short Spear", "Dagger", "Torch")]
    assert sorted(labels(context, vostor, "ready")) == sorted([*(f"Ready {name}" for name in readied), *beside])


@pytest.mark.parametrize(
    ("intent", "said"),
    [
        (Intent("move", meters=1), "advance 1 m"),
        (Intent("evade", meters=-6), "fall back 6 m, evading"),
        (Intent("shoot", item="Sling", location="Head"), "shoot at whoever is nearest’s head with Sling"),
        (Intent("cast", cast=Cast("Heal", 2)), "cast Heal 2"),
        (Intent("retreat"), "retreat"),
    ],
)
def test_an_intent_in_words(intent, said):
    context, *_ = fight("vasana", "bandit")
    assert action_of(intent.action).describe(context, intent) == said


def test_whatever_is_aimed_at_someone_names_them():
    context, *creatures, varanik = fight("pregens zebra idrima ghost", "varanik")
    for creature in creatures:
        for offer in menu(context, creature):
            if {"foe", "friend"} & set(offer.needs) or offer.intent.target:
                aimed = replace(offer.intent, target=varanik.id)
                assert "Varanik" in action_of(aimed.action).describe(context, aimed)


@pytest.mark.parametrize(
    "nonsense",
    [
        {"action": "attack", "item": "Broadsword", "location": "Tail"},
        {"action": "attack", "item": "Broadsword", "target": "nobody"},
        {"action": "move", "meters": 10_001},
        {"action": "move", "item": "Wings"},
        {"action": "hurl", "kilograms": 601},
        {"action": "hurl", "size": -1},
    ],
)
def test_not_even_the_gm_can_order_nonsense(nonsense):
    context, vasana, bandit = fight("vasana", "bandit")
    with pytest.raises(BadInput):
        declare(context, vasana, [Intent(**{"target": bandit.id, "anyway": True} | nonsense)])

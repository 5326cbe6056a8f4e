import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builds import chosen, keys

from strikerank.api.fights import run_fight
from strikerank.creation.builder import METHODS, build, surprise
from strikerank.packs.library import our_library

LIBRARY = our_library()
WAYS = [(method.name, rules) for method in METHODS.values() for rules in method.editions]
RQ3 = LIBRARY.content.under("rq3")


def completed(seed=1, **asked):
    return build(surprise(chosen(**asked), LIBRARY, seed), LIBRARY)


def assert_ready(built):
    assert built.problems == []
    sheet = built.sheet
    shown = {each.name: int(each.value) for each in built.skills if each.name in sheet.skills}
    assert shown == {name: max(0, sheet.rating(sheet.skills[name])) for name in shown}
    assert run_fight([sheet], ["wolf"], seed=1).rounds >= 1


@pytest.mark.parametrize(("method", "rules"), WAYS)
@settings(max_examples=5, deadline=None)
@given(st.data())
def test_every_random_build_is_legal_and_can_fight(method, rules, data):
    species = data.draw(st.sampled_from([each.name for each in LIBRARY.content.under(rules).species.values()]))
    level = 4 if method == "point-buy" else 1
    assert_ready(
        completed(data.draw(st.integers(0, 999)), method=method, rules=rules, species=species, power_level=level)
    )


@settings(max_examples=15, deadline=None)
@given(st.sampled_from(list(RQ3.origins.values())), st.integers(0, 999))
def test_any_origin_at_the_lowest_level_that_affords_it(origin, seed):
    level = next(level for level, budget in enumerate((210, 500, 1100), 1) if origin.cost <= budget)
    assert_ready(completed(seed, method="point-buy", culture=origin.name, power_level=level))


@pytest.mark.parametrize(
    "asked",
    [
        {"species": "Minotaur"},
        {"species": "Dwarf", "traits": ["Untrained", "Broke"]},
        {"species": "Giant", "power_level": 4, "point_buy": {"height": 8}},
        {"species": "Lesser Value Trollkin", "traits": ["One Arm", "Limited Armour Use 8"]},
        {"traits": ["Luck", "Daredevil", "Honourable", "Fast Draw", "Absolute Timing"]},
        {"traits": ["Hit Points Bonus 6", "Clumsy"]},
        {"traits": ["Light Blindness", "Rune Spell Access", "Skill Aptitude", "Elder Race Affinity"]},
        {"power_level": 2, "traits": ["Ki Powers (Jump)"]},
        {"power_level": 2, "cult": "Lhankor Mhy"},
        {"power_level": 3, "spirit_magic": ["Bladesharp 10", "Heal 8"]},
        {"skills": {"Martial Arts": 40, "Scan": 35}, "packages": [{"name": "Physical", "picks": ["Dagger Attack"]}]},
        {"point_buy": {"sorcery": {"Fly": 30}}, "traits": ["Divine Intervention"]},
        {"method": "class", "spirit_magic": ["Xenohealing 2"]},
        {"method": "class", "weapons": ["Sling"], "in_class": {"name": "Fighter", "favorites": ["Sling"]}},
        {"method": "class", "in_class": {"name": "Witch", "fetch": {"INT": 9}}},
        {"method": "years", "spirit_magic": ["Heal 9", "Protection 8"]},
    ],
    ids=str,
)
def test_what_is_chosen_stays_and_gets_what_it_needs(asked):
    begun = chosen(**{"method": "point-buy"} | asked)
    done = surprise(begun, LIBRARY, 1)
    assert_ready(build(done, LIBRARY))
    assert all(any(each.startswith(trait) for each in done.traits) for trait in begun.traits)
    assert begun.skills.items() <= done.skills.items()
    assert set(begun.spirit_magic) <= set(done.spirit_magic)


def test_what_no_credit_can_pay_for_stays_a_problem():
    assert keys(completed(method="point-buy", species="Fachan")) == ["budget"]


def test_a_seed_repeats():
    assert surprise(chosen(method="years"), LIBRARY, 5) == surprise(chosen(method="years"), LIBRARY, 5)
